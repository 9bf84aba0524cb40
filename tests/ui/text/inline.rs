//! Spans and views in lines of text.

use cloisonne::display::Item;
use cloisonne::harness::Harness;
use cloisonne::kurbo::{Affine, Rect};
use cloisonne::prelude::*;
use cloisonne::{Input, PointerButton};
use proptest::prelude::*;

fn show(css: &'static str, spans: Vec<Span>) -> (Harness, Handle<Label>) {
    let text = rich_label(spans).id("text").css("font-size: 16px; line-height: 24px").css(css);
    let app = Harness::new(|_| column().align_items(Align::Start).child(text));
    let label = app.ui().find("text").unwrap().typed();
    (app, label)
}

fn part(app: &Harness, class: &str) -> WidgetId {
    app.ui().part(app.ui().find("text").unwrap(), class).unwrap()
}

fn place(app: &Harness, class: &str) -> Rect {
    app.ui().bounds(part(app, class)).unwrap()
}

fn block(class: &'static str, css: &'static str) -> Span {
    inline_view("", move |_| panel().class(class).size(20, 10).css(css))
}

/// Each item that is drawn, with its bounds in the window.
fn drawn(app: &Harness) -> Vec<(Item, Rect)> {
    let draws = app.display_list().draws().iter();
    let placed = |item: &Item, by: Affine| (item.clone(), item.bounds().transform(by).into());
    draws.flat_map(|draw| draw.items.iter().map(move |item| placed(item, draw.transform))).collect()
}

fn filled(app: &Harness, color: Color) -> Vec<Rect> {
    let is_it = |item: &Item| matches!(item, Item::Panel(panel) if panel.color == color);
    drawn(app).into_iter().filter(|own| is_it(&own.0)).map(|own| own.1).collect()
}

fn inks(app: &Harness) -> Vec<Color> {
    let ink = |(item, _)| if let Item::Glyphs(glyphs) = item { Some(glyphs.color) } else { None };
    drawn(app).into_iter().filter_map(ink).collect()
}

const RED: Color = Color::from_rgb8(255, 0, 0);
const BLUE: Color = Color::from_rgb8(0, 0, 255);

#[test]
fn a_box_breaks_across_lines_and_its_ends_take_room() {
    let spans =
        |css| vec![span("aaa "), span("bbb bbb bbb bbb").background(RED).css(css), span(" c")];
    let bare = filled(&show("width: 110px", spans("")).0, RED);
    let [sliced, cloned] = ["padding: 0 5px", "padding: 0 5px; box-decoration-break: clone"]
        .map(|css| filled(&show("width: 110px", spans(css)).0, RED));
    assert_eq!([bare.len(), sliced.len(), cloned.len()], [2; 3]);
    for line in 0..2 {
        let more = |all: &[Rect]| all[line].width() - bare[line].width();
        assert_eq!((more(&sliced), more(&cloned)), (5.0, 10.0));
    }
}

#[test]
fn the_ends_of_a_box_go_by_the_direction_of_its_paragraph() {
    let spans = |css| vec![span("one two").css(css).child(span(" three").background(RED))];
    let right = |css| filled(&show("width: 200px; direction: rtl", spans(css)).0, RED)[0].x1;
    assert_eq!([right("padding-left: 9px"), right("padding-right: 9px")], [200.0, 191.0]);
    let wrapped = vec![span("one two three four").padding([0, 9]).background(RED)];
    let (app, _) = show("width: 100px; direction: rtl; color: transparent", wrapped);
    let panels = filled(&app, RED);
    assert!(panels.len() == 2 && panels.iter().all(|own| own.x1 == 100.0), "{panels:?}");
}

#[test]
fn a_box_moves_no_letter_unless_it_takes_room() {
    let glyphs = |spans, scale| {
        let mut app = show("width: 90px; margin: 0.3px; line-height: 21px", spans).0;
        app.resize([800, 600], scale);
        let runs = drawn(&app).into_iter().filter(|own| matches!(own.0, Item::Glyphs(_)));
        let mut all = Vec::from_iter(
            runs.map(|(_, rect)| [rect.y1, rect.x0].map(|at| (at * 8.0).round() as i64)),
        );
        all.sort();
        all
    };
    for scale in [1.0, 1.25, 2.0] {
        let spans = |middle: Span| vec![span("AV To "), middle, span("AY and more")];
        let own = span("AWAY we go AW");
        assert_eq!(
            glyphs(spans(own.clone().class("box")), scale),
            glyphs(spans(own.color(RED)), scale)
        );
    }
}

