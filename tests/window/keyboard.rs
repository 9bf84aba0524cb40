//! Real keyboard layouts, and a real input method.

use std::process::Stdio;

use crate::app::App;
use crate::desktop::{Desktop, Process, eventually};
use crate::screen_reader::Bus;

/// The middles of the probe's fields.
const FIRST: [i32; 2] = [200, 36];
const BUTTON: [i32; 2] = [150, 78];
const OTHER: [i32; 2] = [200, 120];
const NUMBER: [i32; 2] = [200, 162];

/// Keys are X key codes, so that xdotool remaps nothing: 37 is Control, 50 Shift and 64 Alt.
#[test]
fn shortcuts_work_in_each_layout_and_type_nothing() {
    let desktop = Desktop::new();
    // xdotool's keyboard takes a layout only once it has been used.
    desktop.command("xdotool").args(["key", "50"]).status().unwrap();
    for (layout, steps) in [
        (
            "us",
            &[
                ("37+50+11", "shortcut: Ctrl+Shift+2"),
                ("64+57", "shortcut: Alt+N"),
                ("64+41 38", "text: a"),
            ][..],
        ),
        (
            "fr",
            &[
                ("37+10", "shortcut: Ctrl+1"),
                ("37+50+10", "shortcut: Ctrl+1"),
                ("108+19", "text: @"),
            ],
        ),
        (
            "ru",
            &[
                ("64+57", "shortcut: Alt+N"),
                ("37+59", "shortcut: Ctrl+,"),
                ("46", "text: д"),
                ("37+52", "text: "),
            ],
        ),
        ("il", &[("37+25", "shortcut: Ctrl+W"), ("25", "text: '")]),
    ] {
        let set = desktop.command("setxkbmap").arg(layout).status();
        assert!(set.expect("scripts/test.sh installs setxkbmap").success());
        let probe = desktop.probe(&[]);
        for (keys, line) in steps {
            probe.keys(&Vec::from_iter(keys.split(' ')));
            assert_eq!(probe.line(), *line, "{keys} in {layout}");
        }
    }
}

#[test]
fn a_number_follows_the_locale_of_the_environment() {
    let desktop = Desktop::new();
    let probe = desktop.probe(&[("LC_ALL", "de_DE.UTF-8")]);
    probe.click(NUMBER);
    probe.keys(&["ctrl+a"]);
    probe.type_text("1.234,5");
    probe.expect("number: 1234.5");
}

/// Nothing is printed for a composition, so there is nothing else to wait for.
fn pause() {
    std::thread::sleep(std::time::Duration::from_secs(1));
}

/// fcitx5 over XIM. It composes in the app's text if it is inline, and else in a window of its own.
struct Fcitx<'a> {
    desktop: &'a Desktop,
    _process: Process,
    bus: Bus,
}

