//! Turns a paragraph into shaped text: masked or highlighted, and in the direction of its line.

use std::borrow::Cow;
use std::rc::Rc;

use peniko::Color;
use unicode_segmentation::UnicodeSegmentation;

use super::Editor;
use super::document::{At, LINE_ENDS, Paragraph, find_line_end};
use crate::style::{Direction, UnicodeBidi};
use crate::text::shaped::Shaped;
use crate::text::{BULLET, TextContext, TextStyle};

/// Replaces line ends with spaces of the same length in bytes, so that offsets stay valid.
fn on_one_line(text: &str) -> Cow<'_, str> {
    if find_line_end(text).is_none() {
        return text.into();
    }
    const EN_SPACE: &str = "\u{2002}";
    text.replace(['\n', '\r'], " ").replace(LINE_ENDS, EN_SPACE).into()
}

impl Editor {
    /// Shapes `paragraph` as a part of the line that `at` is in.
    pub(super) fn shape_as(
        &self,
        cx: &mut impl TextContext,
        at: At,
        paragraph: &Paragraph,
    ) -> Shaped {
        let (fonts, text, directed) = (cx.parts().0, &paragraph.text, self.style_of_piece(at));
        let style = directed.as_ref().unwrap_or(self.style());
        if !self.masked {
            // Colours take no part in shaping.
            return fonts.shape(&on_one_line(text), style, &paragraph.spans(&|_| Color::BLACK));
        }
        let starts: Vec<usize> = text.grapheme_indices(true).map(|(at, _)| at).collect();
        let mut shaped = fonts.shape(&BULLET.repeat(starts.len()), style, &[]);
        for cluster in &mut shaped.clusters {
            cluster.start = starts[cluster.start as usize / BULLET.len()] as u32;
        }
        Shaped { len: text.len() as u32, ..shaped }
    }

    fn style(&self) -> &Rc<TextStyle> {
        &self.view.style.as_ref().expect("the style was set").0
    }

    /// A style with the direction of a piece's line, where its own first letter would decide that.
    fn style_of_piece(&self, at: At) -> Option<Rc<TextStyle>> {
        (self.document[at].is_piece() && self.style().bidi == UnicodeBidi::Plaintext).then(|| {
            let direction = if self.is_rtl(at) { Direction::Rtl } else { Direction::Ltr };
            Rc::new(TextStyle { direction, bidi: UnicodeBidi::Normal, ..(**self.style()).clone() })
        })
    }

    /// The direction of the line that a paragraph is in. Only its first piece is searched for a letter.
    pub(super) fn is_rtl(&self, at: At) -> bool {
        let Some((style, _)) = &self.view.style else { return false };
        let is_by_text = style.bidi == UnicodeBidi::Plaintext && !self.masked;
        let text = is_by_text.then(|| &self.document[self.document.first_piece(at)].text);
        text.and_then(|text| Direction::of_text(text)).unwrap_or(style.direction) == Direction::Rtl
    }
}
