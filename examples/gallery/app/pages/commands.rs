use super::*;

pub const SAMPLES: &[Sample] = samples!("commands.rs": menus_and_tools, palette, toasts);

/// A command is declared once. Cut and Undo go to the field, and F10 opens the first menu.
fn menus_and_tools(ui: &mut Ui) -> View<Panel> {
    let bold = ui.signal(false);
    let embolden = Command::new("Bold", move |ui| *bold.write(ui) ^= true)
        .keys(Shortcut::command('b'))
        .checked(move |ui| bold.get(ui));
    let edits = [EditAction::Undo, EditAction::Cut].map(Command::edit);
    let edit = CommandMenu::new("Edit").group(&edits);
    let format = CommandMenu::new("Format").group([&embolden]);
    let weight = move |ui: &Ui| if bold.get(ui) { 700 } else { 400 };
    let field = text_input().label("Inscription").initial_text("Made in 1450");
    column()
        .width(400)
        .gap(12)
        .child(menu_bar([edit.clone(), format]))
        .child(tool_bar(edit.group([embolden])))
        .child(field.bind_style(move |ui| Style::new().font_weight(weight(ui))))
}

/// It finds a command by any of its letters: try "pw".
fn palette(ui: &mut Ui) -> View<Panel> {
    let (open, last) = (ui.signal(false), ui.signal("Nothing yet"));
    let names = ["Bend the wire", "Fire the kiln", "Polish the wire"];
    let command = move |name| Command::new(name, move |ui| last.set(ui, name));
    row()
        .wrap()
        .gap(24)
        .align_items(Align::Center)
        .child(button("Commands…").on_click(move |ui| open.set(ui, true)))
        .child(text(move |ui| last.get(ui)))
        .child(command_palette(open, move |_| names.map(command).into()))
}

/// A notice goes by itself, and an error waits to be closed.
fn toasts(ui: &mut Ui) -> View<Panel> {
    let toasts = Toasts::new(ui);
    let undo = Command::new("Undo", move |ui| toasts.show(ui, "Restored"));
    let show = move |toast: Toast| move |ui: &mut Ui| toasts.show(ui, toast.clone());
    row()
        .wrap()
        .gap(24)
        .align_items(Align::Center)
        .child(button("Delete").on_click(show(Toast::new("Deleted").action(undo))))
        .child(button("Fail").on_click(show(Toast::error("The enamel cracked"))))
        .child(toasts.view())
}
