//! The boxes of `::before` and `::after`, and other parts that a sheet reaches.

use super::*;

#[test]
fn generated_boxes_take_room_but_are_no_children() {
    let css = "#row:open::before, #row::after { content: ''; width: 20px }
        #row > :first-child { margin-left: 1px }";
    let log = Log::default();
    let clicks = log.clone();
    let row = row().id("row").on_click(move |_| clicks.push("row")).child(log.button("a"));
    let mut app = with_sheet(css, row);
    let row = app.id("row");
    app.edit(|ui| ui.set_state(row, State::Open, true));
    assert_eq!((app.bounds("a").x0, app.bounds("row").width()), (21.0, 141.0));
    app.edit(|ui| (ui.insert(row, 0, log.button("first")), ui.append(row, log.button("last"))));
    assert_eq!(app.ui().children(row), ["first", "a", "last"].map(|id| app.id(id)));
    assert_eq!(["first", "a", "last"].map(|id| app.bounds(id).x0), [21.0, 121.0, 221.0]);
    app.click_at((330.0, 10.0));
    assert_eq!(log.take(), "row");
    app.edit(|ui| ui.set_state(row, State::Open, false));
    assert_eq!(app.bounds("first").x0, 1.0);
}

#[test]
fn keyed_rows_stay_between_the_boxes() {
    let (mut app, keys) = start(|ui| {
        ui.set_stylesheet(
            Stylesheet::parse("#row::before, #row::after { content: ''; width: 7px }").0,
        );
        let keys = ui.signal(vec!["a"]);
        (keys, row().id("row").keyed(move |ui| keys.get(ui), |_, id| boxed(id, "width: 10px")))
    });
    for order in [vec!["b", "a", "c"], vec![], vec!["c", "b"]] {
        app.edit(|ui| keys.set(ui, order.clone()));
        let lefts = order.iter().map(|id| app.bounds(id).x0);
        assert!(lefts.eq([7.0, 17.0, 27.0].into_iter().take(order.len())), "{order:?}");
    }
}

#[test]
fn a_labels_boxes_stand_beside_its_text_and_follow_its_attributes() {
    let css = "[data-count]::after { content: ' (' attr(data-count) ')' }";
    let mut app = with_sheet(
        css,
        column()
            .align_items(Align::Start)
            .child(label("Inbox").id("it"))
            .child(label("Inbox (12)").id("whole")),
    );
    let (id, bare) = (app.id("it"), app.bounds("it"));
    app.edit(|ui| ui.set_attr(id, "data-count", Some("12")));
    let (found, wanted) = (app.bounds("it"), app.bounds("whole"));
    assert!(
        (found.width() - wanted.width()).abs() <= 1.5 && found.height() == bare.height(),
        "{found} {wanted}"
    );
    app.edit(|ui| ui.set_attr(id, "data-count", None));
    assert_eq!(app.bounds("it"), bare);
}

#[test]
fn body_is_the_window_unless_it_is_within_a_control() {
    let css = "body { padding: 10px } color-picker > body { padding-top: 100px }";
    let [plain, styled] =
        ["", css].map(|css| with_sheet(css, color_picker().id("it")).bounds("it"));
    assert_eq!((styled.x0, styled.height() - plain.height()), (10.0, 100.0));
}

#[test]
fn a_shielded_theme_keeps_its_tokens_from_a_sheet_with_the_same_names() {
    let css = ":root { --accent: white } #own { background: var(--accent) }";
    let view = column().child(boxed("own", "")).child(boxed("themed", "background: var(--accent)"));
    let mut app = with_sheet(css, view);
    let fills = |app: &Harness| {
        ["own", "themed"].map(|id| probe::colors(app.ui(), app.id(id))[1] == Color::WHITE)
    };
    assert_eq!(fills(&app), [true, true]);
    app.edit(|ui| ui.set_theme(Theme::new().shielded()));
    assert_eq!(fills(&app), [true, false]);
}
