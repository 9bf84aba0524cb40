//! What a screen reader finds in the page, and what it can do there.

use cloisonne::prelude::*;
use serde_json::json;

use super::super::pages;
use super::browser::CONTROL;
use super::twins::Twins;
use super::visitor::nodes;

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_reader_finds_the_controls_of_every_page_by_role_and_name() {
    let roles = [
        (Role::Button, "button"),
        (Role::CheckBox, "checkbox"),
        (Role::ComboBox, "combobox"),
        (Role::Heading, "heading"),
        (Role::MultilineTextInput, "textbox"),
        (Role::RadioButton, "radio"),
        (Role::Slider, "slider"),
        (Role::SpinButton, "spinbutton"),
        (Role::Switch, "switch"),
        (Role::TextInput, "textbox"),
        (Role::TreeItem, "treeitem"),
    ];
    let mut twins = Twins::read("Controls", "");
    let letters = |name: &str| name.replace(char::is_whitespace, "");
    for page in pages() {
        twins.activate("link", page.name);
        twins.app.edit(|ui| twins.gallery.page.set(ui, page));
        let wanted = roles.map(|(role, name)| (name, twins.app.labels(role)));
        twins.eventually(|browser| {
            let mut heard = nodes(browser);
            for (role, name) in
                wanted.iter().flat_map(|(role, all)| all.iter().map(move |own| (role, own)))
            {
                let is_it = |node: &serde_json::Value| {
                    node["role"] == *role
                        && node["name"].as_str().map(letters) == Some(letters(name))
                };
                match heard.iter().position(is_it) {
                    Some(index) => _ = heard.swap_remove(index),
                    None => return Some(format!("{} has no {role} {name:?}", page.name)),
                }
            }
            // Nothing is left of the page before, or of the sign that the gallery is loading.
            let extra = heard.iter().find(|node| node["role"] == "heading");
            extra.map(|node| format!("{} also has {node}", page.name))
        });
    }
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_reader_works_the_controls_and_only_what_changed_is_written() {
    let mut twins = Twins::read("Controls", "");
    twins.resize([1280, 1500], 2.0);
    // The switch is in the same place at both sizes, so it cannot show that the resize is over.
    twins.expect_true("document.querySelector('canvas').height == 3000");
    let drawn = twins.app.ui().bounds(twins.app.find(Role::Switch, "Notifications")).unwrap();
    let start = std::time::Instant::now();
    while (twins.place_of("switch", "Notifications").center() - drawn.center()).hypot() > 1.0 {
        assert!(start.elapsed() < super::browser::PATIENCE, "the switch is not at {drawn:?}");
    }
    assert!((twins.place_of("switch", "Notifications").width() - drawn.width()).abs() < 1.0);

    twins.expect_node(json!({ "role": "checkbox", "name": "Show a preview", "checked": "false" }));
    twins.browser.evaluate(
        "window.changes = [];
        new MutationObserver((all) => changes.push(...all.map((own) => own.attributeName ?? own.type)))
            .observe(document.querySelector('canvas + div'), { subtree: true, attributes: true, childList: true, characterData: true })",
    );
    twins.activate("checkbox", "Show a preview");
    twins.expect_node(json!({ "role": "checkbox", "name": "Show a preview", "checked": "true" }));
    let changes = twins.browser.evaluate("changes");
    let changes = changes.as_array().unwrap();
    assert!(changes.len() <= 3 && changes.contains(&json!("aria-checked")), "{changes:?}");

    twins.activate("button", "Pressed 0");
    twins.node("button", "Pressed 1");
    twins.activate("switch", "Notifications");
    twins.expect_node(json!({ "role": "checkbox", "name": "Play a sound", "disabled": true }));
    twins.activate("checkbox", "Play a sound");
    twins.activate("tab", "Silver");
    twins.expect_node(json!({ "role": "radio", "name": "Silver", "checked": "true" }));
    twins.expect_node(json!({ "role": "checkbox", "name": "Play a sound", "checked": "true" }));

    twins.activate("combobox", "Metal");
    twins.expect_node(json!({ "role": "option", "name": "Silver", "selected": true }));
    twins.activate("option", "Copper");
    twins.expect_node(json!({ "role": "combobox", "value": "Copper", "expanded": false }));

    twins.focus("slider", "Kiln");
    twins.browser.press("ArrowRight", 0);
    twins.expect_node(json!({ "role": "spinbutton", "name": "Kiln", "value": 630 }));
    twins.tab(0);
    twins.expect_focus("spinbutton", "Kiln");
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_reader_follows_a_table_a_dialog_a_message_and_the_order_of_a_line() {
    let mut twins = Twins::read("Containers", "");
    twins.focus("row", "2 94°");
    twins.browser.press("End", 0);
    twins.expect_node(json!({ "role": "row", "name": "1000000 *", "focused": true }));
    twins.expect_true(
        "(() => {
            const row = document.activeElement, grid = row.closest('[role=grid]');
            const [around, own] = [grid, row].map((each) => each.getBoundingClientRect());
            return grid.ariaRowCount == 1000001 && row.ariaRowIndex == 1000001 && row.ariaSelected == 'true'
                && own.top >= around.top && own.top < around.bottom && grid.querySelectorAll('[role=row]').length < 40;
        })()",
    );

    twins.activate("link", "Inline");
    twins.node("button", "Fire again");
    let names =
        Vec::from_iter(nodes(&mut twins.browser).iter().map(|node| node["name"].to_string()));
    let place = |words| names.iter().position(|name| name.contains(words)).unwrap();
    assert!(place("This vase") < place("Fire again"), "{names:?}");

    twins.activate("link", "Overlays");
    twins.activate("button", "Rename…");
    twins.expect_node(json!({ "role": "dialog", "modal": true }));
    for _ in 0..4 {
        twins.tab(0);
        twins.expect_true("!!document.activeElement.closest('[aria-modal]')");
    }
    twins.browser.press("Escape", 0);
    twins.expect_true("!document.querySelector('[aria-modal]')");

    twins.activate("link", "Dragging");
    twins.focus("group", "Plum");
    twins.browser.press("m", CONTROL);
    twins.expect_true(
        "document.querySelector('canvas + div > [aria-live=polite]').textContent != ''",
    );
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn text_stays_text_and_a_password_is_never_in_the_page() {
    let mut twins = Twins::read("Text", "");
    twins.focus("button", "Copy the code of Gradient text");
    twins.tab(0);
    twins.expect_focus("link", "polished");
    twins.activate("link", "polished");
    twins.expect_true("!document.body.textContent.includes('No link followed yet')");
    twins.focus("textbox", "Password");
    twins.browser.press("End", 0);
    twins.browser.press("q", 0);
    twins.insert("zx");
    twins.expect_true("document.activeElement.type == 'password' && document.activeElement.value == '•'.repeat(11)");
    let all = "document.documentElement.outerHTML + [...document.querySelectorAll('input, textarea')].map((own) => own.value)";
    let page = format!("{}{}", twins.browser.evaluate(all), json!(nodes(&mut twins.browser)));
    assert!(page.contains("enamel.example") && !page.contains("vitreous") && !page.contains("qzx"));

    let markup = "<img src=x><b id=\"bold\">&amp;";
    twins.focus("textbox", "Name");
    twins.insert(markup);
    twins.expect_value("Name", markup);
    twins.browser.evaluate(&format!("location.hash = {}", json!(markup)));
    twins.expect_true(&format!("document.body.textContent.includes({})", json!(markup)));
    twins.expect_true("!document.querySelector('img, b')");
}
