use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use cloisonne::kurbo::{Rect, Vec2};
use cloisonne_core::driver::probe;

use cloisonne::display::Item;
use cloisonne::harness::Harness;
use cloisonne::host::{Clipboard, FontSource, Host};
use cloisonne::prelude::*;
use cloisonne::style::{Direction, LineHeight};
use cloisonne::text::Edit;
use cloisonne::{Blurred, Event, Input, PointerButton, Widget};

pub(super) type Log<T> = Rc<RefCell<Vec<T>>>;

/// Takes the theme out of a widget's geometry: lines are 20 high, from its top left.
pub(super) fn bare<W: Widget>(view: View<W>) -> View<W> {
    let view = view.padding(0.0).border_width(0.0).min_height(0.0).height(Length::AUTO);
    view.radius(0.0).font_size(16.0).line_height(LineHeight::Px(20.0))
}

pub(super) fn mount<W: Widget>(view: View<W>) -> (Harness, Handle<W>) {
    mount_in(Harness::new(|_| column().align_items(Align::Start).id("page")), view)
}

pub(super) fn mount_in<W: Widget>(mut harness: Harness, view: View<W>) -> (Harness, Handle<W>) {
    let handle = harness.edit(|ui| ui.append(ui.find("page").unwrap(), bare(view)));
    (harness, handle)
}

pub(super) fn items(harness: &Harness) -> Vec<Item> {
    harness.display_list().draws().iter().flat_map(|draw| draw.items.iter().cloned()).collect()
}

pub(super) fn glyph_count(harness: &Harness) -> usize {
    let count = |item| if let Item::Glyphs(glyphs) = item { glyphs.run.glyphs.len() } else { 0 };
    items(harness).into_iter().map(count).sum()
}

pub(super) fn shift(key: Key) -> Shortcut {
    Shortcut::new(Modifiers::SHIFT, key)
}

pub(super) fn text_of(harness: &Harness, field: Handle<TextInput>) -> String {
    harness.ui().widget(field).unwrap().text()
}

fn ime_area(harness: &Harness) -> Option<Rect> {
    harness.window_state().unwrap().ime_area
}

fn submitting(view: View<TextInput>) -> (View<TextInput>, Log<String>) {
    let log = Log::default();
    let pushed = log.clone();
    (view.autofocus().on_submit(move |_, text| pushed.borrow_mut().push(text.into())), log)
}

#[test]
fn a_composition_leaves_the_text_alone_and_its_enter_does_not_submit() {
    let (view, submitted) = submitting(text_input().initial_text("abc"));
    let (h, field) = &mut mount(view);
    h.preedit("ni");
    assert_eq!(glyph_count(h), 5);
    h.press(Key::Backspace);
    h.preedit("n");
    assert_eq!((text_of(h, *field).as_str(), glyph_count(h)), ("abc", 4));
    h.press(Key::Enter);
    h.commit("你");
    assert!(submitted.borrow().is_empty());
    h.press(Key::Enter);
    assert_eq!(*submitted.borrow(), ["abc你"]);
}

#[test]
fn a_composition_does_not_follow_the_focus() {
    let (h, first) = mount(text_input().autofocus());
    let (h, second) = &mut mount_in(h, text_input().initial_text("x"));
    h.preedit("ni");
    h.click(*second);
    assert_eq!((text_of(h, first), text_of(h, *second)), ("ni".into(), "x".into()));
    assert_eq!(glyph_count(h), 3);
    let (caret, bounds) = (ime_area(h).unwrap(), h.ui().bounds(*second).unwrap());
    assert!(bounds.contains(caret.center()) && caret.x0 > 5.0, "{caret:?}");
}

#[test]
fn tab_skips_a_disabled_field_and_selects_the_text_of_the_next() {
    let (h, first) = mount(text_input().autofocus());
    let (h, _) = mount_in(h, text_input().disabled(|_| true));
    let (h, last) = &mut mount_in(h, text_input().initial_text("old"));
    h.press(Key::Tab);
    h.type_text("new");
    assert_eq!(text_of(h, *last), "new");
    h.press(shift(Key::Tab));
    assert_eq!(h.focused(), Some(first.id()));
}

