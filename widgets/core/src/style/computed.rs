//! A node's resolved style, in groups that are shared between nodes and compared separately.
//!
//! Lengths are logical pixels with no ems left, and colours no longer depend on anything.

use std::cell::Cell;
use std::rc::Rc;

use peniko::Color;
use taffy::{CompactLength, LengthPercentage};

use super::*;

#[derive(Clone, Debug)]
pub(crate) struct Computed {
    pub layout: Rc<LayoutStyle>,
    pub look: Rc<Look>,
    pub text: Rc<TextStyle>,
    pub inherited: Rc<Inherited>,
    /// The scale that the border widths in `layout` are snapped for.
    pub(super) scale: f32,
    /// Whether a child has taken a value from `layout` or `look` with `inherit`.
    pub(super) lends: Cell<bool>,
}

impl PartialEq for Computed {
    fn eq(&self, other: &Self) -> bool {
        same(&self.look, &other.look)
            && same(&self.layout, &other.layout)
            && same(&self.text, &other.text)
            && same(&self.inherited, &other.inherited)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayoutStyle {
    pub taffy: taffy::Style,
    /// Whether the node's own box depends on the size of its parent.
    pub has_percentages: bool,
    pub overflow: [Overflow; 2],
    pub order: i32,
}

/// What children inherit, besides the shape of text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Inherited {
    pub color: Color,
    pub text_fill: Option<Rc<Paint>>,
    pub caret_color: Color,
    pub selection_color: Color,
    pub placeholder_color: Color,
    pub scrollbar_color: Color,
    pub cursor: Cursor,
    pub visible: bool,
    pub scheme: ColorScheme,
    pub variables: Variables,
    /// The four colours above as declared, since they may follow a descendant's text colour.
    pub(super) part_colors: [ColorValue; 4],
    pub(super) pointer_events: PointerEvents,
    pub(super) decoration: Decoration,
}

/// CSS's `medium`.
const LINE_WIDTH: f32 = 3.0;

impl Computed {
    /// The style of a node that has no declarations and no parent.
    pub fn initial() -> Rc<Self> {
        let taffy = taffy::Style { position: taffy::Position::Relative, ..taffy::Style::DEFAULT };
        let look = Look {
            background: Color::TRANSPARENT,
            opacity: 1.0,
            z_index: None,
            pointer_events: true,
            layers: Shared::default(),
            motion: Shared::default(),
            frame: Shared::new(Frame { widths: [LINE_WIDTH; 4], ..Frame::default() }),
            rare: Shared::new(Rare {
                outline_width: LINE_WIDTH,
                origin: [Length::HALF; 2],
                scale: [1.0; 2],
                ..Rare::default()
            }),
        };
        let mut inherited = Inherited {
            color: Color::BLACK,
            text_fill: None,
            caret_color: Color::BLACK,
            selection_color: Color::BLACK,
            placeholder_color: Color::BLACK,
            scrollbar_color: Color::BLACK,
            cursor: Cursor::Auto,
            visible: true,
            scheme: ColorScheme::Light,
            variables: Variables::default(),
            part_colors: [1.0, 0.25, 0.55, 0.4].map(|alpha| ColorValue::CURRENT.faded(alpha)),
            pointer_events: PointerEvents::Auto,
            decoration: Decoration::None,
        };
        inherited.resolve_part_colors();
        let overflow = [Overflow::Visible; 2];
        Rc::new(Self {
            layout: Rc::new(LayoutStyle { taffy, has_percentages: false, overflow, order: 0 }),
            look: Rc::new(look),
            text: Rc::default(),
            inherited: Rc::new(inherited),
            scale: 1.0,
            lends: Cell::new(false),
        })
    }

    /// Whether children that were styled under one of the two need no restyle under the other.
    pub fn inherits_same(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || !(self.lends.get() || other.lends.get())
                && same(&self.text, &other.text)
                && same(&self.inherited, &other.inherited)
    }

