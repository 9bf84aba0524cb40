//! The app that the window tests drive. It prints what happens to it.

mod remote;

use cloisonne::prelude::*;

fn main() -> Result<(), cloisonne::Error> {
    if std::env::args().any(|argument| argument == "remote") {
        return remote::run();
    }
    let app = cloisonne::App::new(WindowOptions::new("Probe").size(300.0, 200.0));
    let graphics = app.graphics();
    app.run(|ui| {
        let second = ui.signal(None);
        let (control, alt) = (Modifiers::CONTROL, Modifiers::ALT);
        let held = [
            (control, '1'),
            (control | Modifiers::SHIFT, '2'),
            (control, ','),
            (control, 'w'),
            (alt, 'n'),
        ];
        let printed =
            held.map(|(held, key)| Shortcut::new(held, key)).into_iter().chain([Key::Back.into()]);
        printed
            .fold(column(), |page, keys| page.shortcut(keys, move |_| println!("shortcut: {keys}")))
            .css("background: #00f; padding: 20px; gap: 10px")
            .child(text_input().autofocus().on_change(|_, text| println!("text: {text}")))
            .child(button("Nothing"))
            .child(text_input().on_change(|_, text| println!("other: {text}")))
            .child(number_input().on_change(|_, number| println!("number: {number}")))
            .shortcut(Key::Function(8), |ui| ui.set_title(ui.main_window(), "a\0b\nc"))
            .shortcut(Key::Function(9), |ui| {
                ui.open_window("\0".repeat(1 << 20), |_, _| panel().background(Color::WHITE));
            })
            .shortcut(Key::Function(5), move |_| {
                graphics.gpu().expect("it has drawn").device().destroy();
                println!("destroyed");
            })
            .shortcut(Key::Function(6), move |ui| {
                let window = ui.open_window("Second", |_, _| panel().background(Color::WHITE));
                second.set(ui, Some(window));
            })
            .shortcut(Key::Function(7), move |ui| {
                ui.close_window(second.get(ui).expect("it is open"))
            })
    })
}
