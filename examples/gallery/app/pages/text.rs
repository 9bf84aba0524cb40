use super::*;

pub const SAMPLES: &[Sample] =
    samples!("text.rs": gradient_text, spans_and_links, scripts, fitting, fields, directions);

/// Text takes any paint.
fn gradient_text(_: &mut Ui) -> View<Label> {
    let enamel = Gradient::css_linear(90.0, [COBALT, PLUM, ROSE, CORAL]);
    label("Cloisonné").font_size(60).font_weight(700).text_fill(enamel)
}

/// One label, with styled spans that wrap together. It can be selected and copied.
fn spans_and_links(ui: &mut Ui) -> View<Panel> {
    let visited = ui.signal(String::from("No link followed yet"));
    let story = rich_label([
        span("Enamel").bold(),
        span(" is poured between "),
        span("thin metal wires").italic(),
        span(", then "),
        span("baked").strikethrough(),
        span(" fired and "),
        span("polished").link("polishing"),
        span("."),
    ]);
    let story = story.selectable().on_link(move |ui, to| visited.set(ui, to.into()));
    column().width(400).gap(12).child(story.font_size(18)).child(text(move |ui| visited.get(ui)))
}

/// Text is shaped in both directions, and other fonts stand in for what the built-in one lacks.
fn scripts(_: &mut Ui) -> View<Panel> {
    column().width(400).gap(4).font_size(18).children([
        label("Перегородчатая эмаль · Σμάλτο"),
        label("景泰蓝 · 七宝焼き · 칠보"),
        label("मीनाकारी · ลงยา · 🎨 🏺 ✨"),
        label("فن المينا المحجّزة").css("direction: rtl"),
    ])
}

/// Lines wrap, align, or end in an ellipsis.
fn fitting(_: &mut Ui) -> View<Panel> {
    let line = "Each cell holds one colour, and the wire keeps it from the next.";
    column()
        .width(400)
        .gap(12)
        .child(label(line).ellipsis())
        .child(label(line).css("text-align: center; line-height: 1.7"))
        .child(label("SPACED CAPITALS").font_size(12).letter_spacing(3))
}

/// Selection, the clipboard, undo and input methods work in every field.
fn fields(ui: &mut Ui) -> View<Panel> {
    let email = ui.signal(String::from("enamel.example"));
    let lacks_at = move |ui: &Ui| !email.read(ui).contains('@');
    column().width(400).gap(12).children([
        text_input().label("Name").placeholder("Name"),
        text_input().label("Email").value(email).invalid(lacks_at),
        text_input().label("Password").initial_text("vitreous").password(),
        text_area().label("Notes").placeholder("Notes").rows(2..=6),
    ])
}

/// Each paragraph runs the way of its first strong letter. A field does so by default.
fn directions(_: &mut Ui) -> View<Panel> {
    let lines = "The kiln is hot!\nالفرن ساخن، 820 درجة!\nشكرًا يا Maya!";
    column()
        .css("width: 340px; gap: 12px; font-size: 16px")
        .child(label(lines).css("unicode-bidi: plaintext; line-height: 1.7"))
        .child(text_area().label("Mixed directions").initial_text(lines))
}
