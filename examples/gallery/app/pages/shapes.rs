use super::*;

pub fn page(ui: &mut Ui) -> View<Panel> {
    samples!(ui, "shapes.rs": radii, elliptical_corners, corner_shapes)
}

/// One radius or four, in pixels or percentages. Radii that would overlap shrink together.
fn radii(_: &mut Ui) -> View<Panel> {
    let enamel = Gradient::css_linear(135.0, [LAGOON, COBALT]);
    let tile = || tile().background(enamel.clone());
    let (even, leaf) = (tile().radius(12), tile().radius([36, 4, 36, 4]));
    shelf().children([even, leaf, tile().radius(999)])
}

/// Each corner has a horizontal and a vertical radius.
fn elliptical_corners(_: &mut Ui) -> View<Panel> {
    let enamel = Gradient::css_linear(135.0, [GOLD, CORAL, ROSE]);
    let tile = || tile().background(enamel.clone());
    shelf()
        .child(tile().radius(Length::percent(50.0)))
        .child(tile().radius(6).corner_radius(Corner::TopLeft, 80, 44))
        .child(tile().css("border-radius: 62% 38% 30% 70% / 58% 34% 66% 42%"))
}

/// Borders, shadows, clips and the pointer all follow the shape.
fn corner_shapes(_: &mut Ui) -> View<Panel> {
    let shapes = [CornerShape::Round, CornerShape::Squircle, CornerShape::Bevel];
    shelf().children(shapes.map(|shape| {
        tile()
            .radius(26)
            .corner_shape(shape)
            .background(Gradient::css_linear(135.0, [PLUM, INK]))
            .border(3, GOLD)
            .hover(Style::new().border(3, ROSE))
    }))
}
