//! Charts: what they draw and say, how they are moved, and the work that it takes.

use std::cell::RefCell;
use std::rc::Rc;

use cloisonne::display::{Item, Path};
use cloisonne::driver::probe;
use cloisonne::harness::Harness;
use cloisonne::kurbo::{Rect, Shape};
use cloisonne::prelude::*;
use cloisonne::{Input, WidgetId};
use proptest::prelude::*;

const KINDS: [&str; 4] = ["line", "area", "bar", "scatter"];

fn series(kind: &str, points: Signal<Points>) -> Series {
    match kind {
        "line" => Series::line("Load", move |ui| points.read(ui)),
        "area" => Series::area("Load", move |ui| points.read(ui)),
        "bar" => Series::bar("Load", move |ui| points.read(ui)),
        _ => Series::scatter("Load", move |ui| points.read(ui)),
    }
}

/// A chart of one series that fills a window of 600 by 300.
struct Shown {
    app: Harness,
    id: WidgetId,
    points: Signal<Points>,
}

impl Shown {
    fn new(kind: &str, points: Points, build: impl FnOnce(View<Chart>) -> View<Chart>) -> Self {
        let mut made = None;
        let mut app = Harness::new(|ui| {
            let points = *made.insert(ui.signal(points));
            build(chart([series(kind, points)])).label("Chart").css("flex: 1; height: auto")
        });
        app.resize([600, 300], 1.0);
        Self { id: app.find(Role::Figure, "Chart"), app, points: made.unwrap() }
    }

    fn ramp() -> Self {
        Self::new("line", Points::from_values((0..=100).map(|x| f64::from(x) * 2.0)), |view| view)
    }

    fn chart(&self) -> &Chart {
        self.app.ui().widget(self.id.typed()).unwrap()
    }

    fn plot(&self) -> Rect {
        self.app.ui().bounds(self.app.ui().children(self.id)[0]).unwrap()
    }

    fn reading(&self) -> String {
        self.app.describe(self.id).value.unwrap_or_default()
    }

    fn summary(&self) -> String {
        self.app.describe(self.id).description.unwrap()
    }

    #[track_caller]
    fn assert_shows(&self, from: f64, to: f64) {
        let shown = self.chart().value();
        let is_near = |a: f64, b: f64| (a - b).abs() < 0.01;
        let is_right =
            matches!(shown, Viewport::Between(a, b) if is_near(a, from) && is_near(b, to));
        assert!(is_right, "{shown:?}");
    }

    fn paths(&self) -> Vec<Rc<Path>> {
        fn find(item: &Item) -> Vec<Rc<Path>> {
            match item {
                Item::Path(path) => vec![path.clone()],
                Item::Nested(nested) => nested.items.iter().flat_map(find).collect(),
                _ => Vec::new(),
            }
        }
        let draws = self.app.display_list().draws().iter();
        draws.flat_map(|draw| draw.items.iter().flat_map(find)).collect()
    }
}

fn noise(count: u32) -> impl Iterator<Item = f64> {
    (0..count).map(|x| (f64::from(x) * 1.7).sin())
}

#[test]
fn a_million_points_keep_their_spikes_and_cost_what_is_in_view() {
    let spiked = noise(1_000_000).enumerate().map(|(x, y)| match x {
        500_001 => 100.0,
        500_002 => -100.0,
        _ => y,
    });
    let mut shown = Shown::new("line", Points::from_values(spiked), |view| view);
    let check = |shown: &Shown, plots: usize| {
        let (stats, plot) = (shown.chart().stats(), shown.plot());
        assert_eq!(stats.plots, plots + 1);
        assert!(stats.reads < 30 * 600 && stats.vertices <= 3 * 600, "{stats:?}");
        let line = shown.paths()[0].path.bounding_box();
        assert_eq!((line.y0, line.y1), (0.0, plot.height()));
    };
    let (plots, points) = (shown.chart().stats().plots, shown.points);
    shown.app.edit(|ui| points.write(ui).push(1e6, 0.0));
    check(&shown, plots);
    shown.app.move_to((shown.plot().center().x, shown.plot().y0 + 1.0));
    let x = if cfg!(feature = "formats") { "500,001" } else { "500001" };
    assert_eq!(shown.reading(), format!("{x}: Load 100"));
    shown.app.input(Input::Pinch(1.5));
    check(&shown, plots + 1);
    shown.app.wheel((10.0, 0.0));
    check(&shown, plots + 2);
}

