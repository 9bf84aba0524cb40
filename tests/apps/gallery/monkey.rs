//! Random input, resizes and edits on every page, with the invariants checked as it goes.
//!
//! `MONKEY_EVENTS` and `MONKEY_SEED` choose a longer or another run. With `--nocapture` it prints
//! the resident memory after each round of the pages.

use std::collections::HashSet;
use std::time::Duration;

use cloisonne::harness::{Description, Harness, Request};
use cloisonne::prelude::*;
use cloisonne::{Census, Input, PointerButton};

use super::{Gallery, open, page, pages};

/// The most events in one visit to a page.
const VISIT: usize = 1000;

pub const CONTROLS: [Role; 18] = {
    use Role::*;
    [
        Button,
        CheckBox,
        ColorWell,
        ColumnHeader,
        ComboBox,
        EditableComboBox,
        Link,
        ListBoxOption,
        MenuItem,
        MultilineTextInput,
        RadioButton,
        Slider,
        SpinButton,
        Splitter,
        Switch,
        Tab,
        TextInput,
        TreeItem,
    ]
};

const KEYS: [Key; 24] = {
    use Key::*;
    [
        Tab,
        Tab,
        Enter,
        Space,
        Escape,
        Backspace,
        Delete,
        Left,
        Right,
        Up,
        Down,
        Home,
        End,
        PageUp,
        PageDown,
        ContextMenu,
        Function(2),
        Function(10),
        Char('a'),
        Char('c'),
        Char('m'),
        Char('v'),
        Char('x'),
        Char('z'),
    ]
};

const TEXTS: [&str; 10] =
    ["a", "7", "-1e9", "#f80", "é\u{301}", "👩‍👩‍👧", "שלום ", "你好", "\r\n", "rotate: 9deg; top: {"];

const STYLES: [&str; 12] = [
    "display: none",
    "visibility: hidden",
    "direction: rtl",
    "width: 0; height: 0",
    "width: 1e9px",
    "font-size: 40px",
    "scale: 0",
    "rotate: 30deg; opacity: 0.5",
    "overflow: auto; max-height: 40px",
    "position: absolute; z-index: 3",
    "display: grid",
    "transition: all 0.2s; padding: 9px; background: linear-gradient(red, blue)",
];

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit as u64) as usize
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }

    fn within(&mut self, reach: usize) -> f64 {
        self.below(reach * 8) as f64 / 4.0 - reach as f64
    }
}

fn subtree(ui: &Ui, top: WidgetId) -> Vec<WidgetId> {
    let (mut all, mut next) = (vec![top], 0);
    while let Some(&id) = all.get(next) {
        all.extend(ui.children(id));
        next += 1;
    }
    all
}

fn root(ui: &Ui) -> WidgetId {
    ui.root(ui.main_window()).unwrap()
}

fn act(app: &mut Harness, dice: &mut Dice) {
    let ui = app.ui();
    let on_page = subtree(ui, ui.part(root(ui), "page").unwrap());
    // Mostly the page, and sometimes the bars and popups.
    let target = match dice.below(5) {
        0 => dice.pick(&subtree(ui, root(ui))),
        _ => dice.pick(&on_page),
    };
    let near = ui.bounds(target).unwrap().center() + (dice.within(6), dice.within(6));
    let button =
        dice.pick(&[PointerButton::Primary, PointerButton::Primary, PointerButton::Secondary]);
    let modifiers =
        dice.pick(&[Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND]);
    match dice.below(100) {
        0..12 => app.move_to(near),
        12..24 => app.click_at(near),
        24..26 => {
            let to = ui.bounds(dice.pick(&on_page)).unwrap();
            app.drag(
                near,
                to.center()
                    + (dice.within(1) * to.width() / 2.0, dice.within(1) * to.height() / 2.0),
            );
        }
        26..29 => app.drag(near, near + (dice.within(200), dice.within(100))),
        29..32 => app.input(Input::PointerDown(button)),
        32..38 => app.input(Input::PointerUp(button)),
        38..43 => app.wheel((dice.within(60), dice.within(600))),
        43..64 => app.press(Shortcut::new(modifiers, dice.pick(&KEYS))),
        64..69 => app.type_text(dice.pick(&TEXTS)),
        69..71 => app.preedit(dice.pick(&TEXTS)),
        71..73 => app.commit(dice.pick(&TEXTS)),
        73..76 => app.input(dice.pick(&[
            Input::PointerLeft,
            Input::PointerCancelled,
            Input::Modifiers(modifiers),
            Input::Active(false),
            Input::Active(true),
            Input::Active(true),
        ])),
        76..91 => request(app, dice, target),
        91..95 => app.wait(Duration::from_millis(dice.pick(&[1, 16, 40, 700]))),
        95 => {
            let scale = dice.pick(&[1.0, 1.25, 2.0, 2.333]);
            let size =
                dice.pick(&[[1280, 800], [1280, 800], [900, 1500], [420, 700], [30, 9], [0, 0]]);
            app.resize(size.map(|side| (f64::from(side) * scale) as u32), scale);
        }
        _ if on_page.len() > 1 => {
            let target = dice.pick(&on_page[1..]);
            app.edit(|ui| match dice.below(6) {
                0 => ui.remove(target),
                1 => ui.set_state(target, State::Disabled, dice.below(2) == 0),
                2 => _ = ui.insert(target, dice.below(3), text_input().label("Added").autofocus()),
                _ => ui.merge_style(target, &Style::new().css(dice.pick(&STYLES))),
            });
        }
        _ => {}
    }
}

