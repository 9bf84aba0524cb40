//! The keyboards of a page: Tab among its other controls, a Mac's keys, and a phone's keyboard.

use serde_json::json;

use super::browser::{CONTROL, PATIENCE};
use super::twins::Twins;
use super::visitor::{ALT, META, SHIFT};

const ON_A_MAC: &str = "Object.defineProperty(Navigator.prototype, 'userAgent', {
    get: () => 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)' })";

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn tab_leaves_the_app_at_either_end_and_comes_back() {
    let mut twins = Twins::read("Files", "");
    twins.browser.evaluate(
        "const button = (textContent) => Object.assign(document.createElement('button'), { textContent });
        document.body.prepend(button('Before'));
        document.body.append(button('After'))",
    );
    let (first, last) =
        (("textbox", "Search"), ("button", "Copy the code of A draft that is kept"));
    twins.focus("button", "Before");
    for (held, (role, name)) in [(0, first), (SHIFT, ("button", "Before")), (0, first)] {
        twins.tab(held);
        twins.expect_focus(role, name);
    }
    twins.focus(last.0, last.1);
    for (held, (role, name)) in [(0, ("button", "After")), (SHIFT, last), (0, ("button", "After"))]
    {
        twins.tab(held);
        twins.expect_focus(role, name);
    }
    // The app does not take the focus back when it changes.
    twins.visit("#shapes");
    twins.expect_page("Shapes");
    twins.expect_focus("button", "After");
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_mac_has_its_own_keys_and_types_with_option() {
    let mut twins = Twins::read("Text", ON_A_MAC);
    twins.focus("textbox", "Name");
    twins.insert("one two");
    twins.key("ArrowLeft", "ArrowLeft", ALT, json!({}));
    twins.key("@", "KeyL", ALT, json!({ "text": "@" }));
    twins.key("a", "KeyA", CONTROL, json!({}));
    twins.key("[", "Digit5", ALT, json!({ "text": "[" }));
    twins.key("ArrowRight", "ArrowRight", META, json!({}));
    twins.browser.evaluate("navigator.clipboard.writeText('!')");
    twins.browser.press("Shift", 0);
    twins.key("v", "KeyV", META, json!({ "commands": ["paste"] }));
    twins.expect_value("Name", "[one @two!");

    twins.focus("textbox", "Password");
    twins.key("a", "KeyA", META, json!({}));
    twins.key("@", "KeyL", ALT, json!({ "text": "@" }));
    twins.key("[", "Digit5", ALT, json!({ "text": "[" }));
    twins.expect_value("Password", "••");

    twins.key("k", "KeyK", META, json!({}));
    twins.expect_focus("textbox", "Search");
    twins.key("ContextMenu", "ContextMenu", 0, json!({}));
    twins.node("menuitem", "Paste*");
    twins.expect_true("document.querySelector('[role=menu]').textContent.includes('Cmd+V')");
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_modifier_that_went_down_in_another_tab_counts_and_alt_types_nothing_on_a_pc() {
    let mut twins = Twins::read("Text", "");
    twins.focus("textbox", "Name");
    twins.browser.evaluate("navigator.clipboard.writeText('pasted')");
    twins.key("v", "KeyV", CONTROL, json!({ "windowsVirtualKeyCode": 86 }));
    twins.key("l", "KeyL", ALT, json!({}));
    twins.browser.press("x", 0);
    twins.expect_value("Name", "pastedx");
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_phones_keyboard_edits_the_text_that_is_there() {
    let mut twins = Twins::read("Text", "");
    // The app's own text is what it copies.
    let expect = |twins: &mut Twins, text: &str| {
        twins.expect_value("Notes", text);
        ["a", "c", "End"].into_iter().for_each(|key| twins.browser.press(key, CONTROL));
        twins.expect_clipboard(text);
    };
    twins.focus("textbox", "Notes");
    twins.insert("teh 🏺\nkiln e\u{301}");
    twins.browser.evaluate("document.execCommand('delete')");
    expect(&mut twins, "teh 🏺\nkiln e");

    // It takes up a word to correct it.
    let word = json!({ "text": "the", "selectionStart": 3, "selectionEnd": 3, "replacementStart": 0, "replacementEnd": 3 });
    twins.browser.call("Input.imeSetComposition", word);
    twins.insert("The");
    expect(&mut twins, "The 🏺\nkiln e");

    twins.browser.evaluate(
        "new Promise((done) => {
        document.addEventListener('selectionchange', () => setTimeout(done));
        document.activeElement.setSelectionRange(7, 11, 'backward');
    })",
    );
    twins.browser.press("x", 0);
    expect(&mut twins, "The 🏺\nx e");

    // Voice control sets the value of a field that has no focus.
    twins.on_node(
        "textbox",
        "Email",
        "[this.value = 'a@b', this.dispatchEvent(new Event('input', { bubbles: true }))]",
    );
    twins.expect_node(
        json!({ "role": "textbox", "name": "Email", "value": "a@b", "invalid": "false" }),
    );

    // Only the lines near the caret are in the page.
    twins.insert(&"\nline".repeat(600));
    twins.browser.press("z", 0);
    twins.expect_true(
        "(({ value }) => value.endsWith('linez') && value.length < 1500)(document.activeElement)",
    );
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_tapped_password_asks_for_a_keyboard_and_stays_above_it() {
    let mut twins = Twins::read("Text", "");
    let wait_for = |twins: &mut Twins, bottom: std::ops::Range<f64>| {
        let start = std::time::Instant::now();
        while !bottom.contains(&twins.place_of("textbox", "Password").y1) {
            assert!(start.elapsed() < PATIENCE, "the field does not end within {bottom:?}");
        }
    };
    twins.browser.resize([390, 700], 1.0);
    twins.node("button", "Pages");
    twins.focus("textbox", "Notes");
    wait_for(&mut twins, 450.0..700.0);
    let field = twins.place_of("textbox", "Password").center();
    // The page's clock stands still meanwhile, or a busy machine would make this a long press.
    twins.browser.evaluate("performance.now = ((now) => () => now)(performance.now())");
    twins.browser.touch("Start", Some(field));
    twins.browser.touch("End", None);
    twins.browser.evaluate("delete performance.now");
    twins.expect_true(
        "document.activeElement.matches('input[type=password]:read-write:not([inputmode])')",
    );

    // Some phones lay the keyboard over the page.
    let cover = |twins: &mut Twins, height| {
        twins.browser.evaluate(&format!(
            "Object.defineProperty(visualViewport, 'height', {{ value: {height}, configurable: true }});
            visualViewport.dispatchEvent(new Event('resize'))"
        ));
        twins.expect_true(&format!("document.querySelector('canvas').clientHeight == {height}"));
    };
    cover(&mut twins, 400);
    wait_for(&mut twins, 100.0..400.0);
    cover(&mut twins, 700);
    // Others make the page shorter.
    twins.browser.resize([390, 260], 1.0);
    wait_for(&mut twins, 60.0..260.0);
    twins.expect_focus("textbox", "Password");
}