#[test]
fn a_spike_keeps_its_place_among_uneven_points() {
    // Bursts of 3,000 points, with pauses between them.
    let x = |nth: u32| f64::from(nth + nth / 3000 * 20_000);
    for spike in [1, 2999, 3000, 44_444, 59_998] {
        let points = (0..60_000).map(|nth| (x(nth), if nth == spike { 1.0 } else { 0.0 }));
        let shown = Shown::new("line", points.collect(), |view| view);
        let line = shown.paths()[0].path.clone();
        let tops = line.iter().filter_map(|step| step.end_point()).filter(|at| at.y < 1.0);
        let wanted = x(spike) / x(59_999) * shown.plot().width();
        let misses = Vec::from_iter(tops.map(|top| (top.x - wanted).abs()));
        assert!(!misses.is_empty() && misses.iter().all(|&miss| miss < 1.0), "{spike}: {misses:?}");
    }
}

#[test]
fn every_kind_is_thinned_to_the_pixels() {
    for (kind, most) in KINDS.into_iter().zip([4 * 600, 4 * 600, 2 * 600, 200 * 100]) {
        let shown = Shown::new(kind, Points::from_values(noise(100_000)), |view| view);
        let vertices = shown.chart().stats().vertices;
        assert!((600..=most).contains(&vertices), "{kind}: {vertices}");
    }
}

#[test]
fn a_wide_area_fits_in_a_clip_path() {
    let mut shown = Shown::new("area", Points::from_values(noise(50_000)), |view| view);
    shown.app.resize([3800, 600], 2.0);
    assert!(shown.chart().stats().vertices > 4096);
    assert_eq!(probe::take_logged(), [""; 0]);
}

#[test]
fn a_hover_reads_a_point_and_paints_no_path() {
    let mut shown = Shown::ramp();
    let (before, stats, plot) = (shown.paths(), shown.chart().stats(), shown.plot());
    for (share, reading) in [(0.25, "25: Load 50"), (0.9, "90: Load 180")] {
        shown.app.move_to((plot.x0 + plot.width() * share, 100.0));
        assert_eq!(shown.reading(), reading);
        assert!(Rc::ptr_eq(&before[0], &shown.paths()[0]));
    }
    shown.app.find(Role::Label, "180");
    shown.app.input(Input::PointerLeft);
    assert_eq!((shown.reading(), shown.app.try_find(Role::Label, "180")), (String::new(), None));
    assert_eq!(shown.chart().stats(), stats);
    assert!(!shown.app.needs_frame());
}

#[test]
fn pointers_and_fingers_pan_and_zoom_within_the_data() {
    let mut shown = Shown::ramp();
    let (middle, tenth) = (shown.plot().center(), shown.plot().width() / 10.0);
    shown.app.move_to(middle);
    shown.app.wheel((0.0, -100.0));
    assert_eq!(shown.chart().value(), Viewport::All);
    shown.app.input(Input::Modifiers(Modifiers::COMMAND));
    shown.app.wheel((0.0, -300.0 * 2_f64.ln()));
    shown.app.input(Input::Modifiers(Modifiers::NONE));
    shown.assert_shows(25.0, 75.0);
    shown.app.drag(middle, (middle.x + tenth, middle.y));
    shown.assert_shows(20.0, 70.0);
    shown.app.touch((100.0, 100.0));
    shown.app.move_to((200.0, 100.0));
    shown.app.move_to((590.0, 100.0));
    shown.app.lift();
    shown.assert_shows(0.0, 50.0);
    shown.app.touch((shown.plot().center().x, 100.0));
    shown.app.lift();
    assert_eq!(shown.reading(), "25: Load 50");
    shown.app.double_click(shown.id);
    assert_eq!(shown.chart().value(), Viewport::All);
}