#[test]
fn a_field_that_is_hidden_or_removed_takes_no_more_text() {
    for remove in [false, true] {
        let (losses, blurs, edits) = (Log::default(), Log::default(), Log::default());
        let (lost, blurred, edited) = (losses.clone(), blurs.clone(), edits.clone());
        let field = (text_input().autofocus())
            .on_event(move |_, event| {
                lost.borrow_mut().extend((*event == Event::FocusLost).then_some(()))
            })
            .on(move |_, Blurred| blurred.borrow_mut().push(()))
            .on(move |_, edit: &Edit| edited.borrow_mut().push(edit.clone()));
        let (h, parent) = mount(row().child(field));
        let (h, other) = &mut mount_in(h, text_input());
        h.edit(|ui| match remove {
            true => ui.remove(parent),
            false => ui.set_style(parent, Style::default().display(Display::None)),
        });
        h.type_text("a");
        assert_eq!(losses.borrow().len(), 1);
        // The handlers of a removed widget end with it.
        assert!(edits.borrow().is_empty() && (remove || blurs.borrow().len() == 1));
        assert_eq!((h.focused(), ime_area(h)), (None, None));
        h.press(Key::Tab);
        assert_eq!(h.focused(), Some(other.id()));
    }
}

#[test]
fn the_caret_costs_one_frame_a_blink_and_none_after_blur() {
    let (h, field) = &mut mount(text_input().autofocus());
    h.wait(Duration::from_millis(530 * 2));
    let (frames, shown) = (h.frames(), items(h).len());
    h.wait(Duration::from_millis(530 * 5));
    assert_eq!((h.frames() - frames, items(h).len()), (5, shown - 1));
    assert_eq!((h.stats().painted, h.stats().laid_out), (1, 0));

    h.edit(|ui| ui.blur(*field));
    h.wait(Duration::from_secs(1));
    let frames = h.frames();
    h.wait(Duration::from_secs(10));
    assert_eq!((h.frames(), h.host_mut().next_wake()), (frames, None));
}

#[test]
fn one_press_deletes_one_grapheme_whatever_the_fonts() {
    for fonts in [FontSource::BuiltIn, FontSource::System] {
        let host = Host::new(fonts, WindowOptions::new("Test"), |_| column().id("page"));
        let (h, area) = &mut mount_in(Harness::with_host(host), text_area().autofocus());
        for grapheme in ["👨‍👩‍👧‍👦", "🇯🇵", "👍🏽", "\r\n", "e\u{301}", "1️⃣", "한"]
        {
            for (arrows, key) in [(1, Key::Backspace), (2, Key::Delete)] {
                h.edit(|ui| ui.update(*area, |w, cx| w.set_text(cx, format!("🇫🇷{grapheme}b"))));
                (0..arrows).for_each(|_| h.press(Key::Left));
                h.press(key);
                assert_eq!(text_of(h, *area), "🇫🇷b", "{key:?} beside {grapheme:?}");
            }
        }
    }
}

#[test]
fn undo_after_code_sets_the_text_keeps_the_caret_whole() {
    let (h, field) = &mut mount(text_input().autofocus());
    h.type_text("hello world");
    h.edit(|ui| ui.update(*field, |w, cx| w.set_text(cx, "é")));
    h.press(Shortcut::command('z'));
    h.type_text("x");
    assert_eq!(text_of(h, *field), "éx");
    h.press(Shortcut::command('z'));
    assert_eq!(text_of(h, *field), "é");
    h.press(Shortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, 'z'));
    assert_eq!(text_of(h, *field), "éx");
}

#[test]
fn a_signal_and_a_field_follow_each_other() {
    let mut h = Harness::new(|_| column().id("page"));
    let name = h.edit(|ui| ui.signal(String::from("ac")));
    let (h, field) = &mut mount_in(h, text_input().value(name).autofocus());
    h.press(Key::Left);
    h.type_text("bb");
    assert_eq!(name.get(h.ui()), "abbc");
    h.press(Shortcut::command('z'));
    assert_eq!(name.get(h.ui()), "ac");
    h.edit(|ui| name.set(ui, "new".into()));
    assert_eq!(text_of(h, *field), "new");
}

#[test]
fn the_clipboard_takes_and_gives_text() {
    let (h, field) = &mut mount(text_input().initial_text("one two"));
    h.click_at((5.0, 10.0));
    h.press_and_release(PointerButton::Primary);
    h.press(Shortcut::command('x'));
    h.press(Key::End);
    h.press(Shortcut::command('v'));
    assert_eq!(text_of(h, *field), " twoone");
    h.edit(|ui| ui.set_clipboard_text("a\r\nb"));
    h.drag((100.0, 10.0), (-50.0, 10.0));
    h.press(Shortcut::command('v'));
    assert_eq!(text_of(h, *field), "a b");
}

