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
    let words = "Made in the Jingtai reign, about 1450.\nCopper, gilt wire and five enamels.";
    let field = text_area().rows(5..=5).label("Inscription").initial_text(words);
    column()
        .width(400)
        .gap(12)
        .child(menu_bar([edit.clone(), format]))
        .child(tool_bar(edit.group([embolden])))
        .child(field.bind_style(move |ui| Style::new().font_weight(weight(ui))))
}

/// It finds a command by any of its letters: try "pw".
fn palette(ui: &mut Ui) -> View<Panel> {
    let (open, last) = (ui.signal(false), ui.signal(("Nothing yet", [INK, COBALT])));
    let steps = [
        ("Bend the wire", [PLUM, COBALT]),
        ("Fire the kiln", [PLUM, ROSE]),
        ("Polish the wire", [COBALT, LAGOON]),
    ];
    let command = move |step: (&'static str, _)| Command::new(step.0, move |ui| last.set(ui, step));
    let shown = panel()
        .css("height: 156px; align-items: end; padding: 16px 20px; border-radius: 16px")
        .css("color: white; font-size: 20px; font-weight: 600")
        .bind_background(move |ui| Gradient::css_linear(60.0, last.get(ui).1))
        .child(text(move |ui| last.get(ui).0));
    column()
        .width(400)
        .gap(12)
        .child(button("Commands…").on_click(move |ui| open.set(ui, true)))
        .child(shown.child(command_palette(open, move |_| steps.map(command).into())))
}

/// A notice goes by itself, and an error waits to be closed.
fn toasts(ui: &mut Ui) -> View<Panel> {
    let toasts = Toasts::new(ui);
    let undo = Command::new("Undo", move |ui| toasts.show(ui, "Restored"));
    let pieces = [
        ("Lotus bowl", ROSE, "Save", Toast::new("Saved")),
        ("Crane box", LAGOON, "Delete", Toast::new("Deleted").action(undo)),
        ("Moon flask", GOLD, "Fail", Toast::error("The enamel cracked")),
    ];
    let lines = pieces.map(|(name, color, verb, toast)| {
        let tile = panel().size(56, 56).radius(14);
        row()
            .gap(14)
            .align_items(Align::Center)
            .child(tile.background(Gradient::css_linear(150.0, [color, PLUM])))
            .child(label(name).grow(1.0))
            .child(button(verb).width(84).on_click(move |ui| toasts.show(ui, toast.clone())))
    });
    column().width(400).gap(12).children(lines).child(toasts.view())
}
