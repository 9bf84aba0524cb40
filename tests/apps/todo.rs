#[path = "../../examples/todo.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod example;

use super::*;

#[test]
fn it_opens_with_its_field_focused_and_enter_adds_an_item() {
    let app = &mut start(example::todo);
    assert_eq!(app.focused(), Some(app.find(Role::TextInput, "New item")));
    app.type_text("Milk\n  \n");
    assert_eq!(app.labels(Role::CheckBox), ["Milk"]);
    fill(app, "New item", " <b>Milk</b> \n");
    assert_eq!(app.labels(Role::CheckBox), ["Milk", "<b>Milk</b>"]);
    assert_eq!(value_of(app, "New item"), "");
    assert_shows(app, "2 left");
}

#[test]
fn items_are_ticked_filtered_and_removed_with_nothing_left_behind() {
    let app = &mut start(example::todo);
    let empty = app.ui().census();
    app.type_text("Milk\nEggs\nMilk\n");
    assert!(!can_press(app, "Clear done"));
    app.click(app.find(Role::CheckBox, "Milk"));
    for (filter, shown) in [("Done", "Milk"), ("Active", "Eggs Milk"), ("All", "Milk Eggs Milk")] {
        app.click(app.find(Role::RadioButton, filter));
        assert_eq!(app.labels(Role::CheckBox).join(" "), shown);
    }
    press_button(app, "Clear done");
    assert_eq!(app.labels(Role::CheckBox), ["Eggs", "Milk"]);
    press_button(app, "Delete Eggs");
    press_button(app, "Delete Milk");
    assert_shows(app, "Nothing here");
    app.click(app.find(Role::TextInput, "New item"));
    assert_eq!(app.ui().census(), empty);
}

#[test]
fn a_new_item_scrolls_into_view() {
    let app = &mut start(example::todo);
    app.type_text(&"a\n".repeat(20));
    app.type_text("Last\n");
    app.click(app.find(Role::CheckBox, "Last"));
    assert_shows(app, "20 left");
}
