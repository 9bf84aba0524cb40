//! The enamels that the samples are painted with.

use cloisonne::prelude::Color;

pub const INK: Color = Color::from_rgb8(0x14, 0x17, 0x3a);
pub const COBALT: Color = Color::from_rgb8(0x3a, 0x60, 0xe0);
pub const LAGOON: Color = Color::from_rgb8(0x19, 0xc3, 0xc9);
pub const PLUM: Color = Color::from_rgb8(0x8b, 0x45, 0xe6);
pub const ROSE: Color = Color::from_rgb8(0xf0, 0x4e, 0x98);
pub const CORAL: Color = Color::from_rgb8(0xff, 0x7a, 0x59);
pub const GOLD: Color = Color::from_rgb8(0xff, 0xcf, 0x5c);
pub const WHITE: Color = Color::WHITE;

/// The first is the theme's own.
pub const ACCENTS: [(&str, Color); 5] = [
    ("Cobalt", COBALT),
    ("Plum", PLUM),
    ("Rose", Color::from_rgb8(0xd6, 0x2f, 0x7f)),
    ("Amber", Color::from_rgb8(0xf5, 0xa6, 0x23)),
    ("Jade", Color::from_rgb8(0x0d, 0x94, 0x88)),
];