impl<'a> Fcitx<'a> {
    fn new(desktop: &'a Desktop, method: &str, is_inline: bool) -> Self {
        let settings = desktop.folder.join("fcitx5");
        std::fs::create_dir_all(settings.join("conf")).unwrap();
        let profile = format!(
            "[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM={method}\n\
             [Groups/0/Items/0]\nName=keyboard-us\n[Groups/0/Items/1]\nName={method}\n\
             [GroupOrder]\n0=Default\n"
        );
        let inline = if is_inline { "True" } else { "False" };
        let pinyin = "FirstRun=False\nCloudPinyinEnabled=False\nPreeditInApplication=True\n";
        std::fs::write(settings.join("conf/pinyin.conf"), pinyin).unwrap();
        std::fs::write(settings.join("profile"), profile).unwrap();
        std::fs::write(settings.join("conf/xim.conf"), format!("UseOnTheSpot={inline}\n")).unwrap();
        let bus = Bus::new(desktop);
        let mut command = desktop.command("fcitx5");
        command
            .args([
                "--disable=all",
                &format!("--enable=keyboard,xcb,xim,dbus,punctuation,{method}"),
            ])
            .envs(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, &desktop.folder)))
            .env("DBUS_SESSION_BUS_ADDRESS", &bus.address)
            .env("XMODIFIERS", "@im=fcitx")
            .stderr(Stdio::null());
        let fcitx = Self { desktop, _process: Process::start(&mut command), bus };
        eventually("fcitx5", || {
            let servers = desktop.command("xprop").args(["-root", "XIM_SERVERS"]).output();
            let servers = servers.expect("scripts/test.sh installs xprop").stdout;
            String::from_utf8_lossy(&servers).contains("fcitx").then_some(())
        });
        fcitx
    }

    fn remote(&self, arguments: &[&str]) -> String {
        let mut command = self.desktop.command("fcitx5-remote");
        let output =
            command.env("DBUS_SESSION_BUS_ADDRESS", &self.bus.address).args(arguments).output();
        String::from_utf8(output.unwrap().stdout).unwrap().trim().into()
    }

    /// Waits until the app has handled all that came before, and then turns the input method on.
    fn turn_on(&self, probe: &App) {
        // fcitx5 attends to a new input context only once a key has gone through it, and the app
        // may make one after any batch of events. So it has to be on for a few keys running.
        let mut times_on = 0;
        eventually("the input method", || {
            probe.keys(&["ctrl+1"]);
            assert_eq!(probe.line(), "shortcut: Ctrl+1");
            times_on = if self.remote(&[]) == "2" { times_on + 1 } else { 0 };
            self.remote(&["-o"]);
            (times_on == 2).then_some(())
        });
    }
}

#[test]
fn hangul_is_typed_once_whatever_interrupts_it() {
    for is_inline in [true, false] {
        let desktop = Desktop::new();
        let fcitx = Fcitx::new(&desktop, "hangul", is_inline);
        let probe = desktop.probe(&[("XMODIFIERS", "@im=fcitx")]);
        let interruptions: [&dyn Fn(); 5] = [
            &|| probe.click(BUTTON),
            &|| probe.click(OTHER),
            &|| probe.click([24, 36]),
            &|| probe.keys(&["Tab"]),
            &|| probe.refocus(),
        ];
        // fcitx5 itself drops what is in its own window when the keyboard leaves.
        for (index, interrupt) in interruptions[..if is_inline { 5 } else { 4 }].iter().enumerate()
        {
            let case = format!("interruption {index}, inline: {is_inline}");
            fcitx.turn_on(&probe);
            probe.keys(&["g", "k", "s", "r", "m", "f"]);
            assert_eq!(probe.line(), "text: 한", "{case}");
            pause();
            interrupt();
            assert_eq!(probe.line(), "text: 한글", "{case}");
            probe.click(FIRST);
            fcitx.turn_on(&probe);
            probe.keys(&["ctrl+a", "Delete"]);
            assert_eq!(probe.line(), "text: ", "{case}");
        }
    }
}

#[test]
fn pinyin_that_a_click_interrupts_is_typed_as_it_shows_and_does_not_follow() {
    let desktop = Desktop::new();
    let fcitx = Fcitx::new(&desktop, "pinyin", true);
    let probe = desktop.probe(&[("XMODIFIERS", "@im=fcitx")]);
    fcitx.turn_on(&probe);
    probe.keys(&["n", "i"]);
    pause();
    probe.click(OTHER);
    assert_eq!(probe.line(), "text: ni");
    fcitx.turn_on(&probe);
    probe.keys(&["h", "a", "o", "space"]);
    assert_eq!(probe.line(), "other: 好");
}

#[test]
fn the_input_method_stays_on_from_one_field_to_the_next() {
    let desktop = Desktop::new();
    let fcitx = Fcitx::new(&desktop, "hangul", true);
    let probe = desktop.probe(&[("XMODIFIERS", "@im=fcitx")]);
    fcitx.turn_on(&probe);
    probe.click(OTHER);
    probe.keys(&["g", "k", "s", "Tab"]);
    assert_eq!(probe.line(), "other: 한");
    probe.keys(&["shift+Tab", "End", "r", "m", "f", "Tab"]);
    assert_eq!(probe.line(), "other: 한글");
}