#[test]
fn keys_move_the_cursor_and_the_view_and_each_point_is_said() {
    let mut shown = Shown::ramp();
    assert_eq!(shown.summary(), "Load: 101 points from 0 to 100, lowest 0, highest 200.");
    for key in [Key::Tab, Key::Right, Key::Right, Key::Home] {
        shown.app.press(key);
    }
    assert_eq!(shown.reading(), "0: Load 0");
    assert!(shown.app.take_announcements().contains(&"1: Load 2".into()));
    shown.app.press(Key::Char('+'));
    shown.assert_shows(0.0, 66.666);
    shown.app.press(Shortcut::new(Modifiers::SHIFT, Key::Right));
    shown.assert_shows(6.666, 73.333);
    shown.app.press(Key::End);
    assert_eq!(shown.reading(), "100: Load 200");
    assert!(matches!(shown.chart().value(), Viewport::Latest(_)));
    shown.app.press(Key::Char('0'));
    assert_eq!(shown.chart().value(), Viewport::All);
}

#[test]
fn several_series_have_a_legend_and_charts_can_share_a_viewport() {
    let mut app = Harness::new(|ui| {
        let viewport = ui.signal(Viewport::All);
        let [a, b] =
            [[1.0, 2.0, 3.0], [4.0, f64::NAN, 6.0]].map(|ys| ui.signal(Points::from_values(ys)));
        let both =
            [Series::bar("In", move |ui| a.read(ui)), Series::bar("Out", move |ui| b.read(ui))];
        let days = ChartAxis::categories(["Mon", "Tue", "Wed"]);
        let units = ChartAxis::number().format(|ui, y| format!("{y} {}", ui.translate("litres")));
        let first = chart(both.clone()).x_axis(days).y_axis(units).value(viewport).label("First");
        column().grow(1.0).child(first).child(chart(both).value(viewport).label("Second"))
    });
    assert_eq!(app.labels(Role::Label), ["In", "Out", "In", "Out"]);
    for key in [Key::Tab, Key::Right, Key::Right, Key::Down, Key::Char('+')] {
        app.press(key);
    }
    app.edit(|ui| ui.set_translations([("litres", "Liter")]));
    let [first, second] = ["First", "Second"].map(|name| app.find(Role::Figure, name));
    assert_eq!(app.describe(first).value.unwrap(), "Tue: Out No data, In 2 Liter");
    let viewport = |id: WidgetId| app.ui().widget::<Chart>(id.typed()).unwrap().value();
    assert_ne!(viewport(first), Viewport::All);
    assert_eq!(viewport(first), viewport(second));
}

#[test]
fn the_plot_takes_the_room_of_a_hidden_legend() {
    let mut app = Harness::new(|ui| {
        let points = ui.signal(Points::from_values([1.0, 2.0]));
        chart(KINDS.map(|kind| series(kind, points))).grow(1.0).id("chart")
    });
    let plot = app.ui().children(app.ui().find("chart").unwrap())[1];
    let before = app.ui().bounds(plot).unwrap();
    app.edit(|ui| ui.set_stylesheet(Stylesheet::parse("chart-legend { display: none }").0));
    assert!(app.ui().bounds(plot).unwrap().height() > before.height() + 16.0);
}

#[test]
fn a_minus_sign_stays_before_its_digits_in_right_to_left_text() {
    let points = Points::from_values([-5.0]);
    let mut shown = Shown::new("bar", points, |view| view.direction(Direction::Rtl));
    shown.app.hover(shown.id);
    shown.app.find(Role::Label, "\u{2068}-5\u{2069}");
    assert_eq!(shown.reading(), "0: Load -5");
}

