//! Reduces a document to the parts that are drawn, with its CSS turned into attributes.
//!
//! usvg is given only this. So it spends nothing on patterns, filters, text and
//! images, and what it will spend on the rest can be counted beforehand.

use std::ops::Range;

use usvg::roxmltree::{Attribute, Document, Node};

use super::budget::{Budget, Cause, too_deep};
use super::marks::CURRENT;
use super::styles::{Sheet, sheets, without_comments};
use super::{Svg, SvgError};

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const XLINK_NAMESPACE: &str = "http://www.w3.org/1999/xlink";

pub const SHAPES: &[&str] = &["circle", "ellipse", "line", "path", "polygon", "polyline", "rect"];
pub const GRADIENTS: &[&str] = &["linearGradient", "radialGradient"];
pub const MASKS: &[&str] = &["clipPath", "mask"];
/// These clip their content.
pub const VIEWPORTS: &[&str] = &["svg", "symbol"];
const OTHERS: &[&str] = &["a", "defs", "g", "marker", "stop", "switch", "use"];
/// These become `<defs>` for usvg, since a `<use>` may still copy what is in them.
const UNDRAWN_CONTAINERS: &[&str] = &["filter", "pattern"];
/// These reach usvg empty, since a `<switch>` may choose them.
const UNDRAWN_CONTENT: &[&str] = &["foreignObject", "image", "text", "textPath", "tspan"];
/// These are kept from usvg.
const UNDRAWN_PROPERTIES: &[&str] = &["filter", "mix-blend-mode"];

/// The attributes that bear on what is drawn, besides properties and `href`.
#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "clipPathUnits", "maskContentUnits", "maskUnits",
    "cx", "cy", "d", "fr", "fx", "fy", "gradientTransform", "gradientUnits", "height", "id",
    "markerHeight", "markerUnits", "markerWidth", "offset", "orient", "pathLength", "points",
    "preserveAspectRatio", "r", "refX", "refY", "requiredExtensions", "requiredFeatures", "rx", "ry",
    "spreadMethod", "systemLanguage", "viewBox", "width", "x", "x1", "x2", "y", "y1", "y2",
];

/// Elements in document order, so that the descendants of each follow it.
#[derive(Default)]
pub struct Drawing {
    pub elements: Vec<Element>,
    /// The name of each attribute, and the place of its value in `values`.
    attributes: Vec<(&'static str, Range<usize>)>,
    values: String,
}

pub struct Element {
    pub tag: &'static str,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
    /// Its length in the original text, with its descendants.
    pub source_bytes: usize,
    /// Whether an element of a kind that is not drawn has anything in it to show.
    pub has_content: bool,
    attributes: Range<usize>,
}

impl Drawing {
    pub fn of(document: &Document<'_>, budget: &mut Budget) -> Result<Self, SvgError> {
        let (root, mut texts) = (document.root_element(), sheets(document));
        if !root.has_attribute("color") {
            let usvg::Color { red, green, blue } = CURRENT;
            texts.insert(0, format!("svg:first-child {{ color: rgb({red}, {green}, {blue}) }}"));
        }
        let (mut sheet, mut drawing) = (Sheet::default(), Self::default());
        texts.iter().try_for_each(|css| sheet.read(css, budget))?;
        drawing.add(root, None, 0, &sheet, budget)?;
        Ok(drawing)
    }

    pub fn attributes(&self, element: usize) -> impl Iterator<Item = (&'static str, &str)> {
        let own = &self.attributes[self.elements[element].attributes.clone()];
        own.iter().map(|(name, value)| (*name, &self.values[value.clone()]))
    }

    pub fn attribute(&self, element: usize, name: &str) -> Option<&str> {
        self.attributes(element).find(|attribute| attribute.0 == name).map(|(_, value)| value)
    }

    pub fn children(&self, element: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| (child < self.elements[element].end).then_some(child);
        std::iter::successors(within(element + 1), move |&child| within(self.elements[child].end))
    }

    pub fn to_xml(&self) -> String {
        let mut xml = String::new();
        if !self.elements.is_empty() {
            self.write(0, &mut xml);
        }
        xml
    }

    fn write(&self, element: usize, xml: &mut String) {
        let tag = match self.elements[element].tag {
            tag if UNDRAWN_CONTAINERS.contains(&tag) => "defs",
            tag if UNDRAWN_CONTENT.contains(&tag) => "text",
            tag => tag,
        };
        xml.extend(["<", tag]);
        // A `<defs>` loses its id, so that a reference to a pattern uses its fallback colour.
        let is_passed =
            |name: &str| !(UNDRAWN_PROPERTIES.contains(&name) || (tag, name) == ("defs", "id"));
        for (name, value) in self.attributes(element).filter(|(name, _)| is_passed(name)) {
            xml.extend([" ", name, "='"]);
            value.chars().for_each(|c| match c {
                '&' | '<' | '\'' | '\t' | '\n' | '\r' => *xml += &format!("&#{};", u32::from(c)),
                c => xml.push(c),
            });
            xml.push('\'');
        }
        xml.push('>');
        if tag != "text" {
            self.children(element).for_each(|child| self.write(child, xml));
        }
        xml.extend(["</", tag, ">"]);
    }

