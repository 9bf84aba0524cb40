//! Charges for a drawing as usvg will write it out: with a copy for each `<use>`, a marker at each
//! vertex, and a gradient, clip path and mask for each shape.

use std::str::FromStr;

use svgtypes::{Paint, ViewBox};

use super::budget::{Budget, Cause, too_deep};
use super::drawing::{GRADIENTS, MASKS, SHAPES, VIEWPORTS};
use super::links::{Links, MARKERS, PAINTS};
use super::segments::{Segments, longest};
use super::styles::PROPERTIES;
use super::{Svg, SvgError};

/// The sizes of things in usvg's trees, in bytes.
const ELEMENT_BYTES: f64 = 420.0;
const ATTRIBUTE_BYTES: f64 = 40.0;
const SEGMENT_BYTES: f64 = 26.0;
const STOP_BYTES: f64 = 12.0;

pub fn charge(links: &Links<'_>, source_bytes: usize, budget: &mut Budget) -> Result<(), SvgError> {
    check_copied_length(links, source_bytes)?;
    let mut walk =
        Walk { links, budget, open_markers: Vec::new(), gradient_paints: 0.0, masks: 0.0 };
    walk.visit(0, Inherited::default(), Place { copies: 1.0, depth: 0, context: [None; 2] })
}

fn check_copied_length(links: &Links<'_>, mut length: usize) -> Result<(), SvgError> {
    let elements = &links.drawing.elements;
    let targets = Vec::from_iter((0..elements.len()).map(|element| links.copied_by(element)));
    let mut pending = vec![0];
    while let Some(copied) = pending.pop() {
        for &target in targets[copied..elements[copied].end].iter().flatten() {
            // An entity can stand for more elements than it has bytes.
            length += elements[target].source_bytes.max(elements[target].end - target);
            if length > Svg::MAX_BYTES {
                return Err(SvgError::TooLong);
            }
            pending.push(target);
        }
    }
    Ok(())
}

/// What an element has from its own attributes and its ancestors'.
#[derive(Clone, Copy, Default)]
struct Inherited {
    markers: [Option<usize>; MARKERS.len()],
    inks: [Ink; PAINTS.len()],
    /// Each shape parses the values that it inherits, and searches its ancestors for them.
    value_bytes: f64,
    search_steps: f64,
    /// Each shape has a copy of the dash pattern, and searches again for each dash in `em`s.
    dash_bytes: f64,
    dashes_in_ems: f64,
    /// An upper bound on both the font size and the viewport's size.
    unit: f64,
}

#[derive(Clone, Copy, Default)]
enum Ink {
    #[default]
    Plain,
    Gradient(usize),
    /// One of the paints of the `<use>` or marked shape that brought the element in.
    Context(usize),
}

impl Inherited {
    fn gradients(&self, place: Place) -> [Option<usize>; PAINTS.len()] {
        self.inks.map(|ink| match ink {
            Ink::Plain => None,
            Ink::Gradient(gradient) => Some(gradient),
            Ink::Context(paint) => place.context[paint],
        })
    }
}

/// Where an element is written out.
#[derive(Clone, Copy)]
struct Place {
    copies: f64,
    depth: u32,
    /// The gradients that `context-fill` and `context-stroke` stand for.
    context: [Option<usize>; PAINTS.len()],
}

/// Each visit spends at least one element's bytes, so the budget bounds the walk too.
struct Walk<'a> {
    links: &'a Links<'a>,
    budget: &'a mut Budget,
    /// usvg leaves out a marker or a mask within itself.
    open_markers: Vec<usize>,
    gradient_paints: f64,
    masks: f64,
}

