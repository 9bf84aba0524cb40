//! What a text style comes to with the fonts at hand, shared by all the text in that style.

use std::rc::Rc;

use super::shaped::{Shaped, Strut};
use super::span::SpanStyle;
use super::typeface::{Request, Typeface};
use super::{Fonts, TextStyle};
use crate::style::{Direction, OverflowWrap, TextOverflow, TextWrap, WordBreak, same};

pub(super) struct ResolvedStyle {
    pub source: Rc<TextStyle>,
    /// The generation of the fonts that it was resolved with.
    pub generation: u32,
    pub typeface: Rc<Typeface>,
    pub strut: Strut,
    pub rtl: bool,
    pub wraps: bool,
    pub long_words: OverflowWrap,
    /// The shaped ellipsis, if the style truncates lines.
    pub ellipsis: Option<Box<Shaped>>,
}

impl Fonts {
    #[inline]
    pub(super) fn resolve(&mut self, style: &Rc<TextStyle>) -> Rc<ResolvedStyle> {
        let known = self.styles.find(|known| Rc::ptr_eq(&known.source, style));
        known.unwrap_or_else(|| self.resolve_by_value(style))
    }

    fn resolve_by_value(&mut self, style: &Rc<TextStyle>) -> Rc<ResolvedStyle> {
        if let Some(known) = self.styles.find(|known| same(&known.source, style)) {
            return known;
        }
        let typeface = self.typeface(Request::new(style, &SpanStyle::default()));
        let wraps = style.wrap == TextWrap::Wrap;
        let is_cut_short = style.wrap == TextWrap::NoWrap
            && style.overflow == TextOverflow::Ellipsis
            || style.line_clamp > 0;
        let ellipsis = is_cut_short.then(|| {
            let uncut =
                TextStyle { overflow: TextOverflow::Clip, line_clamp: 0, ..(**style).clone() };
            Box::new(self.shape("…", &Rc::new(uncut), &[]))
        });
        self.styles.insert(ResolvedStyle {
            source: style.clone(),
            generation: self.generation(),
            strut: typeface.strut(style.line_height),
            typeface,
            rtl: style.direction == Direction::Rtl,
            wraps,
            long_words: match style.word_break {
                WordBreak::BreakWord => OverflowWrap::Anywhere,
                _ => style.overflow_wrap,
            },
            ellipsis,
        })
    }
}