#[test]
fn a_password_is_kept_from_the_clipboard_the_input_method_and_screen_readers() {
    let (h, field) = &mut mount(text_input().password().autofocus());
    h.type_text("secret");
    h.preedit("x");
    ['a', 'c', 'x'].into_iter().for_each(|key| h.press(Shortcut::command(key)));
    assert_eq!((h.edit(Ui::clipboard_text), ime_area(h)), (None, None));
    assert_eq!(text_of(h, *field), "secret");
    assert_eq!(h.describe(*field).value.unwrap(), "••••••");
    let window = h.ui().main_window();
    assert!(!format!("{:?}", h.host_mut().access_update(window, true)).contains("secret"));
}

#[test]
fn nothing_that_was_erased_from_a_password_comes_back() {
    let (h, field) = &mut mount(text_input().autofocus());
    let erase_and_mask = |h: &mut Harness, masked| {
        h.type_text("open sesame");
        h.press(Shortcut::command('a'));
        h.press(Key::Delete);
        h.edit(|ui| ui.update(*field, |field, cx| field.set_password(cx, masked)));
    };
    // It is erased while it shows, while it is hidden, and just before it shows again.
    for masked in [true, true, false] {
        erase_and_mask(h, masked);
        h.press(Shortcut::command('z'));
        h.edit(|ui| ui.update(*field, TextInput::undo));
        assert_eq!(text_of(h, *field), "");
    }
}

#[test]
fn a_read_only_field_is_copied_but_not_changed() {
    let (h, field) = &mut mount(text_area().initial_text("kept").read_only().autofocus());
    ['a', 'c', 'x', 'v', 'z'].into_iter().for_each(|key| h.press(Shortcut::command(key)));
    h.type_text("a\n");
    h.press(Key::Backspace);
    h.commit("b");
    assert_eq!(text_of(h, *field), "kept");
    assert_eq!(h.edit(Ui::clipboard_text).unwrap(), "kept");
}

#[test]
fn a_placeholder_shows_only_while_there_is_no_text() {
    let (h, _) = &mut mount(text_input().placeholder("Name").autofocus());
    assert_eq!(glyph_count(h), 4);
    h.type_text("a");
    assert_eq!(glyph_count(h), 1);
}

#[test]
fn a_field_scrolls_to_its_caret() {
    for direction in [Direction::Ltr, Direction::Rtl] {
        let (h, field) = &mut mount(text_input().width(60.0).direction(direction).autofocus());
        let bounds = h.ui().bounds(*field).unwrap().inflate(0.01, 0.01);
        for key in [Key::Char('w'); 20].into_iter().chain([Key::Home, Key::End, Key::Backspace]) {
            h.press(key);
            assert!(bounds.contains_rect(ime_area(h).unwrap()), "{direction:?} {key:?}");
        }
    }
}

#[test]
fn dragging_past_the_edge_scrolls_until_the_end() {
    let (h, area) = &mut mount(text_area().initial_text(&"line\n".repeat(30)));
    h.move_to((0.0, 5.0));
    h.input(Input::PointerDown(PointerButton::Primary));
    h.move_to((5.0, 100.0));
    h.wait(Duration::from_secs(2));
    assert_eq!(h.ui().widget(*area).unwrap().selection(), 0..150);
    assert_eq!(h.ui().scroll_offset(*area), Vec2::new(0.0, 27.0 * 20.0));
    assert!(!h.needs_frame());
}

#[test]
fn a_text_area_grows_within_its_rows_and_shift_enter_adds_a_line() {
    let (view, submitted) = submitting(text_area().rows(1..=3));
    let (h, area) = &mut mount(view);
    let mut heights = Vec::new();
    for _ in 0..4 {
        heights.push(h.ui().bounds(*area).unwrap().height());
        h.press(shift(Key::Enter));
    }
    assert_eq!(heights, [20.0, 40.0, 60.0, 60.0]);
    assert_eq!(h.ui().scroll_offset(*area).y, 40.0);
    h.press(Key::Enter);
    assert_eq!(*submitted.borrow(), ["\n\n\n\n"]);
}

#[test]
fn half_typed_text_comes_through_a_change_of_scale_or_size() {
    let start = |scale: f64| {
        let (mut h, area) = mount(text_area().width(Length::percent(20.0)).autofocus());
        h.resize([800, 600], scale);
        h.type_text("one two three four five six");
        (h, area)
    };
    let (h, _) = &mut start(1.5);
    h.resize([0, 0], 1.5);
    h.resize([800, 600], 1.0);
    let runs = |h: &Harness| {
        let run = |item| {
            if let Item::Glyphs(g) = item { Some((g.origin, g.run.glyphs.clone())) } else { None }
        };
        items(h).into_iter().filter_map(run).collect::<Vec<_>>()
    };
    assert_eq!(runs(h), runs(&start(1.0).0));
}