#[test]
fn no_data_a_single_point_and_gaps_draw_sensibly() {
    for kind in KINDS {
        let mut shown = Shown::new(kind, Points::from_values([f64::NAN]), |view| view);
        shown.app.find(Role::Label, "No data");
        assert_eq!((shown.summary(), shown.chart().stats().vertices), ("Load: No data.".into(), 0));
        let points = shown.points;
        shown.app.edit(|ui| points.set(ui, Points::from_iter([(3.0, 7.5)])));
        assert_eq!(shown.app.try_find(Role::Label, "No data"), None);
        assert_eq!(shown.summary(), "Load: 7.5 at 3.");
        assert_eq!(shown.chart().stats().vertices, if kind == "bar" { 2 } else { 1 });
    }
    let broken = Points::from_values([1.0, 2.0, f64::INFINITY, 3.0, 4.0]);
    let line = Shown::new("line", broken, |view| view).paths()[0].path.clone();
    assert_eq!(line.segments().count(), 2);
    assert_eq!(probe::take_logged(), [""; 0]);
    assert_eq!(Points::from_iter([(f64::NAN, 1.0)]), Points::new());
    assert_eq!(probe::take_logged(), ["a chart's point is left out, because its x is NaN"]);
}

#[test]
fn a_stylesheet_sets_the_colour_and_the_width_of_a_line() {
    let mut shown = Shown::ramp();
    let css = ":root { --chart-1: black; --chart-line-width: 5px }";
    shown.app.edit(|ui| ui.set_stylesheet(Stylesheet::parse(css).0));
    let line = &shown.paths()[0];
    assert_eq!(line.brush, Color::BLACK.into());
    assert_eq!(line.stroke.as_ref().unwrap().width, 5.0);
}

/// Where the ticks of an x axis are, and the chart's summary.
fn ticks(axis: ChartAxis, from: f64, to: f64) -> (Vec<f64>, String) {
    let seen = Rc::new(RefCell::new(Vec::new()));
    let noted = seen.clone();
    let axis = axis.tick_format(move |_, tick| {
        noted.borrow_mut().push(tick.value);
        "x".into()
    });
    let points = Points::from_iter([(from, 0.0), (to, 1.0)]);
    let mut shown = Shown::new("line", points, |view| view.x_axis(axis));
    seen.take();
    shown.app.resize([601, 300], 1.0);
    (seen.take(), shown.summary())
}

#[test]
fn ticks_fall_on_round_numbers_and_on_the_calendar() {
    assert_eq!(ticks(ChartAxis::number(), -0.03, 0.52).0, [0.0, 0.1, 0.2, 0.3, 0.4, 0.5]);
    let (new_year, day) = (1_704_067_200.0, 86_400.0);
    let (months, summary) = ticks(ChartAxis::utc(), new_year - 90.0, new_year + 160.0 * day);
    assert_eq!(months, [0.0, 31.0, 60.0, 91.0, 121.0, 152.0].map(|days| new_year + days * day));
    assert!(summary.contains("from Dec 31, 2023, 23:58:30 to Jun 9, 2024,"), "{summary}");
    let (weeks, _) = ticks(ChartAxis::utc(), new_year - day, new_year + 33.0 * day);
    assert_eq!(weeks, [0.0, 7.0, 14.0, 21.0, 28.0].map(|days| new_year + days * day));
}

