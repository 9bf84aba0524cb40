//! A machine with no font folder and no clipboard.

#![cfg(target_os = "linux")]

use std::process::Command;

use cloisonne::host::{FontSource, Host};
use cloisonne::shell::SystemClipboard;

use super::*;

const CONFIG: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-fonts.conf");

/// Both are found through the environment, so the test runs again in a process of its own.
#[test]
fn text_is_still_shown_edited_and_copied() {
    if std::env::var_os("FONTCONFIG_FILE").is_none_or(|file| file != CONFIG) {
        std::fs::write(CONFIG, "<fontconfig><dir>/no/such/folder</dir></fontconfig>").unwrap();
        let child = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "bare_machine::text_is_still_shown_edited_and_copied"])
            .env("FONTCONFIG_FILE", CONFIG)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&child.stdout);
        return assert!(report.contains("1 passed"), "{report}");
    }
    let mut host = Host::new(FontSource::System, "Bare", |_| {
        let field = text_input().label("Note").font_family(&["Missing", "monospace"]);
        let sample = |family| label("Words").id(family).font_family(&[family]);
        column().align_items(Align::Start).child(field).children(["serif", "system-ui"].map(sample))
    });
    host.set_clipboard(SystemClipboard::new());
    let app = &mut Harness::with_host(host);
    let size = |id| app.ui().bounds(app.ui().find(id).unwrap()).unwrap().size();
    assert!(size("serif") == size("system-ui") && size("serif").width > 20.0);
    fill(app, "Note", "a漢ש👍");
    ['a', 'x', 'v', 'v'].into_iter().for_each(|key| app.press(Shortcut::command(key)));
    app.press(Key::Backspace);
    assert_eq!(value_of(app, "Note"), "a漢ש👍a漢ש");
}
