//! Finds visible uses of SVG features that cannot be drawn. Hidden, empty and unused elements are
//! allowed, since editors leave many of them in their files.
//!
//! This walk visits no more elements than `cost` did, so that module's limits bound its time and
//! depth too.

use std::str::FromStr;

use svgtypes::{Length, Paint};

use super::SvgError;
use super::drawing::{GRADIENTS, MASKS, SHAPES};
use super::links::{Links, MARKERS, PAINTS};

/// Elements whose content is drawn only where something refers to it.
const DEFINITIONS: &[&str] = &["clipPath", "defs", "filter", "marker", "mask", "pattern", "symbol"];

/// The name of an unsupported feature, as it appears in an error.
type Feature = &'static str;

pub fn check(links: &Links<'_>) -> Result<(), SvgError> {
    let mut walk = Walk { links, open_definitions: Vec::new() };
    walk.visit(0, Inherited::INITIAL).map_err(|feature| SvgError::Unsupported(feature.into()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ink {
    None,
    Drawn,
    Pattern,
}

#[derive(Clone, Copy)]
struct Inherited {
    is_hidden: bool,
    inks: [Ink; PAINTS.len()],
    is_clear: [bool; PAINTS.len()],
    markers: [Option<usize>; MARKERS.len()],
    /// An effect on the element or an ancestor. It matters once something is painted under it.
    effect: Option<Feature>,
}

impl Inherited {
    const INITIAL: Self = Self {
        is_hidden: false,
        inks: [Ink::Drawn, Ink::None],
        is_clear: [false; 2],
        markers: [None; 3],
        effect: None,
    };

    fn paints_with(&self, ink: Ink) -> bool {
        self.inks.iter().zip(self.is_clear).any(|(&own, is_clear)| own == ink && !is_clear)
    }
}

fn is_zero(value: &str) -> bool {
    Length::from_str(value).is_ok_and(|length| length.number <= 0.0)
}

struct Walk<'a> {
    links: &'a Links<'a>,
    /// usvg leaves out a marker or a mask within itself.
    open_definitions: Vec<usize>,
}

impl Walk<'_> {
    fn visit(&mut self, element: usize, outer: Inherited) -> Result<(), Feature> {
        let drawing = self.links.drawing;
        let (tag, attribute) =
            (drawing.elements[element].tag, |name| drawing.attribute(element, name));
        let is_void = ["opacity", "width", "height"].into_iter().filter_map(attribute).any(is_zero);
        if is_void || attribute("display") == Some("none") || !self.meets_conditions(element) {
            return Ok(());
        }
        let own = self.inherit(element, outer);
        if !own.is_hidden {
            self.check_own_paint(element, own)?;
        }
        let masks = ["clip-path", "mask"].map(|name| self.links.named_by(attribute(name)?, MASKS));
        let markers = own.markers.into_iter().filter(|_| SHAPES.contains(&tag) && !own.is_hidden);
        for definition in masks.into_iter().chain(markers).flatten() {
            self.visit_definition(definition)?;
        }
        if let Some(target) = self.links.copied_by(element) {
            let target_tag = drawing.elements[target].tag;
            let is_shown = target_tag == "symbol" || !DEFINITIONS.contains(&target_tag);
            return if is_shown { self.visit(target, own) } else { Ok(()) };
        }
        for child in drawing.children(element) {
            let child_tag = drawing.elements[child].tag;
            if DEFINITIONS.contains(&child_tag) || GRADIENTS.contains(&child_tag) {
                continue;
            }
            self.visit(child, own)?;
            if tag == "switch" && self.meets_conditions(child) {
                break;
            }
        }
        Ok(())
    }

    /// A marker, mask or clip path inherits from its own ancestors.
    fn visit_definition(&mut self, definition: usize) -> Result<(), Feature> {
        if self.open_definitions.contains(&definition) {
            return Ok(());
        }
        let elements = &self.links.drawing.elements;
        let ancestors =
            std::iter::successors(elements[definition].parent, |&own| elements[own].parent);
        let mut outer = Inherited::INITIAL;
        for ancestor in Vec::from_iter(ancestors).into_iter().rev() {
            outer = Inherited { effect: None, ..self.inherit(ancestor, outer) };
        }
        // A clip path takes the outline of its content, whether or not that is filled.
        if elements[definition].tag == "clipPath" {
            outer.inks = Inherited::INITIAL.inks;
        }
        self.open_definitions.push(definition);
        self.visit(definition, outer)?;
        self.open_definitions.pop();
        Ok(())
    }

    fn check_own_paint(&self, element: usize, own: Inherited) -> Result<(), Feature> {
        let drawing = self.links.drawing;
        let (tag, has_content) =
            (drawing.elements[element].tag, drawing.elements[element].has_content);
        let is_painted = own.paints_with(Ink::Drawn) || own.paints_with(Ink::Pattern);
        let is_elsewhere = |link: &str| !link.is_empty() && !link.trim_start().starts_with('#');
        match tag {
            "image" if has_content => Err("an `<image>`"),
            "foreignObject" if has_content => Err("a `<foreignObject>`"),
            "text" | "textPath" | "tspan" | "a" if has_content && is_painted => {
                Err("`<text>`, which must be converted to paths")
            }
            "use" if drawing.attribute(element, "href").is_some_and(is_elsewhere) => {
                Err("a `<use>` of another file")
            }
            _ if !SHAPES.contains(&tag) || !is_painted => Ok(()),
            _ if own.paints_with(Ink::Pattern) => Err("a `<pattern>`"),
            _ => own.effect.map_or(Ok(()), Err),
        }
    }

    /// usvg knows no extension, and takes the user's language to be English.
    fn meets_conditions(&self, element: usize) -> bool {
        let attribute = |name| self.links.drawing.attribute(element, name);
        let is_english = |language: &str| language.trim().split('-').next() == Some("en");
        attribute("requiredExtensions").is_none()
            && attribute("systemLanguage").is_none_or(|all| all.split(',').any(is_english))
    }

    fn inherit(&self, element: usize, mut own: Inherited) -> Inherited {
        for (name, value) in self.links.drawing.attributes(element) {
            let among = |names: &[&str]| names.iter().position(|known| *known == name);
            if value == "inherit" {
                continue;
            } else if let Some(index) = among(&PAINTS) {
                own.inks[index] = self.ink(value).unwrap_or(own.inks[index]);
            } else if let Some(index) = among(&["fill-opacity", "stroke-opacity"]) {
                own.is_clear[index] = is_zero(value);
            } else if let Some(index) = among(&MARKERS) {
                own.markers[index] = self.links.named_by(value, &["marker"]);
            } else if name == "visibility" {
                own.is_hidden = matches!(value, "hidden" | "collapse");
            } else {
                own.effect = self.effect(name, value.trim()).or(own.effect);
            }
        }
        own
    }

    fn ink(&self, paint: &str) -> Option<Ink> {
        Some(match Paint::from_str(paint).ok()? {
            Paint::None => Ink::None,
            Paint::Color(color) if color.alpha == 0 => Ink::None,
            Paint::FuncIRI(id, _) if self.has_content(self.links.find(id, &["pattern"])) => {
                Ink::Pattern
            }
            _ => Ink::Drawn,
        })
    }

    fn effect(&self, name: &str, value: &str) -> Option<Feature> {
        let is_function = value.contains('(');
        let is_link = value.starts_with("url(") && value.matches('(').count() == 1;
        match name {
            "filter" if is_link => {
                self.has_content(self.links.named_by(value, &["filter"])).then_some("a `<filter>`")
            }
            "filter" if is_function => Some("a `filter` function"),
            "clip-path" if is_function && !is_link => Some("a `clip-path` that is a CSS shape"),
            "mix-blend-mode"
                if !matches!(value, "normal" | "initial" | "unset" | "passthrough") =>
            {
                Some("a `mix-blend-mode`")
            }
            _ => None,
        }
    }

    fn has_content(&self, element: Option<usize>) -> bool {
        element.is_some_and(|element| self.links.drawing.elements[element].has_content)
    }
}
