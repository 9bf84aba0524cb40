use super::*;

pub const SAMPLES: &[Sample] = samples!("shapes.rs": radii, elliptical_corners, corner_shapes);

/// One radius or four, in pixels or percentages. Radii that would overlap shrink together.
fn radii(_: &mut Ui) -> View<Panel> {
    let enamel = Gradient::css_linear(135.0, [LAGOON, COBALT]);
    let tile = || panel().size(128, 128).background(enamel.clone());
    let (even, leaf) = (tile().radius(20), tile().radius([56, 6, 56, 6]));
    row().wrap().gap(24).children([even, leaf, tile().radius(999)])
}

/// Each corner has a horizontal and a vertical radius.
fn elliptical_corners(_: &mut Ui) -> View<Panel> {
    let enamel = Gradient::css_linear(135.0, [GOLD, CORAL, ROSE]);
    let tile = || panel().size(128, 128).background(enamel.clone());
    row()
        .wrap()
        .gap(24)
        .child(tile().radius(Length::percent(50.0)))
        .child(tile().radius(6).corner_radius(Corner::TopLeft, 120, 72))
        .child(tile().css("border-radius: 62% 38% 30% 70% / 58% 34% 66% 42%"))
}

/// Borders, shadows, clips and the pointer all follow the shape.
fn corner_shapes(_: &mut Ui) -> View<Panel> {
    let shapes = [CornerShape::Round, CornerShape::Squircle, CornerShape::Bevel];
    row().wrap().gap(24).children(shapes.map(|shape| {
        panel()
            .size(128, 128)
            .radius(40)
            .corner_shape(shape)
            .background(Gradient::css_linear(135.0, [PLUM, INK]))
            .border(3, GOLD)
            .hover(Style::new().border(3, ROSE))
    }))
}
