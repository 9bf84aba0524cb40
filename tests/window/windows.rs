//! An app's own window, under a real window manager.

use crate::desktop::{Desktop, eventually};

const OPENED: &str = "Normal 400×300 at Some((100.0, 80.0))";

#[test]
fn a_window_managers_maximise_and_restore_are_seen_and_the_placement_comes_back() {
    let desktop = Desktop::managed();
    let app = desktop.remote(&[], None);
    app.expect(OPENED);
    app.manage(&["-b", "add,maximized_vert,maximized_horz"]);
    app.expect_start("Maximized 1280×");
    app.say("placement");
    let saved = app.expect_start("window-placement");
    assert_eq!(saved, "window-placement 1 size=400x300 position=100,80 mode=maximized");
    app.manage(&["-b", "remove,maximized_vert,maximized_horz"]);
    app.expect(OPENED);
    drop(app);

    let app = desktop.remote(&[("PLACEMENT", &saved)], None);
    app.expect_start("Maximized 1280×");
    app.say("normal");
    app.expect(OPENED);
    app.expect_sleep();
}

#[test]
fn a_window_whose_monitor_has_gone_comes_back_on_screen() {
    let desktop = Desktop::managed();
    let saved = "window-placement 1 size=2400x300 position=3000,-2000 mode=normal";
    let app = desktop.remote(&[("PLACEMENT", saved)], None);
    app.expect("Normal 1152×300 at Some((64.0, 300.0))");
}

#[test]
fn a_saved_size_that_is_absurd_gives_a_window_that_can_be_used() {
    let desktop = Desktop::managed();
    for (size, opened) in
        [("0x0", "Normal 400×300"), ("9000x9000 position=10,10", "Normal 1152×810")]
    {
        let saved = format!("window-placement 1 size={size}");
        desktop.remote(&[("PLACEMENT", &saved)], None).expect_start(opened);
    }
}

#[test]
fn every_option_changes_while_the_app_runs() {
    let desktop = Desktop::managed();
    let mut app = desktop.remote(&[], None);
    let moved = "Normal 500×350 at Some((30.0, 40.0))";
    for (command, outcome) in [
        ("size 500 350\nmove 30 40", moved),
        ("full-screen", "FullScreen 1280×900"),
        ("normal", moved),
        ("maximize", "Maximized 1280×"),
        ("minimize", "Minimized"),
        ("raise", "Maximized 1280×"),
        ("normal", moved),
        ("hide", "Hidden"),
        ("raise", moved),
    ] {
        app.say(command);
        app.expect_start(outcome);
    }
    app.say("id org.example.Remote\ntransparent\non-top\nfixed\nicon");
    let wanted = [
        "\"org.example.Remote\"",
        "_NET_WM_STATE_ABOVE",
        "maximum size: 500 by 350",
        "Icon (2 x 1)",
        "Depth: 32",
    ];
    eventually("the properties", || {
        app.find_window("Remote");
        let all = app.properties();
        wanted.iter().all(|property| all.contains(property)).then_some(())
    });
    app.say("placement");
    app.expect("window-placement 1 size=500x350 position=30,40 mode=normal");
}

#[test]
fn a_title_bar_of_the_apps_own_drags_and_the_edges_resize() {
    let desktop = Desktop::managed();
    let app = desktop.remote(&[], None);
    app.say("bare");
    eventually("no frame", || {
        app.properties().contains("_NET_FRAME_EXTENTS(CARDINAL) = 0, 0, 0, 0").then_some(())
    });
    app.say("move 200 200");
    app.expect("Normal 400×300 at Some((200.0, 200.0))");
    app.drag_until([150, 20], [2, 2], |line| line.contains("400×300") && !line.contains("200.0"));
    app.drag_until([398, 150], [2, 0], |line| line.contains("×300") && !line.contains("400×"));
    app.point_at([150, 20]);
    desktop.xdotool(&["click", "--repeat", "2", "--delay", "50", "1"]);
    app.expect_start("Maximized 1280×900");
}

#[test]
fn quitting_goes_through_the_veto_and_run_returns() {
    let desktop = Desktop::new();
    let app = desktop.remote(&[], None);
    app.say("quit\nplacement");
    app.expect("asked");
    app.say("may-close\nquit");
    app.expect("asked");
    app.expect("returned");
}
