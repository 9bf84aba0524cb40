//! What can be a child, and what any view can have.

use cloisonne_widgets::display::Item;
use cloisonne_widgets::{MeasureCx, Measured, PaintCx, Space};

use super::*;

#[test]
fn strings_and_options_are_children() {
    let name = String::from("<b>Ada</b>");
    let app = Harness::new(|_| {
        let rows = |_: &mut Ui, &row: &u8| (row > 0).then_some("row");
        let page = column().id("page").child("Hello").child(&name).child(None::<View<Button>>);
        page.child(Some(label("!"))).children(["a", "b"]).keyed(|_| vec![0, 1], rows)
    });
    assert_eq!(app.labels(Role::Label), ["Hello", "<b>Ada</b>", "!", "a", "b", "row"]);
    let first = app.ui().children(app.id("page"))[0];
    assert_eq!(app.ui().widget(first.typed::<Label>()).unwrap().text(), "Hello");
    assert_eq!(app.ui().children(app.id("page")).len(), 7);
}

#[test]
fn a_view_of_any_widget_takes_classes_and_bound_styles() {
    let (mut app, on) = start(|ui| {
        let on = ui.signal(false);
        ui.set_stylesheet(Stylesheet::parse(".wide { width: 50px } .on { width: 70px }").0);
        let view = AnyView::from("x").id("x").class("wide").class_if("on", move |ui| on.get(ui));
        (
            on,
            row().child(
                view.bind_style(move |ui| Style::new().height(if on.get(ui) { 9 } else { 5 })),
            ),
        )
    });
    let size = |app: &Harness| <(f64, f64)>::from(app.ui().bounds(app.id("x")).unwrap().size());
    assert_eq!(size(&app), (50.0, 5.0));
    app.edit(|ui| on.set(ui, true));
    assert_eq!(size(&app), (70.0, 9.0));
}

#[test]
fn a_bound_tooltip_follows_its_text_while_it_shows() {
    let (mut app, tip) = start(|ui| {
        let tip = ui.signal("Undo typing");
        (tip, row().child(button("Undo").id("undo").bind_tooltip(move |ui| tip.get(ui))))
    });
    app.hover(app.id("undo"));
    app.wait(TICK * 10);
    assert_eq!(app.labels(Role::Tooltip), ["Undo typing"]);
    app.edit(|ui| tip.set(ui, "Undo paste"));
    assert_eq!(app.labels(Role::Label), ["Undo", "Undo paste"]);
    assert_eq!(app.describe(app.id("undo")).description.as_deref(), Some("Undo paste"));
    app.edit(|ui| tip.set(ui, ""));
    assert_eq!(
        (app.find_all(Role::Tooltip), app.describe(app.id("undo")).description),
        (vec![], None)
    );
}

/// As wide as `--reach`, in `--ink`. It logs `--share` when it is laid out.
struct Gauge(Log);

impl Widget for Gauge {
    fn name(&self) -> &'static str {
        "gauge"
    }

    fn measure(&mut self, cx: &mut MeasureCx<'_>, _: Space) -> Measured {
        Measured::new((cx.variables().length("--reach").unwrap_or(1.0), 10.0))
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        self.0.push(format!("{:?}", cx.variables().number("--share")));
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        cx.fill_rect(cx.content_box(), 0.0, cx.variables().color("--ink").unwrap_or(Color::BLACK));
    }
}

fn colors(app: &Harness) -> Vec<String> {
    let items = app.display_list().draws().iter().flat_map(|draw| draw.items.iter());
    let colors = items.filter_map(|item| match item {
        Item::Panel(panel) => Some(panel.color),
        Item::Glyphs(glyphs) => Some(glyphs.color),
        _ => None,
    });
    colors.map(|color| format!("{:x}", color.to_rgba8())).collect()
}

#[test]
fn a_widget_follows_the_variables_that_it_reads() {
    let log = Log::default();
    let gauge = View::new(Gauge(log.clone())).id("gauge");
    let mut app = Harness::new(|_| boxed("page", "font-size: 10px").child(row().child(gauge)));
    for (css, width, color, share) in [
        ("--reach: calc(2em + 5px); --ink: red; --share: 25%", 25.0, "#ff0000", "Some(0.25)"),
        ("--share: 2", 25.0, "#ff0000", "Some(2.0)"),
        ("--reach: red; --ink: 3px; --share: none", 1.0, "#000000", "None"),
    ] {
        log.take();
        app.restyle("page", css);
        assert_eq!(app.ui().bounds(app.id("gauge")).unwrap().width(), width);
        assert_eq!((colors(&app), log.take()), (vec![color.to_owned()], share.to_owned()));
    }
}

#[test]
fn a_link_takes_its_own_variable_and_failing_that_the_colour_of_the_caret() {
    let mut app = Harness::new(|_| {
        boxed("page", "caret-color: red").child(rich_label([span("x").link("y")]))
    });
    assert_eq!(colors(&app)[0], "#ff0000");
    app.restyle("page", "--link-color: blue");
    assert_eq!(colors(&app)[0], "#0000ff");
}
