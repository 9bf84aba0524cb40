use super::*;

pub const SAMPLES: &[Sample] =
    samples!("layout.rs": flexbox, named_areas, responsive_grid, positions_and_calc);

/// Drag the slider: the items grow to share each line, and wrap when they must.
fn flexbox(ui: &mut Ui) -> View<Panel> {
    let share = ui.signal(100.0);
    let item = |(basis, color)| {
        let item = panel().basis(basis).grow(1.0).height(56);
        item.radius(8).background(color)
    };
    let items = [(60, COBALT), (110, LAGOON), (50, GOLD), (90, CORAL), (70, ROSE)];
    let width = move |ui: &Ui| Style::new().width(Length::percent(share.get(ui) as f32));
    column()
        .width(400)
        .gap(12)
        .child(slider(40.0..=100.0).label("Width").value(share))
        .child(row().wrap().gap(8).children(items.map(item)).bind_style(width))
}

/// A grid of fixed and flexible tracks, with children placed by name.
fn named_areas(_: &mut Ui) -> View<Panel> {
    let area = |name, color| {
        let cell = panel().css(&format!("grid-area: {name}; padding: 4px 8px"));
        cell.radius(8).background(color).child(label(name).color(WHITE))
    };
    grid()
        .css("width: 100%; gap: 8px; grid-template-rows: auto 140px")
        .grid_columns([Track::from(80), Track::fr(1.0)])
        .grid_areas(&["head head", "side main"])
        .children([area("head", ROSE), area("side", PLUM), area("main", COBALT)])
}

/// As many columns as fit, with square cells.
fn responsive_grid(_: &mut Ui) -> View<Panel> {
    let cell = |index| {
        let color = format!("background: oklch(70% 0.16 calc({index} * 12))");
        panel().aspect_ratio(1.0).radius(8).css(&color)
    };
    grid()
        .css("width: 100%; gap: 6px")
        .grid_columns([Track::auto_fill([Track::minmax(40, Track::fr(1.0))])])
        .children((0..30).map(cell))
}

/// Lengths add up across units, and absolute boxes hang from their parent's edges.
fn positions_and_calc(_: &mut Ui) -> View<Panel> {
    let badge = panel()
        .css("position: absolute; top: -0.7em; right: -0.7em; padding: 0 0.6em")
        .css("border-radius: 1em; background: crimson; color: white")
        .child(label("12"));
    panel()
        .size(Length::percent(100.0) - Length::rem(4.0), 120)
        .radius(14)
        .background(Gradient::css_linear(90.0, [COBALT, LAGOON]))
        .child(badge)
}
