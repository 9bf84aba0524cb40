use super::field::{Log, glyph_count, items, mount, shift};
use cloisonne::display::Item;
use cloisonne::harness::Harness;
use cloisonne::prelude::*;
use cloisonne::{Input, PointerButton};
use cloisonne_core::driver::probe;

fn linked() -> (Harness, Handle<Label>, Log<String>) {
    let log = Log::default();
    let pushed = log.clone();
    let spans = [span("first").link("1"), span(" and then "), span("second").link("2")];
    let view = rich_label(spans).on_link(move |_, to| pushed.borrow_mut().push(to.into()));
    let (harness, label) = mount(view);
    (harness, label, log)
}

#[test]
fn a_label_of_automatic_width_never_wraps() {
    let sizes = (0..=240).map(|step| 12.0 + f64::from(step) * 0.05);
    let card =
        |size: f64| row().padding(3.3).child(label("Two words").font_size(size).padding(1.7));
    let page = column().align_items(Align::Start).margin_left(0.37);
    let (h, _) = &mut mount(page.children(sizes.map(|size| card(size).shrink(0.0))));
    for scale in [1.25, 2.333] {
        h.resize([2000, 30_000], scale);
        let whole = |item: &Item| matches!(item, Item::Glyphs(g) if g.run.glyphs.len() == 8);
        assert_eq!(items(h).iter().filter(|item| whole(item)).count(), 241);
    }
    assert!(h.find_all(Role::Label).iter().all(|&id| h.ui().bounds(id).unwrap().height() < 24.0));
}

#[test]
fn a_label_wraps_or_ends_in_an_ellipsis_in_a_narrow_row() {
    let height = |h: &Harness| h.ui().bounds(h.find_all(Role::Label)[0]).unwrap().height();
    let (h, _) = mount(row().width(70.0).child(label("one two three")));
    assert_eq!((height(&h), glyph_count(&h)), (40.0, 11));
    let (h, _) = mount(row().width(50.0).child(label("one two three").ellipsis()));
    assert_eq!((height(&h), glyph_count(&h)), (20.0, 4));
    assert_eq!(h.labels(Role::Label), ["one two three"]);
}

#[test]
fn a_change_of_one_label_shapes_and_paints_one() {
    let mut count = None;
    let h = &mut Harness::new(|ui| {
        let count = *count.insert(ui.signal(1));
        let others = (0..50).map(|n| label(n.to_string()));
        row().child(text(move |ui| count.get(ui).to_string())).children(others)
    });
    let before = probe::paragraphs_shaped(h.ui());
    h.edit(|ui| count.unwrap().set(ui, 2));
    assert_eq!((before, probe::paragraphs_shaped(h.ui()), h.stats().painted), (51, 52, 1));
    h.resize([700, 500], 1.5);
    assert_eq!(probe::paragraphs_shaped(h.ui()), 52);
}

#[test]
fn a_selectable_label_is_copied() {
    let (h, label) = &mut mount(label("one two three").selectable());
    let copy = |h: &mut Harness| {
        h.press(Shortcut::command('c'));
        h.edit(Ui::clipboard_text).unwrap()
    };
    let plain = items(h).len();
    h.drag((60.0, 10.0), (-10.0, 10.0));
    assert_eq!((copy(h).as_str(), items(h).len()), ("one two", plain + 1));
    h.click_at((45.0, 10.0));
    h.press_and_release(PointerButton::Primary);
    assert_eq!(copy(h), "two");
    h.press(Shortcut::command('a'));
    assert_eq!(copy(h), "one two three");
    h.edit(|ui| ui.update(*label, |w, cx| w.set_text(cx, "é")));
    assert_eq!(h.ui().widget(*label).unwrap().selected_text(), "");
}

