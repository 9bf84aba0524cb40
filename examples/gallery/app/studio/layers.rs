//! A background as a list of layers. CSS keeps a list for each of their properties instead.

use cloisonne::prelude::*;

use super::values::{self, list, with};

/// A property of a layer.
#[derive(Clone, Copy)]
pub enum Part {
    Image,
    Repeat,
    Origin,
    Clip,
    Blend,
}

/// The name and the initial value of each, in that order, and then of those that only go with their layer.
const PARTS: [(&str, &str); 8] = [
    ("background-image", "none"),
    ("background-repeat", "repeat"),
    ("background-origin", "padding-box"),
    ("background-clip", "border-box"),
    ("background-blend-mode", "normal"),
    ("background-position-x", "0%"),
    ("background-position-y", "0%"),
    ("background-size", "auto auto"),
];

#[derive(Clone, PartialEq)]
pub struct Layer([String; 8]);

impl Layer {
    pub fn of(image: &str) -> Self {
        let plain = Self(PARTS.map(|(_, initial)| initial.into())).with(Part::Image, image);
        // This toolkit's own gradients are defined on the border box.
        let is_own = image.split('(').next().is_some_and(|name| name.contains("quad-"));
        if is_own { plain.with(Part::Origin, "border-box") } else { plain }
    }

    pub fn get(&self, part: Part) -> &str {
        &self.0[part as usize]
    }

    pub fn with(mut self, part: Part, value: &str) -> Self {
        self.0[part as usize] = value.into();
        self
    }

    pub fn gradient(&self) -> Option<Gradient> {
        values::gradient(self.get(Part::Image))
    }
}

/// Top first.
pub fn layers(style: &Style) -> Vec<Layer> {
    let lists = PARTS.map(|(property, _)| list(style, property, ','));
    Vec::from_iter(lists[0].iter().enumerate().map(|(index, image)| {
        let mut layer = Layer::of(image);
        for (own, given) in layer.0.iter_mut().zip(&lists) {
            given.iter().cycle().nth(index).into_iter().for_each(|value| own.clone_from(value));
        }
        layer
    }))
}

pub fn change(style: Style, change: impl FnOnce(&mut Vec<Layer>)) -> Style {
    let mut layers = layers(&style);
    change(&mut layers);
    PARTS.iter().enumerate().fold(style, |style, (index, (property, _))| {
        let values = Vec::from_iter(layers.iter().map(|layer| &*layer.0[index]));
        let is_said = |layer: &Layer| layer.0[index] != Layer::of(layer.get(Part::Image)).0[index];
        let is_needed = index == Part::Image as usize || layers.iter().any(is_said);
        with(style, property, &if is_needed { values.join(", ") } else { String::new() })
    })
}
