//! A window that does what each line of standard input says, and prints what comes of it.

use std::time::Duration;

use cloisonne::prelude::*;
use cloisonne::system::{self, FileDialog, Tray};
use cloisonne::{FilesDropped, WindowPlacement};

fn picture() -> Image {
    Image::from_rgba(2, 1, vec![255, 0, 0, 255, 0, 128, 0, 255]).unwrap()
}

fn obey(ui: &mut Ui, line: &str, may_close: Signal<bool>) {
    let (window, (command, rest)) = (ui.main_window(), line.split_once(' ').unwrap_or((line, "")));
    let numbers = Vec::from_iter(rest.split(' ').filter_map(|word| word.parse::<f64>().ok()));
    let files = |ui: &mut Ui, dialog: FileDialog| {
        dialog.title("Choose").start_in(rest).show(ui, |_, chosen| println!("files: {chosen:?}"));
    };
    match command {
        "may-close" => may_close.set(ui, true),
        "quit" => ui.quit(),
        "raise" => ui.raise_window(window),
        "announce" => ui.announce(rest),
        "placement" => println!("{}", ui.window_placement(window).unwrap()),
        "tick" => _ = ui.every(Duration::from_millis(100), |_| println!("tick")),
        "settings" => println!("settings: {} {}", ui.high_contrast(), ui.reduced_motion()),
        "open" => files(ui, FileDialog::open().filter("Text", &["txt"])),
        "save" => files(ui, FileDialog::save("new one.txt")),
        "store" => system::store(ui, "note", Some(rest), |_, kept| println!("store: {kept:?}")),
        "load" => _ = system::load(ui, "note", |_, text| println!("load: {text:?}")),
        "write" => system::write_file(ui, rest, "abc", |_, wrote| println!("write: {wrote:?}")),
        "read" => _ = system::read_file(ui, rest, 3, |_, bytes| println!("read: {bytes:?}")),
        "link" => _ = system::open_link(ui, rest, |_, opened| println!("link: {opened:?}")),
        "copy" => _ = system::copy_image(ui, picture(), |_, copied| println!("copy: {copied:?}")),
        "copy-text" => {
            ui.set_clipboard_text(&"x".repeat(numbers[0] as usize));
            println!("copied: {}", ui.clipboard_text().unwrap_or_default().len());
        }
        "paste" => {
            system::paste_image(ui, |_, pasted| {
                println!("paste: {:?}", pasted.map(|image| image.map(|image| image.width())))
            });
        }
        "tray" => Tray::new(picture(), "Remote")
            .on_click(|_| println!("tray: clicked"))
            .item(rest, |_| println!("tray: chosen"))
            .show(ui, |_, shown| println!("tray: {shown:?}")),
        _ => ui.change_window(window, |options| match command {
            "size" => options.size(numbers[0], numbers[1]),
            "move" => options.position(numbers[0], numbers[1]),
            "normal" => options.mode(WindowMode::Normal),
            "maximize" => options.mode(WindowMode::Maximized),
            "minimize" => options.mode(WindowMode::Minimized),
            "full-screen" => options.mode(WindowMode::FullScreen),
            "hide" => options.mode(WindowMode::Hidden),
            "fixed" => options.resizable(false),
            "on-top" => options.always_on_top(true),
            "bare" => options.decorated(false),
            "transparent" => options.transparent(true),
            "icon" => options.icon(picture()),
            "id" => options.app_id(rest),
            _ => panic!("no command `{command}`"),
        }),
    }
}

pub fn run() -> Result<(), cloisonne::Error> {
    let saved =
        std::env::var("PLACEMENT").ok().map(|text| text.parse::<WindowPlacement>().unwrap());
    let options = WindowOptions::new("Remote").size(400.0, 300.0).position(100.0, 80.0);
    cloisonne::run(saved.into_iter().fold(options, WindowOptions::placement), |ui| {
        let (window, poster, may_close) = (ui.main_window(), ui.poster(), ui.signal(false));
        std::thread::spawn(move || {
            for line in std::io::stdin().lines().map_while(Result::ok) {
                poster.post(move |ui| obey(ui, &line, may_close));
            }
        });
        ui.on_close_request(window, move |ui| {
            println!("asked");
            may_close.get(ui)
        });
        ui.watch(
            move |ui| ui.window_options(window).map(|now| (now.mode, now.size, now.position)),
            |_, now| {
                now.into_iter().for_each(|(mode, size, at)| {
                    println!("{mode:?} {}×{} at {at:?}", size.width, size.height)
                })
            },
        );
        let target = |name: &'static str| {
            panel()
                .css("height: 60px; background: #00f")
                .when_state(State::DropTarget, Style::new().background(Color::WHITE))
                .on(move |_, files: &FilesDropped| println!("{name}: {:?}", files.paths))
        };
        let buttons = (1..=12).map(|number| button(format!("B{number}")));
        column()
            .child(title_bar("Remote"))
            .children([target("upper"), target("lower")])
            .child(scroll_view(column().gap(8).children(buttons)).height(100).width(100))
    })?;
    println!("returned");
    Ok(())
}
