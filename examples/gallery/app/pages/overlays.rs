use super::*;

pub const SAMPLES: &[Sample] = samples!("overlays.rs": tooltips, menus, context_menus, dialogs);

/// Rest the pointer or the keyboard's focus on a button.
fn tooltips(_: &mut Ui) -> View<Panel> {
    let steps = [
        ("Bend", "Shape the wire along the drawing", [GOLD, CORAL]),
        ("Fire", "Heat the kiln to 800 °C", [CORAL, ROSE]),
        ("Polish", "Grind the enamel level with the wire", [LAGOON, COBALT]),
    ];
    row().width(400).gap(12).children(steps.map(|(name, hint, colors)| {
        let tile = panel().height(132).radius(16).background(Gradient::css_linear(160.0, colors));
        column().css("flex: 1 1 0; gap: 12px").child(tile).child(button(name).tooltip(hint))
    }))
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
    let bar = row().gap(12).align_items(Align::Center).justify_content(Justify::SpaceBetween);
    let lines = panel().css(
        "flex-grow: 1; background: linear-gradient(#fff6 1px, #0000 0) 0 0 / 40px 40px,
            linear-gradient(90deg, #fff6 1px, #0000 0) 0 0 / 40px 40px",
    );
    let canvas = panel().css("height: 156px; border-radius: 16px; overflow: hidden");
    column().width(400).gap(12).child(bar.child(piece).child(text(move |ui| last.get(ui)))).child(
        canvas
            .background(Gradient::css_linear(120.0, [PLUM, ROSE, GOLD]))
            .child(lines.bind_opacity(move |ui| if guides.get(ui) { 1.0 } else { 0.0 })),
    )
}

/// A secondary click opens it, as do the Menu key and Shift+F10.
fn context_menus(ui: &mut Ui) -> View<Panel> {
    let color = ui.signal(COBALT);
    let item = move |(name, to)| menu_item(name).on_click(move |ui| color.set(ui, to));
    let colors = [("Cobalt", COBALT), ("Plum", PLUM), ("Ink", INK)];
    panel()
        .css("width: 400px; height: 200px; align-items: center; border-radius: 16px")
        .css("color: white; font-size: 20px; font-weight: 600")
        .css("background-image: radial-gradient(at 15% 0, #fff5, #fff0 70%)")
        .child(label("Right-click me"))
        .bind_style(move |ui| Style::new().background_color(color.get(ui)))
        .focusable()
        .context_menu(move |_| menu().children(colors.map(item)))
}

/// A dialog keeps the focus within it, and gives it back when it closes.
fn dialogs(ui: &mut Ui) -> View<Panel> {
    let (open, name) = (ui.signal(false), ui.signal("Peacock vase".to_string()));
    let rename = dialog(open, "Rename the piece", move |ui| {
        let typed = ui.signal(name.get(ui));
        let cancel = button("Cancel").on_click(move |ui| open.set(ui, false));
        let accept = button("Rename").class("primary").on_click(move |ui| {
            name.set(ui, typed.get(ui));
            open.set(ui, false);
        });
        column()
            .gap(12)
            .child(text_input().label("New name").value(typed))
            .child(row().gap(8).justify_content(Justify::End).children([cancel, accept]))
    });
    let piece = panel().height(156).radius(16);
    let caption = row()
        .gap(12)
        .align_items(Align::Center)
        .child(text(move |ui| name.get(ui)).ellipsis().css("flex: 1 1 0; font-weight: 600"))
        .child(button("Rename…").on_click(move |ui| open.set(ui, true)))
        .child(rename);
    column()
        .width(400)
        .gap(12)
        .child(piece.background(Gradient::css_radial([GOLD, LAGOON, COBALT, INK])))
        .child(caption)
}
