use super::*;

pub const SAMPLES: &[Sample] = samples!("documents.rs": docks, an_editor, markdown_as_you_type);

/// Drag a tab to another pane, or to an edge to split one. Its text goes with it.
fn docks(ui: &mut Ui) -> View<Dock<&'static str>> {
    let mut layout = DockLayout::new();
    layout.open("Wire");
    layout.open("Enamel");
    layout.open_beside("Kiln", &"Wire", DropZone::Bottom);
    let page = |_: &mut Ui, name: &&str| text_area().label(*name).initial_text(name).margin(8);
    dock(ui.signal(layout), |_, name| name.to_string(), page).size(440, 300)
}

/// Highlights follow edits, and take their colours from the theme.
fn an_editor(_: &mut Ui) -> View<NumberedText> {
    let code = "let heat = 800;\nlet minutes = 3;\nfire(heat, minutes);";
    let keyword = Highlight::new().bold().color(ColorValue::var("--accent-text"));
    let found = Highlight::new().background(ColorValue::var("--selection"));
    let all = |word, look: Highlight| {
        code.match_indices(word).map(move |(at, word)| (at..at + word.len(), look.clone()))
    };
    let marks = Vec::from_iter(all("let", keyword).chain(all("heat", found)));
    let area = text_area().label("Recipe").initial_text(code);
    let area =
        area.set(|area, cx, marks| area.set_highlights(cx, HighlightLayer(0), 0..0, marks), marks);
    line_numbers(area).css("width: 400px; font-family: 'Noto Sans Mono', monospace")
}

/// Select across its blocks. HTML stays text, and links go to the app.
fn markdown_as_you_type(ui: &mut Ui) -> View<Panel> {
    let lines = [
        "## Firing",
        "- [x] Heat the **kiln**",
        "- Read [the notes](notes.md)",
        "",
        "> Never <b>rush</b>.",
        "",
        "|Enamel|°C|\n|-|-:|\n|Cobalt|820|",
    ];
    let (source, toasts) = (ui.signal(lines.join("\n")), Toasts::new(ui));
    let page = markdown(move |ui| source.get(ui)).on_link(move |ui, to| toasts.show(ui, to));
    column()
        .width(400)
        .gap(12)
        .child(text_area().label("Markdown").value(source))
        .child(page.label("Preview"))
        .child(toasts.view())
}
