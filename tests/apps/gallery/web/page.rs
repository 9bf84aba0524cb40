//! What an app has of the page around it: its URL and title, leaving it, its storage, and files.

use std::path::Path;

use serde_json::json;

use super::twins::Twins;

/// Keeps each file input that is shown, for a test to answer.
const KEEP_PICKERS: &str = "const show = HTMLInputElement.prototype.showPicker;
    HTMLInputElement.prototype.showPicker = function () { show.call(this); window.picker = this }";

fn expect_status(twins: &mut Twins, words: &str) {
    twins.node("StaticText", words);
}

fn open_file(twins: &mut Twins, file: Option<&Path>) {
    twins.browser.evaluate("delete window.picker");
    twins.activate("button", "Open…");
    twins.expect_true("window.picker?.accept == '.txt,.md' && !picker.multiple");
    let Some(file) = file else {
        twins.browser.evaluate("picker.dispatchEvent(new Event('cancel'))");
        return;
    };
    let input = twins.browser.call("Runtime.evaluate", json!({ "expression": "picker" }));
    let files = json!({ "objectId": input["result"]["objectId"], "files": [file] });
    twins.browser.call("DOM.setFileInputFiles", files);
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn files_are_opened_dropped_and_saved_within_a_limit() {
    let mut twins = Twins::read("Files", KEEP_PICKERS);
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    twins.browser.call("Page.setInterceptFileChooserDialog", json!({ "enabled": true }));
    open_file(&mut twins, Some(&write("a 100%.txt", "窯 one")));
    expect_status(&mut twins, "Opened a 100%.txt");
    open_file(&mut twins, Some(&write("long.txt", &"x".repeat(100_001))));
    expect_status(&mut twins, "cannot read long.txt: it is longer than the limit of 100000 bytes");
    open_file(&mut twins, None);
    expect_status(&mut twins, "No file");
    twins.expect_value("Note", "窯 one");

    let drop_on = |twins: &mut Twins, field, file: &Path| {
        let at = twins.place_of("textbox", field).center();
        for kind in ["dragEnter", "dragOver", "drop"] {
            let data = json!({ "items": [], "files": [file], "dragOperationsMask": 1 });
            let event = json!({ "type": kind, "x": at.x, "y": at.y, "data": data });
            twins.browser.call("Input.dispatchDragEvent", event);
        }
    };
    drop_on(&mut twins, "Note", folder.path());
    expect_status(&mut twins, "cannot read *");
    drop_on(&mut twins, "Note", &write("b.md", "two"));
    twins.expect_value("Note", "two");
    drop_on(&mut twins, "Draft", &write("elsewhere.txt", "three"));

    let downloads = json!({ "behavior": "allow", "downloadPath": folder.path() });
    twins.browser.call("Page.setDownloadBehavior", downloads);
    twins.focus("textbox", "Note");
    twins.browser.press("End", 0);
    twins.insert(" é");
    twins.activate("button", "Save…");
    expect_status(&mut twins, "Saved");
    twins.eventually(|_| {
        let saved = std::fs::read_to_string(folder.path().join("note.txt"));
        (saved.as_deref().ok() != Some("two é")).then(|| format!("the download is {saved:?}"))
    });
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_veto_holds_the_tab_and_a_stored_text_outlasts_a_reload() {
    let mut twins = Twins::read("Files", "");
    // A real prompt would stop the page, and with it the calls of this test.
    let may_leave = "dispatchEvent(new Event('beforeunload', { cancelable: true }))";
    assert_eq!(twins.browser.evaluate(may_leave), true);
    twins.focus("textbox", "Note");
    twins.browser.press("x", 0);
    assert_eq!(twins.browser.evaluate(may_leave), false);
    expect_status(&mut twins, "Not saved*");
    twins.browser.press("Backspace", 0);
    assert_eq!(twins.browser.evaluate(may_leave), true);

    twins.focus("textbox", "Draft");
    twins.insert("Fire at noon");
    twins.activate("button", "Keep");
    expect_status(&mut twins, "Kept");
    twins.visit("?again#files");
    twins.expect_value("Draft", "Fire at noon");

    twins
        .browser
        .evaluate("Storage.prototype.setItem = () => { throw new DOMException('it is full') }");
    twins.activate("button", "Keep");
    expect_status(&mut twins, "cannot store \"draft\": Error: it is full");
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn the_app_pushes_and_follows_the_url_and_sets_the_title() {
    let mut twins = Twins::prepare("Shapes");
    twins.visit("?keep=a%20b#shapes");
    twins.expect_page("Shapes");
    let entries = twins.browser.evaluate("history.length");
    let expect = |twins: &mut Twins, page: &str| {
        twins.expect_page(page);
        let rest = format!("?keep=a%20b#{}", page.to_lowercase());
        twins.expect_true(&format!(
            "location.href.endsWith('{rest}') && document.title.includes('{page}')"
        ));
    };
    twins.activate("link", "Depth");
    expect(&mut twins, "Depth");
    for (script, page) in [
        ("history.back()", "Shapes"),
        ("history.forward()", "Depth"),
        ("location.hash = 'fills'", "Fills"),
    ] {
        twins.browser.evaluate(script);
        expect(&mut twins, page);
    }
    twins.expect_true(&format!("history.length == {entries} + 2"));
}
