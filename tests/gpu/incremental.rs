//! After any edits, moves, fades, scrolls, hovers and resizes, the kept picture is that of a fresh start.

use cloisonne::Input;
use cloisonne::kurbo::{Circle, Point, Stroke, Vec2};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderOptions};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::screen::*;

const LOOKS: &[&str] = &[
    "",
    "background: gold",
    "background: #08f8; border: 1.5px solid; border-radius: 9px",
    "background: linear-gradient(30deg, red, #00f8)",
    "background: radial-gradient(white, teal); border-radius: 50%",
    "background: conic-gradient(red, blue); border: 3px dashed green",
    "background: linear-gradient(#333, #353535); color: white",
    "box-shadow: 3px 9px 14px black, inset 0 0 5px red",
    "outline: 2px solid purple; outline-offset: 6px",
    "backdrop-filter: blur(3px); margin-left: -25px",
    "opacity: 0.5",
    "overflow: hidden; border-radius: 16px; height: 22px",
    "rotate: 25deg",
    "translate: 17.5px -20px; z-index: 2",
    "z-index: -1; margin-top: -12px",
    "width: 130px; height: 70px",
    "font-size: 31px",
    "visibility: hidden",
    "filter: blur(5px) saturate(2); background: tomato",
    "filter: drop-shadow(14px 20px 2px green) hue-rotate(40deg)",
    "backdrop-filter: blur(12px) invert(1); margin-top: -15px",
    "mask: linear-gradient(90deg, black, transparent); background: teal",
    "clip-path: polygon(0 0, 140% 30%, 20% 120%); background: orchid",
    "mix-blend-mode: difference; margin-left: -30px; background: gold",
    "text-shadow: 9px 12px 4px red; border: 6px double",
    "position: sticky; top: 2px; background: khaki",
    "position: fixed; right: 9px; bottom: 9px; background: plum",
];

/// Changes that can be made in place. Those of one set replace each other.
const TOUCHES: [&[&str]; 6] = [
    &[
        "background: tan",
        "background: #0808",
        "background: none",
        "background: linear-gradient(#0f08, navy)",
        "background: radial-gradient(#333, #353535)",
    ],
    &["color: crimson", "color: #00f8", "color: transparent"],
    &["border-color: lime", "border-color: #f004"],
    &["border-radius: 0", "border-radius: 5px", "border-radius: 14px / 6px"],
    &["translate: 0", "translate: 3px 2px", "translate: -21px 9px", "translate: 40px -30px"],
    &["opacity: 1", "opacity: 0.8", "opacity: 0.3"],
];

/// What stays still behind the cards as they scroll.
const GROUNDS: &[&str] = &["", "background: linear-gradient(20deg, azure, wheat)"];

