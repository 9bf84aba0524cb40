//! What an app says of each column of a table.

use std::ops::RangeInclusive;
use std::rc::Rc;

use cloisonne_core::style::{Align, Justify, Style, Styled};
use cloisonne_core::{AnyView, Ui};

use cloisonne_widgets::controls::{LabelView, text};

/// The allowed widths of a column, in logical pixels.
pub(super) const WIDTHS: RangeInclusive<f64> = 32.0..=10_000.0;

type CellText = Rc<dyn Fn(&Ui, usize) -> String>;
type BuildCell = Box<dyn FnMut(&mut Ui, usize) -> AnyView>;

/// One column of a [`table`](super::table()).
#[must_use]
pub struct TableColumn {
    pub(super) title: String,
    pub(super) shape: Shape,
    pub(super) sortable: bool,
    pub(super) build: BuildCell,
    pub(super) copied: Option<CellText>,
}

/// What a column's heading and cells have in common.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub width: f64,
    pub grow: f32,
    justify: Justify,
}

impl Shape {
    pub fn style(self) -> Style {
        let sized = Style::new().width(self.width).min_width(0).grow(self.grow).shrink(0.0);
        sized.align_items(Align::Center).justify_content(self.justify)
    }

    pub fn set_width(&mut self, width: f64) {
        if !width.is_nan() {
            self.width = width.clamp(*WIDTHS.start(), *WIDTHS.end());
        }
    }
}

impl TableColumn {
    /// A column 120 pixels wide, whose cells `build` makes from their row's number.
    pub fn new<V: Into<AnyView>>(
        title: impl Into<String>,
        mut build: impl FnMut(&mut Ui, usize) -> V + 'static,
    ) -> Self {
        let shape = Shape { width: 120.0, grow: 0.0, justify: Justify::Normal };
        let build = Box::new(move |ui: &mut Ui, row| build(ui, row).into());
        Self { title: title.into(), shape, sortable: false, build, copied: None }
    }

    /// A column of one line of text a row, which follows the signals that `read` reads.
    pub fn text(title: impl Into<String>, read: impl Fn(&Ui, usize) -> String + 'static) -> Self {
        let read = Rc::new(read);
        let copied = Some(read.clone() as CellText);
        let column = Self::new(title, move |_, row| {
            let read = read.clone();
            text(move |ui| read(ui, row)).ellipsis().min_width(0)
        });
        Self { copied, ..column }
    }

    /// Sets the cell's text in rows that the user copies. A column with no such text is left out.
    pub fn copied_as(self, read: impl Fn(&Ui, usize) -> String + 'static) -> Self {
        Self { copied: Some(Rc::new(read)), ..self }
    }

    /// Sets the width, from 32 to 10,000 pixels.
    pub fn width(mut self, width: impl Into<f64>) -> Self {
        self.shape.set_width(width.into());
        self
    }

    /// Gives the column this share of the table's spare width, until the user resizes a column.
    pub fn grow(mut self, share: f32) -> Self {
        self.shape.grow = share;
        self
    }

    /// Aligns the content to the end of the cell, as suits numbers.
    pub fn align_end(mut self) -> Self {
        self.shape.justify = Justify::FlexEnd;
        self
    }

    /// Lets the user click the heading to ask for a [`Sort`](super::Sort).
    pub fn sortable(mut self) -> Self {
        self.sortable = true;
        self
    }
}