impl Walk<'_> {
    fn visit(&mut self, element: usize, outer: Inherited, place: Place) -> Result<(), SvgError> {
        if place.depth > Svg::MAX_DEPTH {
            return Err(too_deep());
        }
        let drawing = self.links.drawing;
        let cause = if self.open_markers.is_empty() { Cause::Shapes } else { Cause::Markers };
        let own = self.inherit(element, outer);
        let (count, bytes) = self.attribute_sizes(element);
        let parsing = (bytes + outer.value_bytes) * Budget::STEPS_PER_BYTE;
        let searching = own.search_steps * (1.0 + own.dashes_in_ems);
        self.budget.spend_steps(cause, place.copies * (parsing + searching))?;
        self.budget.spend_bytes(cause, place.copies * (ELEMENT_BYTES + count * ATTRIBUTE_BYTES))?;

        let inside = Place { depth: place.depth + 1, ..place };
        let tag = drawing.elements[element].tag;
        let is_marker = tag == "marker" || MASKS.contains(&tag);
        // A marker's content is also charged where it stands, since usvg parses it there.
        self.open_markers.extend(is_marker.then_some(element));
        let linked = ["clip-path", "mask"]
            .map(|name| self.links.named_by(drawing.attribute(element, name)?, MASKS));
        let is_viewport = VIEWPORTS.contains(&tag);
        for _ in 0..linked.iter().flatten().count() + usize::from(is_viewport) {
            // usvg compares each clip path and mask with all the others.
            self.masks += place.copies;
            self.budget.spend_steps(Cause::Masks, place.copies * self.masks * 4.0)?;
        }
        linked
            .into_iter()
            .flatten()
            .try_for_each(|mask| self.visit_marker(mask, own.unit, inside))?;
        if let Some(target) = self.links.copied_by(element) {
            self.charge_gradients(own, place)?;
            return self.visit(target, own, Place { context: own.gradients(place), ..inside });
        }
        if SHAPES.contains(&drawing.elements[element].tag) {
            let segments = Segments::of(drawing, element, own.unit);
            // Only arcs give a shape more segments than it has bytes.
            let is_round = segments.count > 100.0 + bytes;
            let bytes = place.copies * (segments.count * SEGMENT_BYTES + own.dash_bytes);
            self.budget.spend_steps(Cause::Arcs, place.copies * segments.arc_steps)?;
            self.budget.spend_bytes(if is_round { Cause::Arcs } else { cause }, bytes)?;
            self.charge_gradients(own, place)?;
            for (marker, vertices) in own.markers.into_iter().zip([1.0, segments.count - 2.0, 1.0])
            {
                let copies = place.copies * vertices.max(1.0);
                let place = Place { copies, context: own.gradients(place), ..inside };
                marker.map_or(Ok(()), |marker| self.visit_marker(marker, own.unit, place))?;
            }
        }
        drawing.children(element).try_for_each(|child| self.visit(child, own, inside))?;
        self.open_markers.pop_if(|_| is_marker);
        Ok(())
    }

    /// A marker inherits from its own ancestors, but takes the viewport of the shape that it marks.
    fn visit_marker(&mut self, marker: usize, unit: f64, place: Place) -> Result<(), SvgError> {
        if self.open_markers.contains(&marker) {
            return Ok(());
        }
        let parent = |element: &usize| self.links.drawing.elements[*element].parent;
        let ancestors = Vec::from_iter(std::iter::successors(parent(&marker), parent));
        let mut outer = Inherited { unit, ..Default::default() };
        for ancestor in ancestors.into_iter().rev() {
            let steps = self.attribute_sizes(ancestor).1 * Budget::STEPS_PER_BYTE;
            self.budget.spend_steps(Cause::Markers, steps + 100.0)?;
            outer = self.inherit(ancestor, outer);
        }
        self.visit(marker, outer, place)
    }

    fn charge_gradients(&mut self, own: Inherited, place: Place) -> Result<(), SvgError> {
        let drawing = self.links.drawing;
        for gradient in own.gradients(place).into_iter().flatten() {
            // usvg compares each copy of a gradient with all the others.
            self.gradient_paints += place.copies;
            self.budget.spend_steps(Cause::Gradients, place.copies * self.gradient_paints / 2.0)?;
            let (mut templates, mut next) = (Vec::new(), Some(gradient));
            while let Some(template) = next.filter(|next| !templates.contains(next)) {
                templates.push(template);
                if templates.len() > Svg::MAX_DEPTH as usize {
                    return Err(too_deep());
                }
                let stops = drawing.children(template).count() as f64;
                let stop_bytes = drawing.children(template).map(|at| self.attribute_sizes(at).1);
                let bytes = 10.0 * self.attribute_sizes(template).1 + stop_bytes.sum::<f64>();
                let steps = bytes * Budget::STEPS_PER_BYTE + stops * (32.0 + stops / 8.0);
                self.budget.spend_steps(Cause::Gradients, place.copies * steps)?;
                let bytes = 200.0 + stops * STOP_BYTES;
                self.budget.spend_bytes(Cause::Gradients, place.copies * bytes)?;
                let is_gradient = |at: &usize| GRADIENTS.contains(&drawing.elements[*at].tag);
                next = self.links.href(template).map(|[_, last]| last).filter(is_gradient);
            }
        }
        Ok(())
    }

    /// The number of an element's attributes, and the length of their values.
    fn attribute_sizes(&self, element: usize) -> (f64, f64) {
        let lengths = self.links.drawing.attributes(element).map(|(_, value)| value.len() as f64);
        lengths.fold((0.0, 0.0), |(count, bytes), length| (count + 1.0, bytes + length))
    }

    fn inherit(&self, element: usize, outer: Inherited) -> Inherited {
        let (drawing, mut own) = (self.links.drawing, outer);
        own.search_steps += 64.0;
        // 100 is an upper bound on the default font size and viewport.
        own.unit = own.unit.max(100.0);
        if let Some(size) = drawing.attribute(element, "font-size") {
            let is_larger = size.contains("large");
            own.unit =
                if is_larger { 2.0 * own.unit } else { own.unit.max(longest(size, own.unit)) };
        }
        let unit = own.unit;
        for (name, value) in drawing.attributes(element) {
            own.search_steps += 16.0;
            if PROPERTIES.contains(&name) && name != "transform" {
                own.value_bytes += value.len() as f64;
            }
            let among = |names: &[&str]| names.iter().position(|known| *known == name);
            if value == "inherit" {
                continue;
            } else if let Some(index) = among(&MARKERS) {
                own.markers[index] = self.links.named_by(value, &["marker"]);
            } else if let Some(index) = among(&PAINTS) {
                own.inks[index] = match Paint::from_str(value) {
                    Ok(Paint::FuncIRI(id, _)) => {
                        self.links.find(id, GRADIENTS).map_or(Ink::Plain, Ink::Gradient)
                    }
                    Ok(Paint::ContextFill) => Ink::Context(0),
                    Ok(Paint::ContextStroke) => Ink::Context(1),
                    _ => Ink::Plain,
                };
            } else if name == "stroke-dasharray" {
                own.dash_bytes = 4.0 * value.len() as f64;
                own.dashes_in_ems = value.matches('e').count() as f64;
            } else if name == "width" || name == "height" {
                own.unit = own.unit.max(longest(value, unit));
            } else if name == "viewBox"
                && let Ok(view) = ViewBox::from_str(value)
            {
                own.unit = own.unit.max(view.w).max(view.h);
            }
        }
        own
    }
}