#[test]
fn a_span_has_states_only_where_its_pieces_are() {
    let states = "&:hover { background: red; color: blue } &:active { background: blue }";
    let (mut app, _) =
        show("width: 110px", vec![span("aaaaaaaa "), span("b bbbbb").class("it").css(states)]);
    let all = place(&app, "it");
    app.move_to((all.x0 + 2.0, all.y0 + 10.0));
    assert!(filled(&app, RED).is_empty() && !inks(&app).contains(&BLUE));
    app.move_to((all.x0 + 2.0, all.y1 - 10.0));
    assert!(filled(&app, RED).len() == 2 && inks(&app).contains(&BLUE));
    app.input(Input::PointerDown(PointerButton::Primary));
    assert_eq!(filled(&app, BLUE).len(), 2);
    app.input(Input::PointerUp(PointerButton::Primary));
    assert_eq!(filled(&app, RED).len(), 2);
}

#[test]
fn views_stand_where_vertical_align_says() {
    let (app, label) = show(
        "",
        vec![
            span("x").class("letter"),
            block("tall", "height: 40px"),
            block("top", "vertical-align: top"),
            block("bottom", "vertical-align: bottom"),
            block("raised", "vertical-align: 5px"),
            block("text-top", "vertical-align: text-top"),
            inline_view("", |_| self::label("x").class("text").padding(3)),
        ],
    );
    let (line, baseline) = (app.ui().bounds(label).unwrap(), place(&app, "tall").y1);
    assert_eq!((baseline, place(&app, "raised").y1), (40.0, 35.0));
    assert_eq!((place(&app, "top").y0, place(&app, "bottom").y1), (0.0, line.y1));
    assert_eq!(place(&app, "text-top").y0.round(), place(&app, "letter").y0);
    assert_eq!((place(&app, "text").y0, line.y1), (baseline - 21.0, baseline + 9.0));
}

#[test]
fn a_view_takes_input_is_read_in_place_and_is_kept_by_its_key() {
    let mut app = Harness::new(|ui| {
        let count = ui.signal(0);
        let more = move |_: &mut Ui| button("More").on_click(move |ui| *count.write(ui) += 1);
        let spans = move |ui: &Ui| {
            let marks = (0..count.get(ui)).map(|_| span("*").class("mark"));
            marks.chain([inline_view("[more]", more).key("more"), span(" end")]).collect::<Vec<_>>()
        };
        rich_label([]).bind(Label::set_spans, spans).selectable()
    });
    let more = app.find(Role::Button, "More");
    app.click(more);
    app.press(Key::Space);
    assert_eq!((&*app.labels(Role::Label)[0], app.focused()), ("**[more] end", Some(more)));
}

#[test]
fn what_is_hidden_or_cut_off_is_not_drawn() {
    let view = || block("view", "background: red");
    let (app, _) =
        show("", vec![span("a"), span("secret").child(view()).css("display: none"), span("b")]);
    assert!(filled(&app, RED).is_empty() && app.labels(Role::Label) == ["ab"]);
    let (mut app, label) = show(
        "width: 60px; white-space: nowrap; text-overflow: ellipsis",
        vec![span("some long words"), view()],
    );
    assert!(filled(&app, RED).is_empty());
    app.edit(|ui| ui.merge_style(label, &Style::new().width(300)));
    assert_eq!(filled(&app, RED).len(), 1);
}

