#[path = "../../examples/kanban.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod example;
use super::*;

/// The titles of the cards that a lane shows, from the top.
fn lane(app: &Harness, name: &str) -> Vec<String> {
    let lane = app.ui().bounds(app.find(Role::List, name)).unwrap();
    let cards = app.find_all(Role::ListItem).into_iter();
    cards
        .filter(|&card| lane.contains(app.ui().bounds(card).unwrap().center()))
        .map(|card| app.describe(card).label)
        .collect()
}

#[track_caller]
fn choose(app: &mut Harness, title: &str) {
    app.click(app.find(Role::Label, title));
}

#[track_caller]
fn assert_focus_on(app: &Harness, title: &str) {
    assert_eq!(app.focused(), Some(app.find(Role::ListItem, title)));
}

#[test]
fn the_pointer_moves_cards_within_and_between_lanes() {
    let mut app = start(example::kanban);
    let card = |app: &Harness, title| app.ui().bounds(app.find(Role::ListItem, title)).unwrap();

    let (first, second) = (card(&app, "Write the guide"), card(&app, "Fix the login"));
    app.drag(first.center(), first.center() + (10.0, 0.0));
    assert_eq!(lane(&app, "To do"), ["Write the guide", "Fix the login", "Draw an icon"]);

    let gap = first.center().midpoint(second.center());
    app.drag(card(&app, "Draw an icon").center(), gap);
    assert_eq!(lane(&app, "To do"), ["Write the guide", "Draw an icon", "Fix the login"]);

    let empty = app.ui().bounds(app.find(Role::List, "Done")).unwrap();
    app.drag(first.center(), empty.center());
    assert_eq!(lane(&app, "To do"), ["Draw an icon", "Fix the login"]);
    assert_eq!(lane(&app, "Done"), ["Write the guide"]);
}

#[test]
fn the_keyboard_moves_a_card_and_then_renames_it() {
    let mut app = start(example::kanban);
    choose(&mut app, "Fix the login");
    app.press(Shortcut::new(Modifiers::CONTROL, 'm'));
    app.press(Key::Right);
    app.press(Key::Enter);
    assert_eq!(lane(&app, "Doing"), ["Test the beta", "Fix the login"]);
    assert_focus_on(&app, "Fix the login");

    app.type_text("\t\nFix the logout\n");
    assert_eq!(lane(&app, "Doing"), ["Test the beta", "Fix the logout"]);
}

#[test]
fn undo_brings_a_deleted_card_back_with_its_details() {
    let mut app = start(example::kanban);
    assert!(!can_press(&app, "Delete card"));
    choose(&mut app, "Fix the login");
    app.press(Key::Tab);
    app.press(Key::Enter);
    app.type_text("gr");
    app.press(Key::Enter);
    app.press(Key::Tab);
    app.type_text("2027-01-05");
    app.press(Key::Enter);
    app.press(Key::Escape);

    press_button(&mut app, "Delete card");
    assert_eq!(lane(&app, "To do"), ["Write the guide", "Draw an icon"]);
    assert_focus_on(&app, "Draw an icon");

    press_button(&mut app, "Undo");
    assert_eq!(lane(&app, "To do"), ["Write the guide", "Fix the login", "Draw an icon"]);
    assert_shows(&app, "Grace, due 2027-01-05");
}

#[test]
fn a_new_card_from_the_palette_clears_the_filter() {
    let mut app = start(example::kanban);
    app.press(Shortcut::command('f'));
    app.type_text("LOGIN");
    assert_eq!(lane(&app, "To do"), ["Fix the login"]);
    assert_shows(&app, "Doing (0)");

    app.press(Shortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, 'p'));
    app.type_text("new");
    app.press(Key::Enter);
    assert_eq!(value_of(&app, "Filter"), "");
    assert_shows(&app, "To do (4)");
    assert_focus_on(&app, "Untitled");
}