#[derive(Clone, Debug)]
struct Card {
    looks: [&'static str; 2],
    touches: [&'static str; TOUCHES.len()],
    number: u32,
    extra: Extra,
}

#[derive(Clone, Copy, Debug)]
enum Extra {
    Dot,
    Rings,
    Photo,
}

#[derive(Clone, Debug)]
enum Edit {
    Insert(Index, Card),
    Remove(Index),
    Restyle(Index, [&'static str; 2]),
    /// Applies one of a set of `TOUCHES` to some of the cards.
    Touch(Vec<Index>, usize, Index),
    Renumber(Index, u32),
    Scroll(f64),
    Hover(Point),
    Resize([u32; 2], f64),
}

fn card() -> impl Strategy<Value = Card> {
    let extra = select(&[Extra::Dot, Extra::Dot, Extra::Rings, Extra::Photo]);
    ([select(LOOKS), select(LOOKS)], 0..2000u32, extra).prop_map(|(looks, number, extra)| Card {
        looks,
        touches: Default::default(),
        number,
        extra,
    })
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        2 => (any::<Index>(), card()).prop_map(|(at, card)| Edit::Insert(at, card)),
        1 => any::<Index>().prop_map(Edit::Remove),
        4 => (any::<Index>(), card()).prop_map(|(at, card)| Edit::Restyle(at, card.looks)),
        3 => (any::<Index>(), card()).prop_map(|(at, card)| Edit::Renumber(at, card.number)),
        9 => (prop::collection::vec(any::<Index>(), 1..6), 0..TOUCHES.len(), any::<Index>())
            .prop_map(|(cards, set, touch)| Edit::Touch(cards, set, touch)),
        6 => (0.0..120.0).prop_map(Edit::Scroll),
        3 => (0.0..200.0, 0.0..150.0).prop_map(|at| Edit::Hover(at.into())),
        1 => ([150..300u32, 100..200u32], select(&[1.0, 1.25])).prop_map(|(size, scale)| Edit::Resize(size, scale)),
    ]
}

impl Card {
    fn style(&self) -> Style {
        let (looks, touches) = (self.looks.join(";"), self.touches.join(";"));
        css(&format!("width: 60px; height: 36px; {looks}; {touches}"))
            .hover(css("background: pink; box-shadow: 0 0 6px blue"))
    }

    fn view(&self) -> AnyView {
        let dot = sketch(|cx| cx.fill(&Circle::new((6.0, 9.0), 5.0), cx.color()));
        // Some cards have paths that overflow them and a small atlas, and some have a photo.
        let rings = sketch(|cx| {
            for radius in [70.0, 85.0, 100.0] {
                cx.stroke(&Circle::new((0.0, 0.0), radius), &Stroke::new(2.0), cx.color());
            }
        });
        let photo = Image::from_rgba(2, 1, [RED, BLUE].concat()).unwrap();
        let last = match self.extra {
            Extra::Dot => dot.any(),
            Extra::Rings => rings.size(9, 9).any(),
            Extra::Photo => panel().width(12).background(photo).any(),
        };
        row().styled(&self.style()).child(label(self.number.to_string())).child(last).any()
    }
}

fn start(options: RenderOptions, ground: &str, cards: &[Card]) -> Screen {
    let page = styled(
        "flex-wrap: wrap; gap: 5px; margin: 4px; overflow: auto; border-radius: 14px; scrollbar-color: transparent transparent",
    );
    Screen::new(
        options,
        [240, 160],
        page.styled(&css(ground)).id("page").children(cards.iter().map(Card::view)),
    )
}

/// Options with which a picture takes the same route as a fresh one, on a GPU too.
fn routed_by_the_list(options: impl Into<RenderOptions>) -> RenderOptions {
    let mut options = options.into();
    options.auto_settling_frames = 0;
    options
}

fn check(fills: Fills, is_cramped: bool, ground: &str, mut cards: Vec<Card>, edits: Vec<Edit>) {
    let options = routed_by_the_list(if is_cramped { cramped(fills) } else { fills.into() });
    let mut screen = start(options.clone(), ground, &cards);
    let (page, mut window, mut pointer) =
        (screen.id("page"), ([240, 160], 1.0), Input::PointerLeft);
    screen.draw();
    for edits in edits.chunks(3) {
        for edit in edits.iter().cloned() {
            let ids = screen.ui().children(page);
            match edit {
                Edit::Insert(at, card) => {
                    screen.ui().insert(page, at.index(ids.len()), card.view());
                    cards.insert(at.index(ids.len()), card);
                }
                Edit::Remove(_) if ids.len() == 1 => {}
                Edit::Remove(at) => {
                    screen.ui().remove(*at.get(&ids));
                    cards.remove(at.index(ids.len()));
                }
                Edit::Restyle(at, looks) => {
                    at.get_mut(&mut cards).looks = looks;
                    screen.ui().set_style(
                        *at.get(&ids),
                        at.get(&cards).style().flex_direction(FlexDirection::Row),
                    );
                }
                Edit::Touch(touched, set, touch) => {
                    let touch = *touch.get(TOUCHES[set]);
                    for at in touched {
                        at.get_mut(&mut cards).touches[set] = touch;
                        screen.ui().merge_style(*at.get(&ids), &css(touch));
                    }
                }
                Edit::Renumber(at, number) => {
                    at.get_mut(&mut cards).number = number;
                    let id = screen.ui().children(*at.get(&ids))[0].typed();
                    screen
                        .ui()
                        .update(id, |label: &mut Label, cx| label.set_text(cx, number.to_string()));
                }
                Edit::Scroll(y) => screen.ui().scroll_to(page, Vec2::new(0.0, y)),
                Edit::Hover(at) => {
                    pointer = Input::PointerMoved(at);
                    screen.input(pointer.clone());
                }
                Edit::Resize(size, scale) => {
                    window = (size, scale);
                    screen.resize(size, scale);
                }
            }
            screen.draw();
        }
        let mut fresh = start(options.clone(), ground, &cards);
        fresh.resize(window.0, window.1);
        fresh.host.frame(fresh.window);
        let fresh_page = fresh.id("page");
        fresh.ui().scroll_to(fresh_page, screen.ui().scroll_offset(page));
        fresh.input(pointer.clone());
        // A bake's rounding depends on where in vello's target it was drawn.
        assert_alike(&screen.picture(), &fresh.picture(), 2);
    }
}

/// Moves, recolours and fades every look, and scrolls it over `ground`. `judge` sees each frame.
fn change_each_look(options: &RenderOptions, ground: &str, judge: impl Fn(&mut Screen)) {
    let card = |(nth, &look): (usize, &&'static str)| {
        let extra = [Extra::Dot, Extra::Photo][nth % 2];
        Card { looks: [look, ""], touches: Default::default(), number: nth as u32, extra }
    };
    let cards = Vec::from_iter(LOOKS.iter().enumerate().map(card));
    for cards in cards.chunks(14) {
        let mut screen = start(options.clone(), ground, cards);
        let page = screen.id("page");
        screen.draw();
        for (step, touch) in TOUCHES.iter().flat_map(|set| &set[set.len() - 2..]).enumerate() {
            for id in screen.ui().children(page) {
                screen.ui().merge_style(id, &css(touch));
            }
            screen.draw();
            screen.ui().scroll_to(page, Vec2::new(0.0, (step * 7 % 30) as f64));
            judge(&mut screen);
        }
    }
}

#[test]
fn each_look_is_that_of_a_fresh_start_after_each_kind_of_change() {
    for (fills, ground) in MODES.into_iter().zip([GROUNDS[1], GROUNDS[0], GROUNDS[1]]) {
        let levels = if fills == Fills::Fragment { 0 } else { 2 };
        change_each_look(&routed_by_the_list(fills), ground, |screen| {
            assert_alike(&screen.picture(), &screen.afresh(fills), levels);
        });
    }
}

#[test]
fn while_fills_settle_each_pixel_is_between_those_of_the_two_routes() {
    let mut options = RenderOptions::default();
    options.auto_computes_in_software = true;
    change_each_look(&options, GROUNDS[0], |screen| {
        let picture = screen.picture();
        let [baked, shaded] =
            [options.clone(), Fills::Fragment.into()].map(|way| screen.afresh(way));
        for ([x, y], pixel) in pixels(&picture) {
            let (a, b) = (baked.pixel(x, y), shaded.pixel(x, y));
            let nearest = std::array::from_fn(|i| pixel[i].clamp(a[i].min(b[i]), a[i].max(b[i])));
            assert_pixel(&picture, [x, y], nearest, 2);
        }
    });
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_incremental_picture_equals_a_fresh_one(
        fills in prop_oneof![3 => Just(Fills::Auto), 3 => Just(Fills::Fragment), 1 => Just(Fills::Vello)],
        is_cramped: bool,
        ground in select(GROUNDS),
        cards in prop::collection::vec(card(), 1..24),
        edits in prop::collection::vec(edit(), 1..22),
    ) {
        check(fills, is_cramped, ground, cards, edits);
    }
}

#[test]
fn a_long_list_is_the_same_when_its_last_words_outgrow_the_atlas() {
    let cells = |count: usize| {
        let look = |nth| {
            css(&format!(
                "width: 6px; height: 5px; margin: -1px; background: hsl({nth} 90% 50% / 0.6)"
            ))
        };
        (0..count).map(move |nth| panel().styled(&look(nth)))
    };
    let part =
        |look: &str, count| styled("flex-wrap: wrap").styled(&css(look)).children(cells(count));
    let crowded: String = ('A'..='Z').chain('a'..='z').collect();
    for (fills, middle) in MODES.into_iter().zip(["", "opacity: 0.5", "backdrop-filter: blur(2px)"])
    {
        let page = (column().child(label("First")).child(part("", 2000)).child(part(middle, 1500)))
            .child(part("background: linear-gradient(red, blue)", 1000))
            .child(label("Last").id("last").styled(&place([0, 0, 300, 200])).font_size(60));
        let mut screen = Screen::new(cramped(fills), [300, 260], page.css("width: 300px"));
        let whole = screen.draw();
        for (width, words) in [(301, "Last"), (302, "Lost"), (303, &crowded)] {
            screen.reword("last", words);
            screen.resize([width, 260], 1.0);
            let stats = screen.draw();
            assert_eq!(stats.damaged_area, width as usize * 260);
            if (fills, width) == (Fills::Fragment, 301) {
                assert_eq!((stats.quads, stats.draws_encoded), (whole.quads, whole.draws_encoded));
            }
            assert_alike(&screen.picture(), &screen.afresh(cramped(fills)), 2);
        }
    }
}