#[test]
fn highlights_lie_over_spans_and_take_any_offsets() {
    let (mut app, label) = show("", vec![span("añb "), span("cd").class("box")]);
    let mark = Highlight::new().background(RED).color(BLUE).bold();
    let mut set = |bytes: std::ops::Range<usize>| {
        app.edit(|ui| {
            ui.update(label, |own, cx| {
                own.set_highlights(cx, HighlightLayer(0), [(bytes, mark.clone())])
            })
        });
        (filled(&app, RED).len(), inks(&app).iter().filter(|&&ink| ink == BLUE).count())
    };
    assert_eq!([set(2..6), set(0..1), set(6..99), set(50..60)], [(2, 2), (1, 1), (1, 1), (0, 0)]);
}

#[test]
fn each_paragraph_can_run_the_way_of_its_first_letter() {
    let lines = |css| {
        let spans = ["שלום", "\n", "hello", "\n", "12"].into_iter().zip(["a", "", "b", "", "c"]);
        let (app, _) = show(css, spans.map(|(text, class)| span(text).class(class)).collect());
        ["a", "b", "c"].map(|class| place(&app, class).x0 > 100.0)
    };
    assert_eq!(lines("width: 300px"), [false; 3]);
    assert_eq!(lines("width: 300px; unicode-bidi: plaintext"), [true, false, false]);
    assert_eq!(lines("width: 300px; unicode-bidi: plaintext; direction: rtl"), [true, false, true]);
}

const STYLES: [&str; 12] = [
    "background: red",
    "padding: 2px 6px; border: 1px solid; border-radius: 4px; box-decoration-break: clone",
    "margin: 0 5%; background: linear-gradient(red, blue)",
    "font-size: 24px; vertical-align: super",
    "display: none",
    "white-space: nowrap; vertical-align: top",
    "text-transform: uppercase; opacity: 0.5",
    "width: 50%; vertical-align: middle",
    "color: blue; letter-spacing: 2px",
    "position: absolute; box-shadow: 0 1px 2px",
    "margin: 0 -30px; vertical-align: bottom",
    "",
];

fn any_span() -> impl Strategy<Value = Span> {
    let texts = prop::sample::select(
        &["", " ", "word ", "ß fi", "\n", "שלום ", "\u{301}", "a\tb", "long words go on"][..],
    );
    let leaf =
        (texts, prop::sample::select(&STYLES[..]), 0..3).prop_map(|(text, css, kind)| match kind {
            0 => span(text),
            1 => span(text).css(css),
            _ => {
                inline_view(text, move |_| row().child(text).min_width(8).background(BLUE).css(css))
            }
        });
    leaf.prop_recursive(3, 12, 3, |inner| {
        (prop::collection::vec(inner, 0..4), prop::sample::select(&STYLES[..]))
            .prop_map(|(children, css)| span("").css(css).children(children))
    })
}

const AROUND: [&str; 6] = [
    "width: 150px",
    "max-width: 90px; direction: rtl; text-align: justify",
    "padding: 4px; font-size: 12px; color: red",
    "width: 100px; line-clamp: 2; unicode-bidi: plaintext",
    "width: min-content",
    "width: 200px; height: 200px; align-items: center; justify-content: center",
];

proptest! {
    #![proptest_config(crate::seeded(24, 80))]

    #[test]
    fn a_label_that_has_changed_is_drawn_as_a_new_one_is(
        steps in prop::collection::vec((prop::collection::vec(any_span(), 0..5), prop::sample::select(&AROUND[..]), any::<bool>()), 1..5),
    ) {
        let (mut app, label) = show("", Vec::new());
        let mut spans = Vec::new();
        for (more, css, keeps) in steps {
            spans.truncate(if keeps { 3 } else { 0 });
            spans.splice(spans.len().min(1)..spans.len().min(1), more);
            app.edit(|ui| ui.update(label, |own, cx| own.set_spans(cx, spans.clone())));
            app.edit(|ui| ui.set_style(label, Style::new().css("font-size: 16px; line-height: 24px").css(css)));
            let fresh = show(css, spans.clone()).0;
            let boxes = |app| Vec::from_iter(drawn(app).into_iter().map(|own| own.1));
            prop_assert_eq!(boxes(&app), boxes(&fresh));
            prop_assert_eq!((inks(&app), app.ui().census()), (inks(&fresh), fresh.ui().census()));
        }
    }
}
