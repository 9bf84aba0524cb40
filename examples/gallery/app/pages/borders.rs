use super::*;

pub const SAMPLES: &[Sample] = samples!("borders.rs": lines, each_side, gradient_borders, outlines);

/// Dashes and dots are spaced evenly, round the corners too.
fn lines(_: &mut Ui) -> View<Panel> {
    let tile = || panel().size(128, 128).radius(18).border(4, COBALT);
    row()
        .wrap()
        .gap(24)
        .child(tile().border_style(BorderStyle::Solid))
        .child(tile().border_style(BorderStyle::Dashed))
        .child(tile().border_style(BorderStyle::Dotted))
}

/// Every side has its own width and colour.
fn each_side(_: &mut Ui) -> View<Panel> {
    let tile = || panel().size(128, 128);
    let four = tile()
        .border_side(Side::Top, 8, GOLD)
        .border_side(Side::Right, 8, ROSE)
        .border_side(Side::Bottom, 8, COBALT)
        .border_side(Side::Left, 8, LAGOON);
    row()
        .wrap()
        .gap(24)
        .child(four.radius(20))
        .child(tile().radius(24).border([2, 2, 12, 12], PLUM))
        .child(tile().radius(64).css("border-bottom: 10px solid coral"))
}

/// A border takes any paint as readily as a colour.
fn gradient_borders(_: &mut Ui) -> View<Panel> {
    let tile = || panel().size(128, 128);
    let wheel = Gradient::angle([ROSE, GOLD, LAGOON, COBALT, ROSE]);
    let ramp = Gradient::css_linear(135.0, [GOLD, ROSE, PLUM]);
    row()
        .wrap()
        .gap(24)
        .child(tile().radius(18).border(6, wheel.clone()))
        .child(tile().radius(18).border(3, ramp).background(INK))
        .child(tile().radius(64).border(6, wheel).border_style(BorderStyle::Dotted))
}

/// An outline follows the corners at any offset, and takes up no room.
fn outlines(_: &mut Ui) -> View<Panel> {
    let tile = || panel().size(128, 128).radius(16).background(COBALT);
    row()
        .wrap()
        .gap(24)
        .child(tile().outline(2, LAGOON).outline_offset(4))
        .child(tile().outline(2, WHITE).outline_offset(-8))
        .child(tile().css("outline: 2px dashed coral; outline-offset: 4px"))
}
