//! Designs to start from, and what to see them against.

use cloisonne::prelude::*;

use super::values::without_resets;

#[derive(Clone, Copy)]
pub struct Preset {
    pub name: &'static str,
    css: &'static str,
}

impl Preset {
    pub fn style(self) -> Style {
        without_resets(&Style::new().css(self.css))
    }
}

const fn preset(name: &'static str, css: &'static str) -> Preset {
    Preset { name, css }
}

pub const ALL: [Preset; 7] = [
    preset(
        "Peacock",
        "background-image: radial-gradient(at 85% 90%, #19c3c9b3, #19c3c900 45%),
            radial-gradient(at 15% 10%, #ffcf5c, #f04e98, #8b45e6, #3a60e0, #14173a);
        border-radius: 48px; corner-shape: squircle; border: 4px solid;
        border-paint: linear-gradient(150deg, #ffefb8, #c48a2c, #ffefb8, #c48a2c);
        box-shadow: 0 24px 48px -12px #5032dc99, inset 0 2px 8px #0006",
    ),
    preset(
        "Sunset",
        "background-image: linear-gradient(135deg, #ffcf5c, #ff7a59, #f04e98, #8b45e6);
        border-radius: 28px; box-shadow: 0 20px 50px -10px #f04e9899",
    ),
    preset(
        "Prism",
        "background-image: radial-gradient(#fff9, #fff0 50%),
            quad-angle-gradient(#3a60e0, #19c3c9, #ffcf5c, #f04e98, #3a60e0);
        border-radius: 40px; corner-shape: bevel",
    ),
    preset(
        "Capsule",
        "background-image: quad-linear-gradient(300deg, #14173a, #3a60e0, #19c3c9);
        capsule: 0.62 0.08; border-paint: quad-angle-gradient(#ffcf5c, #fff, #ffcf5c, #ff7a59, #ffcf5c)",
    ),
    preset(
        "Neon",
        "background-image: radial-gradient(at 50% 0, #3b1d72, #0a0b20); border-radius: 32px;
        border: 3px solid; border-paint: conic-gradient(#19c3c9, #8b45e6, #f04e98, #19c3c9);
        box-shadow: -12px 0 48px #f04e9880, 12px 0 48px #19c3c980",
    ),
    preset(
        "Glass",
        "background-image: linear-gradient(135deg, #ffffff59, #ffffff14); border-radius: 32px;
        border: 1px solid #ffffff73; backdrop-filter: blur(18px) saturate(1.5);
        box-shadow: 0 16px 40px #0005",
    ),
    preset("Plain", "background-color: #3a60e0"),
];

#[derive(Clone, PartialEq)]
pub enum Backdrop {
    Dots,
    Picture(Image),
}

const DUNES: &str = r##"<svg viewBox="0 0 900 560"><linearGradient id="sky" x2="0" y2="1">
    <stop stop-color="#12418f"/><stop offset=".4" stop-color="#3fb3cf"/><stop offset=".7" stop-color="#ffe2a1"/>
    </linearGradient><path fill="url(#sky)" d="M0 0h900v560H0z"/><circle cx="610" cy="190" r="74" fill="#fff6d8"/>
    <path fill="#ffb067" d="M0 330C170 220 300 250 450 330S760 270 900 290V560H0z"/>
    <path fill="#f0665c" d="M0 420C200 430 330 300 520 350S780 430 900 380V560H0z"/>
    <path fill="#a43a7c" d="M0 440C130 370 260 400 420 470S740 420 900 460V560H0z"/>
    <path fill="#3a2168" d="M0 520C220 560 380 470 580 500S800 540 900 520V560H0z"/></svg>"##;

impl Backdrop {
    pub fn dunes() -> Self {
        Self::Picture(Svg::parse(DUNES).expect("valid SVG").to_image())
    }
}
