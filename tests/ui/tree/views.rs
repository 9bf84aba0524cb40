//! What can be a child, and what any view can have.

use cloisonne::display::Item;
use cloisonne::{MeasureCx, Measured, PaintCx, Space};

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

/// Styles that overlap in whole, in part and not at all.
const LAYERS: [&str; 12] = [
    "",
    "background-color: red",
    "background-color: blue",
    "background: teal",
    "background: linear-gradient(red, blue); border-color: gold",
    "border-color: navy; background-color: lime",
    "width: 30px",
    "height: 30px; --gap: 4px",
    "padding: 9px",
    "padding-inline-start: var(--gap, 1px)",
    "&:checked { width: 44px }",
    "display: none",
];

proptest::proptest! {
    #![proptest_config(crate::seeded(21, 80))]

    #[test]
    fn bound_styles_look_as_their_latest_values_would_alone(
        count in 1..4_usize,
        steps in proptest::collection::vec((0..4_usize, 0..LAYERS.len()), 1..12),
    ) {
        let own = || {
            let css = "width: 20px; height: 20px; border: 2px solid; background: gray; padding: 3px";
            boxed("it", css).state_if(State::Checked, |_| true).child(panel().size(2, 2).background(Color::BLACK))
        };
        let look = |app: &Harness| {
            let items = app.display_list().draws().iter().flat_map(|draw| &*draw.items);
            format!("{:?} {:?}", app.bounds("it"), Vec::from_iter(items))
        };
        let (mut app, chosen) = start(|ui| {
            let chosen = Vec::from_iter((0..count).map(|_| ui.signal(0)));
            let view = chosen.iter().fold(own(), |view, &layer| {
                view.bind_style(move |ui| styled(LAYERS[layer.get(ui)]))
            });
            (chosen, row().child(view))
        });
        for (binding, layer) in steps {
            app.edit(|ui| chosen[binding % count].set(ui, layer));
            let layers = chosen.iter().map(|layer| LAYERS[layer.get(app.ui())]);
            let view = layers.fold(own(), |view, css| view.css(css));
            proptest::prop_assert_eq!(look(&app), look(&Harness::new(|_| row().child(view))));
        }
    }
}

#[test]
fn what_code_sets_shows_at_once_and_again_when_a_binding_lets_go() {
    let (mut app, css) = start(|ui| {
        let css = ui.signal("opacity: 0.5");
        let view = boxed("it", "width: 10px; height: 10px");
        (css, row().child(view.bind_style(move |ui| styled(css.get(ui)))))
    });
    let id = app.id("it");
    let size = |app: &Harness| <(f64, f64)>::from(app.bounds("it").size());
    app.edit(|ui| css.set(ui, "width: 20px; height: 20px"));
    app.edit(|ui| ui.merge_style(id, &styled("width: 30px")));
    assert_eq!(size(&app), (30.0, 20.0));
    app.edit(|ui| css.set(ui, "width: 40px"));
    assert_eq!(size(&app), (40.0, 10.0));
    app.edit(|ui| css.set(ui, "height: 50px"));
    assert_eq!(size(&app), (30.0, 50.0));
    app.edit(|ui| ui.set_style(id, styled("width: 60px")));
    assert_eq!(size(&app), (60.0, 50.0));

    // The binding next gives the very property that code has merged in after its own.
    app.edit(|ui| css.set(ui, "padding: 40px"));
    app.edit(|ui| ui.merge_style(id, &styled("opacity: 0.5")));
    app.edit(|ui| css.set(ui, "opacity: 0.25"));
    assert_eq!(size(&app).0, 60.0);
}

#[test]
fn bound_fills_match_no_rules_however_many_bindings_a_widget_has() {
    let (mut app, level) = start(|ui| {
        let level = ui.signal(0_u8);
        let shade = move |ui: &Ui| Color::from_rgb8(level.get(ui), 0, 0);
        let filled = |view: View<_>| view.bind_style(move |ui| Style::new().background(shade(ui)));
        let twice = filled(boxed("twice", "width: 9px; border: 1px solid"))
            .bind_style(move |ui| Style::new().border_paint(shade(ui)));
        (level, row().child(filled(boxed("once", "width: 9px"))).child(twice))
    });
    for next in 1..4 {
        app.edit(|ui| level.set(ui, next));
        let stats = app.stats();
        assert_eq!((stats.styled, stats.laid_out, stats.painted), (0, 0, 2));
    }
}

#[test]
fn a_class_or_a_state_stays_while_any_of_its_bindings_holds() {
    let (mut app, reasons) = start(|ui| {
        ui.set_stylesheet(Stylesheet::parse("#it { width: 5px } #it.busy { width: 9px }").0);
        let reasons = [true, false].map(|on| ui.signal(on));
        let view = reasons.into_iter().fold(boxed("it", ""), |view, reason| {
            view.disabled(move |ui| reason.get(ui)).class_if("busy", move |ui| reason.get(ui))
        });
        (reasons, row().child(view))
    });
    let has_both = |app: &Harness| {
        [app.ui().has_state(app.id("it"), State::Disabled), app.bounds("it").width() == 9.0]
    };
    assert_eq!(has_both(&app), [true; 2]);
    for (index, on, expected) in [(1, true, true), (0, false, true), (1, false, false)] {
        app.edit(|ui| reasons[index].set(ui, on));
        assert_eq!(has_both(&app), [expected; 2]);
    }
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
fn a_link_takes_its_variable_and_failing_that_the_accent() {
    let mut app = Harness::new(|_| {
        let css = "caret-color: lime; --accent-text: red";
        boxed("page", css).child(rich_label([span("x").link("y")]))
    });
    assert_eq!(colors(&app)[0], "#ff0000");
    app.restyle("page", "--link-color: blue");
    assert_eq!(colors(&app)[0], "#0000ff");
}
