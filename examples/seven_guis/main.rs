//! The seven tasks of the 7GUIs benchmark, a tab for each.

mod cells;
mod circles;
mod counter;
mod crud;
mod flight;
mod temperature;
mod timer;

use cloisonne::prelude::*;

type Task = fn(&mut Ui) -> View<Panel>;

const TASKS: [(&str, Task); 7] = [
    ("Counter", counter::counter),
    ("Temperature", temperature::temperature),
    ("Flight", flight::flight),
    ("Timer", timer::timer),
    ("CRUD", crud::crud),
    ("Circles", circles::circles),
    ("Cells", cells::cells),
];

fn main() -> Result<(), cloisonne::Error> {
    let window = WindowOptions::new("7GUIs").size(760.0, 540.0).min_size(600.0, 420.0);
    cloisonne::run(window, seven_guis)
}

pub(crate) fn seven_guis(ui: &mut Ui) -> View<Panel> {
    let chosen = ui.signal(0);
    let titles = TASKS.iter().map(|&(title, _)| title).enumerate();
    // A task ends when the user leaves it, so that a hidden timer does not keep the app awake.
    let page = tab_panel(chosen, move |_, &index| {
        let task = move |ui: &mut Ui| TASKS[index].1(ui);
        column().grow(1.0).min_height(0).child_if(move |ui| chosen.get(ui) == index, task)
    });
    column()
        .css("padding: 12px 20px 20px; gap: 16px")
        .child(tabs(titles).label("Tasks").value(chosen))
        .child(page.css("flex: 1; flex-direction: column; min-height: 0; padding: 0"))
}

/// A box in the middle of the page, for the smaller tasks.
fn card() -> View<Panel> {
    column()
        .css("margin: auto; width: 360px; padding: 24px; gap: 16px; border-radius: 12px")
        .css("border: 1px solid var(--border); background: var(--surface)")
}

/// A control under a caption, which also names it for screen readers.
fn captioned<W: cloisonne::Widget>(caption: &str, control: View<W>) -> View<Panel> {
    column()
        .css("gap: 6px; min-width: 0")
        .child(label(caption).css("color: var(--text-muted)"))
        .child(control.label(caption))
}