    /// Works out the values that follow from others. Groups that need no change stay shared.
    pub fn finish(&mut self) {
        self.finish_look();
        let decoration = self.inherited.decoration;
        let lines = [Decoration::Underline, Decoration::LineThrough]
            .map(|line| decoration == line || decoration == Decoration::Both);
        if lines != [self.text.underline, self.text.strikethrough] {
            let text = Rc::make_mut(&mut self.text);
            [text.underline, text.strikethrough] = lines;
        }
        if let Some(inherited) = Rc::get_mut(&mut self.inherited) {
            inherited.resolve_part_colors();
        }
        let widths = self.look.frame.device_widths(self.scale);
        let [top, right, bottom, left] = widths.map(|w| LengthPercentage::length(w / self.scale));
        let border = taffy::Rect { top, right, bottom, left };
        let direction = match self.text.direction {
            Direction::Ltr => taffy::Direction::Ltr,
            Direction::Rtl => taffy::Direction::Rtl,
        };
        if self.layout.taffy.border != border || self.layout.taffy.direction != direction {
            let taffy = &mut Rc::make_mut(&mut self.layout).taffy;
            (taffy.border, taffy.direction) = (border, direction);
        }
        if let Some(layout) = Rc::get_mut(&mut self.layout) {
            layout.finish();
        }
    }

    fn finish_look(&mut self) {
        let current = Some(self.inherited.color);
        let frame = &self.look.frame;
        let has_border = frame.styles != [BorderStyle::None; 4] || frame.capsule.is_some();
        if has_border && frame.colors.contains(&None) {
            let colors = &mut Rc::make_mut(&mut self.look).frame.colors;
            *colors = colors.map(|color| color.or(current));
        }
        let rare = &self.look.rare;
        if rare.outline_style != BorderStyle::None && rare.outline_color.is_none() {
            Rc::make_mut(&mut self.look).rare.outline_color = current;
        }
        let pointer_events = self.inherited.pointer_events == PointerEvents::Auto;
        if self.look.pointer_events != pointer_events {
            Rc::make_mut(&mut self.look).pointer_events = pointer_events;
        }
        if self.look.layers.clips.contains(&BoxArea::Text) {
            let color = Background::new(self.look.background).clip(self.look.layers.color_clip());
            let fill = (self.look.layers.iter().chain([color]))
                .find(|layer| layer.clip == BoxArea::Text && layer.paint != Paint::NONE);
            Rc::make_mut(&mut self.inherited).text_fill = fill.map(|layer| Rc::new(layer.paint));
        }
    }
}

impl Inherited {
    fn resolve_part_colors(&mut self) {
        [self.caret_color, self.selection_color, self.placeholder_color, self.scrollbar_color] =
            self.part_colors.each_ref().map(|color| color.resolve(self));
    }
}

impl LayoutStyle {
    fn finish(&mut self) {
        // As in CSS, a box that scrolls or hides along one axis contains the other too.
        if self.overflow.iter().any(|axis| axis.scrolls() || *axis == Overflow::Hidden) {
            self.overflow = self.overflow.map(|axis| match axis {
                Overflow::Visible => Overflow::Auto,
                Overflow::Clip => Overflow::Hidden,
                other => other,
            });
        }
        let [x, y] = self.overflow.map(|axis| match axis {
            Overflow::Visible => taffy::Overflow::Visible,
            Overflow::Clip => taffy::Overflow::Clip,
            Overflow::Hidden => taffy::Overflow::Hidden,
            Overflow::Auto | Overflow::Scroll => taffy::Overflow::Scroll,
        });
        let style = &mut self.taffy;
        style.overflow = taffy::Point { x, y };
        let relative = |raw: CompactLength| raw.uses_percentage();
        let sides = |r: taffy::Rect<CompactLength>| [r.top, r.right, r.bottom, r.left];
        let bounds = [style.min_size, style.max_size];
        self.has_percentages = [style.size.width, style.size.height, style.flex_basis]
            .map(|size| size.into_raw())
            .into_iter()
            .chain(bounds.iter().flat_map(|size| [size.width.into_raw(), size.height.into_raw()]))
            .chain(sides(style.inset.map(|side| side.into_raw())))
            .chain(sides(style.margin.map(|side| side.into_raw())))
            .chain(sides(style.padding.map(|side| side.into_raw())))
            .any(relative);
    }
}
