use super::*;

pub const SAMPLES: &[Sample] =
    samples!("depth.rs": shadows, frosted_glass, group_opacity, transforms_and_order, nested_clips);

/// Any number of outer and inset shadows, each with a blur and a spread.
fn shadows(_: &mut Ui) -> View<Panel> {
    let tile = |color| panel().size(128, 128).radius(18).background(color);
    let glow = [Shadow::new(-8, 8, 20, ROSE), Shadow::new(8, -6, 20, LAGOON)];
    let lifted = Shadow::new(0, 16, 20, COBALT).spread(-8);
    row()
        .wrap()
        .gap(24)
        .child(tile(COBALT).shadow(lifted))
        .child(tile(INK).shadows(glow))
        .child(tile(CORAL).shadow(Shadow::new(0, 6, 14, INK).spread(-2).inset()))
}

/// A backdrop blur softens whatever was drawn behind the panel.
fn frosted_glass(_: &mut Ui) -> View<Panel> {
    let stripes = [(0.0, COBALT), (0.08, COBALT), (0.08, PLUM), (0.16, PLUM)];
    let glass = panel()
        .css("margin: auto; padding: 22px 40px; border-radius: 16px; color: white")
        .css("background: rgb(255 255 255 / 14%); border: 1px solid #fff6")
        .backdrop_blur(10)
        .child(label("Frosted").font_size(20).font_weight(700));
    let wall = Gradient::css_linear(120.0, stripes).repeating();
    panel().size(400, 200).radius(18).background(wall).child(glass)
}

/// A group fades as one picture, so its parts do not show through each other.
fn group_opacity(_: &mut Ui) -> View<Panel> {
    let disc = |color| panel().size(96, 96).margin_x(-18).radius(48).background(color);
    let (one, two) = (disc(ROSE).opacity(0.6), disc(COBALT).opacity(0.6));
    row()
        .wrap()
        .gap(56)
        .child(row().children([disc(ROSE), disc(COBALT)]).opacity(0.6))
        .child(row().children([one, two]))
}

/// The pointer follows transforms. The card under it comes to the front.
fn transforms_and_order(_: &mut Ui) -> View<Panel> {
    let colors = [COBALT, LAGOON, GOLD, CORAL, ROSE];
    row().children((-2..=2).zip(colors).map(|(place, color)| {
        panel()
            .css("width: 96px; height: 136px; margin: 0 -32px; border-radius: 10px")
            .css("transform-origin: 50% 130%; box-shadow: 0 2px 8px #0005")
            .background(color)
            .rotate(place as f32 * 11.0)
            .hover(Style::new().z_index(1).scale(1.08))
    }))
}

/// Content is cut to round corners, to any depth.
fn nested_clips(_: &mut Ui) -> View<Panel> {
    let clip = |color| {
        let shape = panel().size(300, 190).shrink(0.0).radius(36);
        shape.background(color).overflow(Overflow::Hidden)
    };
    let nest = |inner: View<Panel>, color| clip(color).child(inner.left(48).top(30));
    [CORAL, ROSE, PLUM, INK].into_iter().fold(clip(GOLD), nest)
}