#[test]
fn a_link_is_followed_by_a_click_on_it_alone() {
    let (h, label, followed) = &mut linked();
    let end = h.ui().bounds(*label).unwrap().x1 - 5.0;
    h.click_at((5.0, 10.0));
    h.click_at((60.0, 10.0));
    h.drag((5.0, 10.0), (end, 10.0));
    h.click_at((end, 10.0));
    assert_eq!(*followed.borrow(), ["1", "2"]);
}

#[test]
fn tab_visits_each_link_in_both_directions() {
    let (h, _, followed) = &mut linked();
    let field = h.edit(|ui| ui.append(ui.find("page").unwrap(), text_input()));
    for key in [Key::Tab.into(), Key::Tab.into(), Key::Tab.into(), shift(Key::Tab), shift(Key::Tab)]
    {
        h.press(key);
        h.press(Key::Enter);
        if h.focused() == Some(field.id()) {
            followed.borrow_mut().push("field".into());
        }
    }
    assert_eq!(*followed.borrow(), ["1", "2", "field", "2", "1"]);
}

#[test]
fn a_screen_reader_finds_and_follows_a_link() {
    let (h, label, followed) = &mut linked();
    let link = super::reader::node(h, *label).children().nth(1).unwrap();
    assert_eq!((link.role(), link.label().unwrap().as_str()), (accesskit::Role::Link, "second"));
    let target = link.locate().0;
    super::reader::ask(h, target, accesskit::Action::Click, None);
    assert_eq!(*followed.borrow(), ["2"]);
}

#[test]
fn a_bad_font_file_is_named_and_its_text_still_shows() {
    let (h, _) = &mut mount(label("word").font_family(&["Brand"]));
    for path in [concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"), "no/such/Brand.ttf"] {
        let error = h.edit(|ui| ui.add_font_file(path)).unwrap_err().to_string();
        assert!(error.contains(path), "{error}");
    }
    assert_eq!(glyph_count(h), 4);
}

#[test]
fn selecting_in_a_long_label_paints_and_describes_only_what_is_near() {
    let work = |lines: usize, scrolled: f64| {
        let log = label("a line of a log\n".repeat(lines)).selectable();
        let (h, page) = &mut mount(scroll_view(log).width(300).max_height(400));
        h.edit(|ui| ui.scroll_to(*page, (0.0, scrolled)));
        h.move_to((5.0, 5.0));
        h.input(Input::PointerDown(PointerButton::Primary));
        let window = h.ui().main_window();
        h.host_mut().input(window, Input::PointerMoved((60.0, 70.0).into()));
        h.host_mut().frame(window);
        let nodes = h.host_mut().access_update(window, false).unwrap().nodes.len();
        (items(h).len(), nodes)
    };
    for scrolled in [0.0, 9000.0] {
        let (painted, nodes) = work(1000, scrolled);
        assert!(painted < 120 && nodes < 4, "{painted} {nodes}");
        assert_eq!(work(5000, scrolled), (painted, nodes));
    }
}

#[test]
fn a_long_label_has_always_painted_the_lines_in_view() {
    let log = label("a line of a log\n".repeat(1000)).id("log");
    let (h, page) = &mut mount(scroll_view(log).width(300).max_height(600));
    let check = |h: &Harness, rows: std::ops::Range<i32>| {
        let row =
            |item| if let Item::Glyphs(g) = item { Some(g.origin[1] as i32 / 20) } else { None };
        let painted = Vec::from_iter(items(h).into_iter().filter_map(row));
        assert!(rows.clone().all(|row| painted.contains(&row)), "{rows:?} among {painted:?}");
    };
    for first in [20, 29, 31, 62, 500, 470, 969, 0] {
        h.edit(|ui| ui.scroll_to(*page, (0.0, f64::from(first) * 20.0)));
        check(h, first..first + 30);
    }
    let log = h.ui().find("log").unwrap();
    h.edit(|ui| ui.merge_style(log, &Style::new().css("translate: 0 -4000px")));
    check(h, 200..230);
}
