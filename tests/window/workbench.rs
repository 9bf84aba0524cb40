use std::fs;

use crate::desktop::{Desktop, eventually};

#[test]
fn the_workbench_edits_saves_splits_and_remembers() {
    let desktop = Desktop::managed();
    let (folder, data) = (desktop.folder.join("work"), desktop.folder.join("data"));
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("a.txt"), "one\r\ntwo\n").unwrap();
    fs::write(folder.join("b.txt"), "").unwrap();
    let launch = || {
        let (line, settings) = (
            format!("workbench {}", folder.display()),
            [("XDG_DATA_HOME", data.to_str().unwrap())],
        );
        let app = desktop.launch(&line, "work - Workbench", &settings, None);
        eventually("a drawn window", || (desktop.screen().colours() > 20).then_some(()));
        app
    };
    let holds = |name: &str, text: &str| {
        eventually(text, || (fs::read_to_string(folder.join(name)).ok()? == text).then_some(()))
    };

    let mut app = launch();
    app.click([60, 46]);
    app.keys(&["Return", "x", "alt+f", "s", "Return"]);
    holds("a.txt", "xone\r\ntwo\n");
    app.click([60, 74]);
    app.keys(&["Return", "y", "ctrl+shift+p", "s", "a", "v", "Return"]);
    holds("b.txt", "y");
    // The first tab goes to the bottom edge of its pane.
    app.point_at([230, 50]);
    desktop.xdotool(&["mousedown", "1"]);
    [[300, 200], [500, 540]].into_iter().for_each(|at| app.point_at(at));
    desktop.xdotool(&["mouseup", "1"]);
    app.keys(&["z", "ctrl+q", "Return"]);
    holds("a.txt", "xzone\r\ntwo\n");
    eventually("the end", || app.process.child.try_wait().unwrap());

    let app = launch();
    app.click([500, 500]);
    app.keys(&["ctrl+Home", "1", "ctrl+s"]);
    app.click([500, 200]);
    app.keys(&["ctrl+Home", "2", "ctrl+s"]);
    holds("a.txt", "1xzone\r\ntwo\n");
    holds("b.txt", "2y");
}
