use super::*;

pub const SAMPLES: &[Sample] =
    samples!("fills.rs": gradients, stops_and_hints, colour_spaces, layers, patterns, images);

/// CSS's linear, radial and conic gradients, typed or as text.
fn gradients(_: &mut Ui) -> View<Panel> {
    let tile = || panel().size(128, 128).radius(20);
    let linear = Gradient::css_to_corner(Corner::BottomRight, [GOLD, ROSE, PLUM]);
    let radial = Gradient::css_radial([WHITE, LAGOON, INK]).at(36, 32);
    let conic = "background: conic-gradient(from 45deg, gold, deeppink, blue, gold)";
    row()
        .wrap()
        .gap(24)
        .child(tile().background(linear))
        .child(tile().background(radial.circle(Extent::FarthestCorner)))
        .child(tile().css(conic))
}

/// A hint moves the halfway colour. Double positions make bands, whose edges are anti-aliased. A
/// ramp that would show steps is dithered.
fn stops_and_hints(_: &mut Ui) -> View<Panel> {
    let bar = |css| panel().height(52).radius(8).css(css);
    column().width(400).gap(12).children([
        bar("background: linear-gradient(90deg, #3a60e0, 85%, #19c3c9)"),
        bar("background: linear-gradient(70deg, gold 33%, coral 33% 66%, deeppink 0)"),
        bar("background: linear-gradient(90deg, #59628f, #626b9a)"),
    ])
}

/// The same two stops, mixed in five spaces.
fn colour_spaces(_: &mut Ui) -> View<Panel> {
    let spaces = ["srgb", "srgb-linear", "oklab", "oklch", "hsl longer hue"];
    column().width(400).gap(6).children(spaces.map(|space| {
        let css = format!("background: linear-gradient(90deg in {space}, #24d, #fc5)");
        let name = label(space).color(WHITE).font_size(12);
        panel().padding([9, 12]).radius(6).css(&css).child(name)
    }))
}

/// Any number of layers, top first, each with its own origin and clip.
fn layers(_: &mut Ui) -> View<Panel> {
    let glow = |color: Color, u, v| {
        let fade = [(0.0, color), (0.6, color.with_alpha(0.0))];
        let fade = Gradient::css_radial(fade).with_center(u, v);
        Background::new(fade).clip(BoxArea::Padding)
    };
    let glows = [glow(GOLD, 0.0, 1.0), glow(ROSE, 0.3, 0.9), glow(LAGOON, 1.0, 0.0)];
    let ground = Background::new(Gradient::linear(90.0, [COBALT, PLUM]));
    let layers = glows.into_iter().chain([ground]);
    let rim = WHITE.with_alpha(0.5);
    panel().size(400, 190).radius(18).background_layers(layers).border(6, rim)
}

/// Repeating gradients, and tiles with a size and a position.
fn patterns(_: &mut Ui) -> View<Panel> {
    let tile = |fill| panel().size(128, 128).radius(14).css(&format!("background: {fill}"));
    row().wrap().gap(24).children([
        tile("repeating-linear-gradient(45deg, gold 0 8px, coral 8px 16px)"),
        tile("radial-gradient(white 25%, #3a60e0 30%) center / 14px 14px"),
        tile("repeating-conic-gradient(#14173a 0 15deg, #19c3c9 0 30deg)"),
    ])
}

/// An image is a paint too: it covers a panel, or repeats. PNG and JPEG files open the same way.
fn images(_: &mut Ui) -> View<Panel> {
    let texel = |x: u8, y: u8| [(x ^ y) * 4, 60 + y * 2, 230 - x, 255];
    let bytes = (0..64).flat_map(|y| (0..64).flat_map(move |x| texel(x, y)));
    let picture = Image::from_rgba(64, 64, bytes.collect()).expect("64 by 64 pixels");
    let tile = || panel().size(128, 128).radius(20);
    let small = BackgroundSize::Size(24.into(), 24.into());
    let tiled = Background::new(picture.clone()).size(small);
    row()
        .wrap()
        .gap(24)
        .child(image(picture.clone()).label("A woven square").size(128, 128))
        .child(tile().radius(64).background(picture))
        .child(tile().background_layers([tiled]))
}