    fn add(
        &mut self,
        node: Node<'_, '_>,
        parent: Option<usize>,
        depth: u32,
        sheet: &Sheet<'_>,
        budget: &mut Budget,
    ) -> Result<(), SvgError> {
        let name = node.tag_name().name();
        let kept =
            [SHAPES, GRADIENTS, MASKS, VIEWPORTS, OTHERS, UNDRAWN_CONTAINERS, UNDRAWN_CONTENT];
        let tag = kept.into_iter().flatten().copied().find(|tag| *tag == name);
        let is_svg = matches!(node.tag_name().namespace(), None | Some(SVG_NAMESPACE));
        let Some(tag) = tag.filter(|_| is_svg) else { return Ok(()) };
        // In a `<switch>`, the sibling after a `<foreignObject>` is its fallback, so that is used.
        let is_in_switch = parent.is_some_and(|parent| self.elements[parent].tag == "switch");
        if tag == "foreignObject" && is_in_switch && node.next_sibling_element().is_some() {
            return Ok(());
        }
        if depth > Svg::MAX_DEPTH {
            return Err(too_deep());
        }
        let (index, first) = (self.elements.len(), self.attributes.len());
        self.add_attributes(node, sheet, budget)?;
        let (attributes, source_bytes) = (first..self.attributes.len(), node.range().len());
        self.elements.push(Element {
            tag,
            parent,
            end: 0,
            source_bytes,
            has_content: has_content(node),
            attributes,
        });
        if !["use", "image", "foreignObject"].contains(&tag) {
            for child in node.children().filter(Node::is_element) {
                self.add(child, Some(index), depth + 1, sheet, budget)?;
            }
        }
        self.elements[index].end = self.elements.len();
        Ok(())
    }

    fn add_attributes(
        &mut self,
        node: Node<'_, '_>,
        sheet: &Sheet<'_>,
        budget: &mut Budget,
    ) -> Result<(), SvgError> {
        let tag = node.tag_name().name();
        let inline = without_comments(node.attribute("style").unwrap_or_default());
        let style = sheet.cascade(node, &inline, budget)?;
        let plain = node.attributes().filter(is_svg_attribute).filter_map(|attribute| {
            Some((*ATTRIBUTES.iter().find(|name| **name == attribute.name())?, attribute.value()))
        });
        let link = href(node).filter(|_| tag == "use" || GRADIENTS.contains(&tag));
        // A clip for each marker would cost usvg a search, and markers seldom overflow.
        let unclipped = (tag == "marker").then_some(("overflow", "visible"));
        let extra = link.map(|link| ("href", link)).into_iter().chain(unclipped);

        let first = self.attributes.len();
        for (name, value) in plain.chain(extra).chain(style.iter()) {
            if self.attributes[first..].iter().all(|(earlier, _)| *earlier != name) {
                // Each value is stored three times: here, in the reduced XML, and in the tree
                // parsed from it.
                let escaped = value.bytes().filter(|byte| b"&<'\t\n\r".contains(byte)).count();
                let bytes = 90 + 3 * value.len() + 8 * escaped;
                budget.spend_bytes(Cause::Markup, bytes as f64)?;
                self.attributes.push((name, self.values.len()..self.values.len() + value.len()));
                self.values += value;
            }
        }
        Ok(())
    }
}

fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let link = |namespace| {
        node.attributes().find(|link| link.name() == "href" && link.namespace() == namespace)
    };
    Some(link(None).or_else(|| link(Some(XLINK_NAMESPACE)))?.value())
}

fn has_content(node: Node<'_, '_>) -> bool {
    let is_written = |child: Node<'_, '_>| {
        child.is_text() && child.text().is_some_and(|text| !text.trim().is_empty())
    };
    let has_link = || href(node).is_some_and(|link| !link.trim().is_empty());
    match node.tag_name().name() {
        "text" | "textPath" | "tspan" => node.children().any(is_written),
        "a" => {
            let is_text =
                |parent: Node<'_, '_>| UNDRAWN_CONTENT.contains(&parent.tag_name().name());
            node.parent().is_some_and(is_text) && node.children().any(is_written)
        }
        "image" => has_link(),
        "pattern" | "filter" => has_link() || node.first_element_child().is_some(),
        "foreignObject" => node.children().any(|child| child.is_element() || is_written(child)),
        _ => false,
    }
}

pub fn is_svg_attribute(attribute: &Attribute<'_, '_>) -> bool {
    let xml = "http://www.w3.org/XML/1998/namespace";
    attribute.namespace().is_none_or(|uri| [SVG_NAMESPACE, XLINK_NAMESPACE, xml].contains(&uri))
}