fn request(app: &mut Harness, dice: &mut Dice, fallback: WidgetId) {
    let controls = app.find_all(dice.pick(&CONTROLS));
    let target = if controls.is_empty() { fallback } else { dice.pick(&controls) };
    let number = dice.pick(&[0.0, 0.4, 33.0, -5.0, 1e300, f64::NAN]);
    let text = dice.pick(&TEXTS).into();
    use Request::*;
    let all = [
        Click,
        Focus,
        Focus,
        Increment,
        Decrement,
        Expand,
        Collapse,
        SetNumber(number),
        SetText(text),
    ];
    app.request(target, dice.pick(&all));
}

fn check_tree_and_focus(app: &mut Harness) {
    assert_eq!(app.host_mut().take_errors(), []);
    // A removed widget is counted for as long as it is moving out of view.
    if subtree(app.ui(), root(app.ui())).len() < app.ui().census().widgets {
        app.wait(Duration::from_secs(1));
    }
    let (ui, focus) = (app.ui(), app.focused());
    let all = subtree(ui, root(ui));
    assert_eq!(all.len(), ui.census().widgets, "each widget is in the tree once");
    assert!(focus.is_none_or(|id| ui.contains(id) && !ui.has_state(id, State::Disabled)));
    let around_focus: HashSet<_> = std::iter::successors(focus, |&id| ui.parent(id)).collect();
    for &id in &all {
        let has = |id, state| ui.has_state(id, state);
        assert_eq!(has(id, State::DropTarget), ui.attr(id, "drop").is_some());
        assert!(ui.layout_box(id).unwrap().is_finite());
        assert!(!has(id, State::Focus) || focus == Some(id));
        assert!(!has(id, State::FocusVisible) || has(id, State::Focus));
        assert!(!has(id, State::FocusWithin) || around_focus.contains(&id));
        for child in ui.children(id) {
            assert_eq!(ui.parent(child), Some(id));
            assert!(!has(child, State::Hover) || has(id, State::Hover));
            assert!(!has(id, State::Disabled) || has(child, State::Disabled));
        }
    }
}

/// The harness passes each update through AccessKit's checks. Together, the updates must also come
/// to what a screen reader that starts now is told.
fn check_accessibility(app: &mut Harness) {
    let heard = |app: &Harness| -> Vec<(WidgetId, Description)> {
        let all = CONTROLS.into_iter().chain([Role::Label]).flat_map(|role| app.find_all(role));
        all.map(|id| (id, app.describe(id))).collect()
    };
    app.run();
    let updated = heard(app);
    app.switch_to(app.ui().main_window());
    let fresh = heard(app);
    updated.iter().zip(&fresh).for_each(|(updated, fresh)| assert_eq!(updated, fresh));
    assert_eq!(updated.len(), fresh.len());
}

/// What is alive on a page that has no state, once all has come to rest.
fn census_at_rest(app: &mut Harness, gallery: Gallery) -> Census {
    // A dialog that awaits its answer keeps the signals of the page that showed it.
    while app.file_dialog().is_some() {
        app.choose_files([""; 0]);
    }
    app.input(Input::PointerCancelled);
    app.input(Input::PointerLeft);
    app.edit(|ui| gallery.page.set(ui, page("Shapes")));
    app.press(Key::Escape);
    // The search and the counters outlast a page.
    app.edit(|ui| gallery.shows_counters.set(ui, false));
    app.press(Shortcut::command('k'));
    (0..3).for_each(|_| app.press(Key::Escape));
    app.focused().into_iter().for_each(|search| app.edit(|ui| ui.blur(search)));
    app.wait(Duration::from_secs(10));
    assert!(!app.needs_frame());
    app.ui().census()
}

#[test]
fn the_monkey_breaks_nothing_and_leaves_nothing_behind() {
    let setting =
        |name, default: usize| std::env::var(name).map_or(default, |n| n.parse().expect(name));
    let (events, seed) = (setting("MONKEY_EVENTS", 2400), setting("MONKEY_SEED", 1));
    let (mut app, gallery) = open("Studio");
    let at_rest = census_at_rest(&mut app, gallery);
    let (mut dice, mut done) = (Dice(seed as u64), 0);
    while done < events {
        for visited in pages() {
            app.resize([1280, 800], 1.0);
            for step in 0..VISIT.min(events.div_ceil(pages().count())) {
                // It may have followed a link.
                app.edit(|ui| gallery.page.set(ui, visited));
                let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                    act(&mut app, &mut dice);
                    check_tree_and_focus(&mut app);
                    if step % 25 == 24 {
                        check_accessibility(&mut app);
                    }
                }));
                assert!(outcome.is_ok(), "event {done} of seed {seed}, on {}", visited.name);
                done += 1;
            }
        }
        assert_eq!(census_at_rest(&mut app, gallery), at_rest);
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        println!("{done} events {}", status.lines().find(|l| l.starts_with("VmRSS")).unwrap_or(""));
    }
}
