//! The app that the window tests drive. It prints what happens to it.

use cloisonne::prelude::*;

fn main() -> Result<(), cloisonne::Error> {
    let app = cloisonne::App::new(WindowOptions::new("Probe").size(300.0, 200.0));
    let graphics = app.graphics();
    app.run(|ui| {
        let second = ui.signal(None);
        column()
            .css("background: #00f; padding: 20px; gap: 10px")
            .child(text_input().autofocus().on_change(|_, text| println!("text: {text}")))
            .child(button("Nothing"))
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