#[test]
fn a_keystroke_does_the_same_work_in_a_long_text_as_in_a_short_one() {
    let work = |lines: usize, typed: &str| {
        let text = "The quick brown fox jumps over the lazy dog again\n".repeat(lines);
        let (h, area) = &mut mount(text_area().initial_text(&text).autofocus());
        assert_eq!(h.ui().scroll_offset(*area), Vec2::ZERO);
        h.edit(|ui| ui.update(*area, |w, cx| w.select(cx, 5000..5000)));
        assert!(probe::paragraphs_shaped(h.ui()) < 40);
        let (window, before) = (h.ui().main_window(), probe::paragraphs_shaped(h.ui()));
        let host = h.host_mut();
        host.input(window, Input::Commit(typed.into()));
        host.frame(window);
        let nodes = host.access_update(window, false).unwrap().nodes.len();
        (probe::paragraphs_shaped(h.ui()) - before, h.stats().laid_out, glyph_count(h), nodes)
    };
    let (shaped, laid_out, glyphs, nodes) = work(200, "i");
    assert!((shaped, laid_out) == (1, 0) && glyphs < 200 && nodes < 10, "{glyphs} {nodes}");
    assert_eq!(work(20_000, "i"), (shaped, laid_out, glyphs, nodes));
    let (short, long) = (work(200, "\n"), work(20_000, "\n"));
    assert!(long.0 == short.0 && long.3 <= short.3, "{short:?} {long:?}");
}

#[test]
fn words_are_found_in_scripts_that_have_no_spaces() {
    for (text, first) in [
        ("北京天气很好", "北京"),
        ("สวัสดีครับ", "สวัสดี"),
        ("ありがとう", "ありがとう"),
        ("東京に行く ok", "東京"),
    ] {
        let (h, field) = &mut mount(text_input().initial_text(text));
        let selected = |h: &Harness| &text[h.ui().widget(*field).unwrap().selection()];
        (0..2).for_each(|_| h.click_at((3.0, 10.0)));
        assert_eq!(selected(h), first);
        h.press(Key::Home);
        let by_word = if cfg!(target_os = "macos") { Modifiers::ALT } else { Modifiers::CONTROL };
        h.press(Shortcut::new(by_word | Modifiers::SHIFT, Key::Right));
        assert_eq!(selected(h), first);
    }
}

/// A clipboard with a primary selection.
#[derive(Default)]
struct Selections([Option<String>; 2]);

impl Clipboard for Selections {
    fn text(&mut self) -> Option<String> {
        self.0[0].clone()
    }

    fn set_text(&mut self, text: &str) {
        self.0[0] = Some(text.into());
    }

    fn primary_text(&mut self) -> Option<String> {
        self.0[1].clone()
    }

    fn set_primary_text(&mut self, text: &str) {
        self.0[1] = Some(text.into());
    }
}

#[test]
fn a_middle_click_pastes_what_the_user_last_selected() {
    let (h, field) = mount(text_input().initial_text("one two"));
    let (h, _) = mount_in(h, label("said").selectable());
    let (h, _) = &mut mount_in(h, text_input().password().initial_text("secret"));
    h.host_mut().set_clipboard(Selections::default());
    for (y, text) in [(10.0, "one twoone"), (30.0, "one twoonesaid"), (50.0, "one twoonesaidsaid")]
    {
        (0..2).for_each(|_| h.click_at((5.0, y)));
        h.move_to((200.0, 10.0));
        h.press_and_release(PointerButton::Middle);
        assert_eq!((text_of(h, field).as_str(), h.focused()), (text, Some(field.id())));
    }
    h.press(shift(Key::Left));
    assert_eq!(
        h.edit(|ui| (ui.primary_selection(), ui.clipboard_text())),
        (Some("d".into()), None)
    );
}

#[test]
fn the_caret_rests_until_the_next_key() {
    let mut app = Harness::new(|_| text_input().autofocus());
    (0..30).for_each(|_| app.wait(std::time::Duration::from_millis(530)));
    assert_eq!(app.ui().census().timers, 0);
    app.type_text("a");
    assert!(app.ui().census().timers > 0);
}