/// The time zone comes from the environment, so the test runs again in a process of its own.
#[cfg(target_os = "linux")]
#[test]
fn time_ticks_follow_the_clocks_across_daylight_saving() {
    const BERLIN: &str = "CET-1CEST,M3.5.0,M10.5.0/3";
    if std::env::var_os("TZ").is_none_or(|zone| zone != BERLIN) {
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "charts::time_ticks_follow_the_clocks_across_daylight_saving"])
            .env("TZ", BERLIN)
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&child.stdout);
        return assert!(report.contains("1 passed"), "{report}");
    }
    // The midnights before the clocks go forward on 28 March 2027, and back on 31 October.
    let (spring, autumn) = (1_806_188_400.0, 1_824_933_600.0);
    let hours = |midnight: f64, from: f64, to: f64| {
        let (ticks, _) = ticks(ChartAxis::time(), midnight + from * 3600.0, midnight + to * 3600.0);
        Vec::from_iter(ticks.iter().map(|tick| (tick - midnight) / 3600.0))
    };
    assert_eq!(hours(spring, -50.0, 80.0), [-48.0, -24.0, 0.0, 23.0, 47.0, 71.0]);
    assert_eq!(hours(autumn, -50.0, 80.0), [-48.0, -24.0, 0.0, 25.0, 49.0, 73.0]);
    assert_eq!(hours(spring, -7.0, 26.0), [-6.0, 0.0, 5.0, 11.0, 17.0, 23.0]);
    assert_eq!(hours(autumn, -7.0, 26.0), [-6.0, 0.0, 7.0, 13.0, 19.0, 25.0]);
    assert_eq!(hours(autumn, 0.0, 5.0), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0]);
    assert_eq!(hours(spring, -700.0, 3000.0), [-648.0, 95.0, 815.0, 1559.0, 2279.0]);

    let times = Points::from_iter([1.0, 2.0].map(|hour| (spring + hour * 3600.0, 0.0)));
    let summary = Shown::new("line", times, |view| view.x_axis(ChartAxis::time())).summary();
    assert!(summary.contains("from Mar 28, 2027, 01:00 to Mar 28, 2027, 03:00"), "{summary}");
}

#[cfg(feature = "formats")]
#[test]
fn readings_follow_the_locale() {
    use cloisonne::text::Locale;

    // From noon on 14 March 2027, for five months.
    let points = Points::from_iter([(1_805_025_600.0, 0.5), (1_818_000_000.0, 1234.5)]);
    let mut shown = Shown::new("line", points, |view| view.x_axis(ChartAxis::utc()));
    shown.app.press(Key::Tab);
    shown.app.press(Key::Home);
    assert_eq!(shown.reading(), "Mar 14, 2027, 12:00: Load 0.5");
    for (tag, reading, value) in [
        ("de-DE", "14.03.2027, 12:00: Load 0,5", "0,5"),
        ("ar-EG", "١٤\u{200f}/٠٣\u{200f}/٢٠٢٧، ١٢:٠٠ م: Load ٠٫٥", "\u{2068}٠٫٥\u{2069}"),
    ] {
        shown.app.edit(|ui| ui.set_locale(Locale::new(tag).unwrap()));
        assert_eq!(shown.reading(), reading);
        shown.app.find(Role::Label, value);
    }
}

#[test]
fn a_line_between_two_points_out_of_view_is_drawn() {
    let points = Points::from_iter([(0.0, 0.0), (100.0, 1.0)]);
    let between = |from, to| {
        Shown::new("line", points.clone(), |view| view.viewport(Viewport::Between(from, to)))
    };
    assert_eq!(between(40.0, 60.0).paths()[0].path.segments().count(), 1);
    between(140.0, 160.0).app.find(Role::Label, "No data");
}

fn any_number() -> impl Strategy<Value = f64> {
    let odd = vec![0.0, -0.0, f64::NAN, f64::INFINITY, f64::MAX, 1e300, -1e300, 5e-324, 1.8e9];
    prop_oneof![-10.0..10.0, prop::sample::select(odd), any::<f64>()]
}

