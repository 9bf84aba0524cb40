//! Follows the references between the elements of a drawing, as usvg will.

use std::collections::HashMap;

use svgtypes::{FuncIRI, IRI};

use super::drawing::Drawing;

pub const MARKERS: [&str; 3] = ["marker-start", "marker-mid", "marker-end"];
pub const PAINTS: [&str; 2] = ["fill", "stroke"];

pub struct Links<'a> {
    pub drawing: &'a Drawing,
    /// Of the elements with one id, usvg takes the first for a `<use>`, and otherwise the last.
    by_id: HashMap<&'a str, [usize; 2]>,
}

impl<'a> Links<'a> {
    pub fn of(drawing: &'a Drawing) -> Self {
        let mut by_id = HashMap::new();
        for element in 0..drawing.elements.len() {
            if let Some(id) = drawing.attribute(element, "id") {
                by_id.entry(id).or_insert([element; 2])[1] = element;
            }
        }
        Self { drawing, by_id }
    }

    pub fn href(&self, element: usize) -> Option<[usize; 2]> {
        self.by_id.get(IRI::from_str(self.drawing.attribute(element, "href")?).ok()?.0).copied()
    }

    pub fn copied_by(&self, element: usize) -> Option<usize> {
        (self.drawing.elements[element].tag == "use").then(|| Some(self.href(element)?[0]))?
    }

    pub fn find(&self, id: &str, tags: &[&str]) -> Option<usize> {
        let element = self.by_id.get(id)?[1];
        tags.contains(&self.drawing.elements[element].tag).then_some(element)
    }

    /// The element that a value such as `url(#id)` names, if it has one of these tags.
    pub fn named_by(&self, value: &str, tags: &[&str]) -> Option<usize> {
        self.find(FuncIRI::from_str(value).ok()?.0, tags)
    }
}
