use super::*;

pub const SAMPLES: &[Sample] =
    samples!("inline.rs": span_boxes, views_in_a_line, vertical_align, highlights);

/// A box is sliced across lines, or cloned for each. The last one lights up on hover.
fn span_boxes(_: &mut Ui) -> View<Label> {
    let enamel = Gradient::css_linear(90.0, [COBALT, PLUM, ROSE]);
    let boxed = |words| span(words).padding([1, 8]).radius(8);
    let filled = |words| boxed(words).color(WHITE).background(enamel.clone());
    let lit = Style::new().background(GOLD).color(INK);
    rich_label([
        span("Here is "),
        filled("one long box that is sliced, so that its gradient runs on"),
        span(", then "),
        filled("one that is cloned, so that each line is whole").css("box-decoration-break: clone"),
        span(", and "),
        boxed("one to hover").border(1, CORAL).css("transition: all 0.2s").hover(lit),
    ])
    .css("width: 340px; font-size: 16px; line-height: 2")
}

/// Any view wraps with the words, takes input, and gives its text when it is copied.
fn views_in_a_line(ui: &mut Ui) -> View<Label> {
    let firings = ui.signal(3);
    let badge = move |_: &mut Ui| {
        let count = text(move |ui| firings.get(ui).to_string());
        count.padding([0, 8]).radius(12).background(PLUM).color(WHITE).css("line-height: 1.4")
    };
    let again = move |_: &mut Ui| button("Fire again").on_click(move |ui| *firings.write(ui) += 1);
    rich_label([
        span("This vase has been fired "),
        inline_view("several", badge),
        span(" times. If its cells are still not full, add enamel and "),
        inline_view("fire again", again),
        span(" before you polish it."),
    ])
    .selectable()
    .css("width: 340px; font-size: 16px; line-height: 2")
}

/// Views and spans stand on the baseline, unless they ask for another place.
fn vertical_align(_: &mut Ui) -> View<Panel> {
    let line = |place: &'static str| {
        let align = format!("vertical-align: {place}");
        let small = span(" small ").css(&align).font_size(10);
        let tile = move |_: &mut Ui| panel().size(10, 10).radius(3).background(ROSE).css(&align);
        rich_label([span(place), small, inline_view("", tile)])
            .css("padding: 2px 10px; border-radius: 6px; background: var(--hover)")
    };
    let places = ["baseline", "middle", "text-top", "text-bottom", "super", "sub"];
    row().width(380).wrap().gap(8).font_size(20).children(places.map(line))
}

/// Highlights lie over a label's text, and follow a signal.
fn highlights(ui: &mut Ui) -> View<Panel> {
    let story = "Bend the wire, glue the wire to the copper, and fill each cell. Fire it, \
        fill it again, and polish until the wire shines.";
    let (query, mark) = (ui.signal(String::from("wire")), Highlight::new().color(INK));
    let mark = mark.background(GOLD);
    let found = label(story).highlights(move |ui| {
        let hits = story.match_indices(query.read(ui).as_str());
        hits.map(|(at, hit)| (at..at + hit.len(), mark.clone())).collect()
    });
    let field = text_input().label("Find").value(query);
    column().width(340).gap(12).child(field).child(found.font_size(16))
}