proptest! {
    #![proptest_config(crate::seeded(25, 48))]

    #[test]
    fn the_index_agrees_with_the_points_after_any_edits(
        edits in prop::collection::vec((0..400_i32, -999..999_i32, 0..60), 2..400),
    ) {
        let (mut points, mut plain) = (Points::new(), Vec::new());
        for (x, y, choice) in edits {
            if choice == 0 {
                points.remove_before(x.into());
                plain.retain(|&(own, _)| own >= x);
            }
            points.push(x.into(), y.into());
            plain.push((x, y));
        }
        plain.sort_by_key(|&(x, _)| x);
        let kept = points.as_slice().iter().map(|point| (point.x as i32, point.y as i32));
        prop_assert_eq!(&Vec::from_iter(kept), &plain);
        let ys = plain.iter().map(|&(_, y)| y);
        let extent = format!("lowest {}, highest {}.", ys.clone().min().unwrap(), ys.max().unwrap());
        prop_assert!(plain.len() == 1 || Shown::new("line", points, |view| view).summary().ends_with(&extent));
    }

    #[test]
    fn any_numbers_give_finite_shapes(
        points in prop::collection::vec((any_number(), any_number()), 0..6),
        (kind, is_time) in (0..4_usize, any::<bool>()),
        (from, to, zoom) in (any_number(), any_number(), any_number()),
    ) {
        let axis = || if is_time { ChartAxis::utc() } else { ChartAxis::number() };
        let mut shown = Shown::new(KINDS[kind], Points::from_iter(points), |view| {
            view.x_axis(axis()).y_axis(axis()).viewport(Viewport::Between(from, to))
        });
        shown.app.click_at((400.0, 100.0));
        shown.app.input(Input::Pinch(zoom));
        for key in [Key::Right, Key::Char('-'), Key::End, Key::Char('+')] {
            shown.app.press(key);
            prop_assert!(shown.paths().iter().all(|path| path.path.is_finite()));
            prop_assert!(shown.plot().is_finite() && shown.chart().stats().vertices <= 12);
        }
        shown.app.resize([3, 3], 1.0);
        prop_assert_eq!(shown.chart().stats().vertices, 0);
        probe::take_logged();
    }
}

#[test]
fn a_reset_goes_back_to_the_first_viewport_of_a_signal() {
    let mut shown = Shown::new("line", Points::from_values([1.0; 100]), |view| {
        view.controlled(|_| Viewport::Latest(60.0), |_, _| {})
    });
    shown.app.type_text("\t0");
    assert_eq!(shown.chart().value(), Viewport::Latest(60.0));
    let mut shown = Shown::ramp();
    shown.app.type_text("\t++0");
    assert_eq!(shown.chart().value(), Viewport::All);
}

#[test]
fn points_that_come_newest_first_are_the_same_as_sorted_ones() {
    let mut points = Points::new();
    (0..100_000).rev().for_each(|x| points.push(x.into(), x.into()));
    assert_eq!(points, Points::from_values((0..100_000).map(f64::from)));
}

#[test]
fn a_gutter_lines_up_charts_whose_labels_differ() {
    let left = |y| {
        let axis = ChartAxis::number().gutter(80.0);
        Shown::new("line", Points::from_values([0.0, y]), |view| view.y_axis(axis)).plot().x0
    };
    assert_eq!(left(3.0), left(-20_000.0));
}

#[test]
fn ticks_are_no_finer_than_their_text_and_a_long_name_is_cut_short() {
    let glyph_runs = |shown: &Shown| {
        shown
            .app
            .display_list()
            .draws()
            .iter()
            .flat_map(|draw| draw.items.iter())
            .filter(|item| matches!(item, Item::Glyphs(_)))
            .count()
    };
    let names = |first: &str| {
        let axis = ChartAxis::categories([first, "Basil", "Mint", "Kale", "Pea"]);
        glyph_runs(&Shown::new("bar", Points::from_values([1.0; 5]), |view| view.x_axis(axis)))
    };
    assert!(names(&"Tomato ".repeat(30)) >= names("Tomato"), "the other names still show");
    let whole = |high| {
        let x = ChartAxis::categories([""]);
        let y = ChartAxis::number().range(0.0..=high).format(|_, count| format!("{count:.0}"));
        glyph_runs(&Shown::new("bar", Points::from_values([1.0]), |view| view.x_axis(x).y_axis(y)))
    };
    assert_eq!([whole(2.0), whole(3.0)], [3, 4]);
}
