use super::*;

pub const SAMPLES: &[Sample] =
    samples!("conversations.rs": streaming, completing, one_selection, sticky_headings);

/// Words cost the same at any length. The app shows code and mentions its way.
fn streaming(ui: &mut Ui) -> View<Panel> {
    const REPLY: &str = "Ask @Maya to set the **kiln** with `fire`:\n\n\
        ```\n# Cobalt needs the most heat.\nfire --heat 820 --minutes 3\n```\n\n\
        - Let it cool *slowly*.\n- Read www.example.com first.";
    fn arrive(ui: &mut Ui, shown: Signal<usize>, end: usize) {
        shown.set(ui, end);
        if let Some(word) = REPLY[end..].split_inclusive(' ').next() {
            ui.after(Duration::from_millis(80), move |ui| arrive(ui, shown, end + word.len()));
        }
    }
    let shown = ui.signal(REPLY.len());
    let word = |word: &str| match word.starts_with('@') {
        true => span(word).bold().color(ColorValue::var("--accent-text")),
        false => span(word),
    };
    let reply = markdown(move |ui| &REPLY[..shown.get(ui)])
        .text_runs(move |_, text| span("").children(text.split_inclusive(' ').map(word)))
        .code_lines(|_, _, line| match line.starts_with('#') {
            true => span(line).color(ColorValue::var("--success-text")),
            false => span(line),
        })
        .code_blocks(|_, code| {
            let lines = code.view();
            let copy = button("Copy").class("ghost").on_click(move |ui| {
                let text = code.text(ui).to_owned();
                ui.set_clipboard_text(&text);
            });
            column().child(lines).child(copy.css("position: absolute; top: 2px; right: 2px"))
        });
    let replay = button("Stream it").on_click(move |ui| arrive(ui, shown, 0));
    column()
        .css("width: 380px; gap: 12px")
        .child(reply.label("Reply").min_height(160))
        .child(row().child(replay.disabled(move |ui| shown.get(ui) < REPLY.len())))
}

/// Type @ for a person, or : for a glaze. The list follows the caret.
fn completing(_: &mut Ui) -> View<TextInput> {
    let among = |names: [&'static str; 4]| {
        move |_: &Ui, _: &str| Vec::from(names.map(|name| (name, name.to_owned())))
    };
    let swatch = |name: &&str| panel().size(12, 12).radius(6).css(&format!("background: {name}"));
    (text_area().label("Message").placeholder("Try @m or :c").rows(3..=6).width(340))
        .complete(completion('@', among(["Maya", "Marek", "Priya", "Noam"])))
        .complete(completion(':', among(["coral", "crimson", "gold", "teal"])).icon(swatch))
}

/// Drag across the labels, and copy. The times are left out.
fn one_selection(_: &mut Ui) -> View<Panel> {
    let message = |(time, author, words): (&str, &str, &str)| {
        let time = label(time).unselectable().color(ColorValue::var("--text-muted"));
        let said = column().min_width(0).child(label(author).font_weight(700)).child(label(words));
        row().gap(12).child(time.shrink(0.0)).child(said)
    };
    let all = [
        ("9:02", "Maya", "Is the kiln hot yet?"),
        ("9:04", "Noam", "Nearly. It needs ten minutes more."),
        ("9:05", "Priya", "Then there is time for one more coat."),
    ];
    column().width(340).gap(12).children(all.map(message)).selection_area().label("Thread")
}

/// A heading stays at the top until the next one pushes it out.
fn sticky_headings(ui: &mut Ui) -> View<Panel> {
    let shown = ui.signal(0..0);
    let entry = |_: &mut Ui, row: usize| match row % 6 {
        0 => label(format!("Day {}", row / 6 + 1))
            .css("padding: 6px 12px; background: var(--accent-soft); font-weight: 700"),
        firing => label(format!("Firing {firing}")).padding([6, 12]),
    };
    let list = (virtual_list(|_| 0..6000, entry).label("Firings").height(200))
        .sticky_headings(|_, row| Some(row - row % 6))
        .on(move |ui, RowsShown(rows)| shown.set(ui, rows.clone()))
        .css("border: 1px solid var(--border); border-radius: 8px");
    let range = text(move |ui| format!("Rows {:?} are in view", shown.read(ui)));
    column().width(340).gap(8).child(list).child(range)
}
