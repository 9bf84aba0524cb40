//! Line numbers beside a text area.

use cloisonne_core::kurbo::Point;
use cloisonne_core::style::{Overflow, Styled};
use cloisonne_core::text::TextLayout;
use cloisonne_core::{Cx, Event, EventType, MeasureCx, Measured, PaintCx, Space, View, Widget};

use cloisonne_widgets::authoring::OwnId;
use cloisonne_widgets::controls::{LinesShown, TextInput};

/// The gutter has room for at least so many digits, so that it seldom changes its width.
const LEAST_DIGITS: usize = 3;

/// The widget of [`line_numbers`].
#[derive(Debug)]
#[non_exhaustive]
pub struct NumberedText;

/// Puts the number of each line beside a text area. Give the font and the size to this view.
pub fn line_numbers(area: View<TextInput>) -> View<NumberedText> {
    let own = OwnId::default();
    let gutter = own.of(View::new(Gutter::default())).overflow(Overflow::Hidden);
    let area = area.on(move |ui, shown: &LinesShown| {
        own.get().and_then(|id| ui.update(id.typed(), |own: &mut Gutter, cx| own.show(cx, shown)));
    });
    View::new(NumberedText)
        .default_stylesheet(include_str!("line_numbers.css"))
        .child(gutter)
        .child(area)
}

impl Widget for NumberedText {
    fn name(&self) -> &'static str {
        "numbered-text"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }
}

#[derive(Default)]
struct Gutter {
    shown: LinesShown,
    /// One for each line that is shown.
    numbers: Vec<TextLayout>,
    widest: TextLayout,
}

impl Gutter {
    fn show(&mut self, cx: &mut Cx<'_>, shown: &LinesShown) {
        let old = std::mem::replace(&mut self.shown, shown.clone()).lines;
        let first = old.first().map_or(0, |line| line.index);
        let mut kept = Vec::from_iter(self.numbers.drain(..).map(Some));
        self.numbers.extend(shown.lines.iter().map(|line| {
            let kept = line.index.checked_sub(first).and_then(|at| kept.get_mut(at)?.take());
            kept.unwrap_or_else(|| TextLayout::new((line.index + 1).to_string()))
        }));
        match self.widest.set_text("0".repeat(shown.count.to_string().len().max(LEAST_DIGITS))) {
            true => cx.request_layout(),
            false => cx.request_paint(),
        }
    }
}

impl Widget for Gutter {
    fn name(&self) -> &'static str {
        "gutter"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let (id, ui) = (cx.id(), cx.ui());
        if let Event::Wheel(delta) = event
            && let Some(&area) =
                ui.parent(id).map(|both| ui.children(both)).unwrap_or_default().get(1)
        {
            ui.scroll_to(area, ui.scroll_offset(area) + *delta);
            cx.handled();
        }
    }

    fn measure(&mut self, cx: &mut MeasureCx<'_>, _: Space) -> Measured {
        Measured::new((self.widest.size_at(cx, f64::INFINITY).width.ceil(), 0.0))
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        let area = cx.content_box();
        for (line, number) in self.shown.lines.iter().zip(&mut self.numbers) {
            let color =
                if line.index == self.shown.current { cx.color() } else { cx.placeholder_color() };
            number.set_width(area.width());
            cx.colored_text(number, Point::new(area.x0, line.top), color);
        }
    }
}
