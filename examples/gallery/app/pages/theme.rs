use super::*;

pub const SAMPLES: &[Sample] =
    samples!("theme.rs": colour_tokens, one_theme, state_styles, type_scale);

/// Tokens are custom properties. They follow the scheme and the accent under Appearance.
fn colour_tokens(_: &mut Ui) -> View<Panel> {
    let names = ["accent", "accent-soft", "danger", "surface", "border", "text"];
    row().wrap().gap(12).max_width(384).children(names.map(|name| {
        let chip = panel().size(120, 64).radius(8).background(ColorValue::var(name));
        let chip = chip.border(1, ColorValue::var("border"));
        column().gap(4).child(chip).child(label(format!("--{name}")).font_size(12))
    }))
}

/// A theme comes from a few values. These buttons restyle the whole gallery.
fn one_theme(_: &mut Ui) -> View<Panel> {
    let looks = [("Compact", 0.0, 13.0), ("Default", 6.0, 14.0), ("Soft", 12.0, 15.0)];
    row().wrap().gap(8).children(looks.map(|(name, radius, font_size)| {
        button(name).on_click(move |ui| {
            let theme = ui.theme().clone().radius(radius).font_size(font_size);
            ui.set_theme(theme);
        })
    }))
}

/// Any panel can have a look for each state.
fn state_styles(ui: &mut Ui) -> View<Panel> {
    let lit = ui.signal(false);
    panel()
        .css("padding: 20px 32px; border-radius: 14px; color: white")
        .background(COBALT)
        .hover(Style::new().shadow(Shadow::new(0, 6, 18, COBALT)))
        .pressed(Style::new().scale(0.96))
        .checked_style(Style::new().background(GOLD).color(INK))
        .state_if(State::Checked, move |ui| lit.get(ui))
        .on_click(move |ui| lit.set(ui, !lit.get(ui)))
        .role(Role::CheckBox)
        .child(label("Hover, press, toggle"))
}

/// The sizes follow the theme's font size.
fn type_scale(_: &mut Ui) -> View<Panel> {
    column().width(400).gap(2).children(["-title", "-large", "", "-small"].map(|step| {
        let token = format!("--font-size{step}");
        label(&token).css(&format!("font-size: var({token})"))
    }))
}
