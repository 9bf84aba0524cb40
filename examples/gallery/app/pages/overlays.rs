use super::*;

pub const SAMPLES: &[Sample] = samples!("overlays.rs": tooltips, menus, context_menus, dialogs);

/// Rest the pointer or the keyboard's focus on a button.
fn tooltips(_: &mut Ui) -> View<Panel> {
    row()
        .wrap()
        .gap(8)
        .child(button("Fire").tooltip("Heat the kiln to 800 °C"))
        .child(button("Polish").tooltip("Grind the enamel level with the wire"))
}

/// Menus escape clips, flip at the window's edge, and find an item as you type its name.
fn menus(ui: &mut Ui) -> View<Panel> {
    let (last, guides) = (ui.signal("Nothing chosen"), ui.signal(true));
    let item = move |name| menu_item(name).on_click(move |ui| last.set(ui, name));
    let piece = menu_button("Piece", move |_| {
        menu()
            .child(item("Duplicate"))
            .child(submenu("Export", move |_| menu().children(["PNG", "SVG"].map(item))))
            .child(check_item("Show guides").value(guides))
            .child(separator())
            .child(item("Delete").class("danger"))
    });
    row().wrap().gap(24).align_items(Align::Center).child(piece).child(text(move |ui| last.get(ui)))
}

/// A secondary click opens it, as do the Menu key and Shift+F10.
fn context_menus(ui: &mut Ui) -> View<Panel> {
    let color = ui.signal(COBALT);
    let item = move |(name, to)| menu_item(name).on_click(move |ui| color.set(ui, to));
    let colors = [("Cobalt", COBALT), ("Plum", PLUM), ("Ink", INK)];
    panel()
        .css("padding: 32px 48px; border-radius: 14px; color: white")
        .child(label("Right-click me"))
        .bind_style(move |ui| Style::new().background(color.get(ui)))
        .focusable()
        .context_menu(move |_| menu().children(colors.map(item)))
}

/// A dialog keeps the focus within it, and gives it back when it closes.
fn dialogs(ui: &mut Ui) -> View<Panel> {
    let open = ui.signal(false);
    let close = move |caption| button(caption).on_click(move |ui| open.set(ui, false));
    let rename = dialog(open, "Rename the piece", move |_| {
        let actions = [close("Cancel"), close("Rename").class("primary")];
        column()
            .gap(12)
            .child(text_input().label("New name").initial_text("Peacock vase"))
            .child(row().gap(8).justify_content(Justify::End).children(actions))
    });
    row().child(button("Rename…").on_click(move |ui| open.set(ui, true))).child(rename)
}
