//! What an app says of each column of a table.

use std::ops::RangeInclusive;
use std::rc::Rc;

use cloisonne_core::style::{Align, Justify, Length, Style, Styled};
use cloisonne_core::{AnyView, Ui};

use cloisonne_widgets::controls::{LabelView, text};

use super::values::{CellEditor, CellValue, Values};

/// The allowed widths of a column, in logical pixels.
pub(super) const WIDTHS: RangeInclusive<f64> = 32.0..=10_000.0;

type CellText = Rc<dyn Fn(&Ui, usize) -> String>;
type BuildCell = Box<dyn FnMut(&mut Ui, usize) -> AnyView>;
type BuildHeading = Box<dyn FnMut(&mut Ui) -> AnyView>;

/// One column of a [`table`](super::table()).
#[must_use]
pub struct TableColumn {
    pub(super) title: Title,
    pub(super) name: Option<String>,
    pub(super) heading: Option<BuildHeading>,
    pub(super) values: Option<Values>,
    /// The shape that the app gave, before the user or a saved layout changed its width.
    pub(super) shape: Shape,
    pub(super) sortable: bool,
    pub(super) build: BuildCell,
    pub(super) copied: Option<CellText>,
}

/// What a column is called on screen, in messages and to screen readers.
#[derive(Clone)]
pub(super) struct Title {
    pub given: Rc<str>,
    is_translated: bool,
}

impl Title {
    pub fn shown(&self, ui: &Ui) -> String {
        if self.is_translated { ui.translate(&self.given) } else { self.given.to_string() }
    }
}

/// What a column's heading and cells have in common.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub width: f64,
    pub grow: f32,
    alignment: Alignment,
}

#[derive(Clone, Copy, PartialEq)]
enum Alignment {
    Start,
    End,
    Right,
}

impl Shape {
    pub fn style(self) -> Style {
        let sized = Style::new().width(self.width).min_width(0).grow(self.grow).shrink(0.0);
        let justify =
            if self.alignment == Alignment::End { Justify::FlexEnd } else { Justify::Normal };
        sized.align_items(Align::Center).justify_content(justify)
    }

    /// Flexbox knows only the start and the end, so a margin is what reaches the right in both directions.
    pub fn align(self, content: AnyView) -> AnyView {
        if self.alignment == Alignment::Right { content.margin_left(Length::AUTO) } else { content }
    }

    /// This shape at a width that does not grow.
    pub fn fixed_at(mut self, width: f64) -> Self {
        self.set_width(width);
        Self { grow: 0.0, ..self }
    }

    fn set_width(&mut self, width: f64) {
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
        let shape = Shape { width: 120.0, grow: 0.0, alignment: Alignment::Start };
        let build = Box::new(move |ui: &mut Ui, row| build(ui, row).into());
        let (title, name, heading, values) =
            (Title { given: title.into().into(), is_translated: false }, None, None, None);
        Self { title, name, heading, values, shape, sortable: false, build, copied: None }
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

    /// A column that shows the values which `read` gives. In a table with
    /// [`on_edit`](super::TableView::on_edit), the user can type and paste others.
    pub fn values(
        title: impl Into<String>,
        editor: CellEditor,
        read: impl Fn(&Ui, usize) -> CellValue + 'static,
    ) -> Self {
        let values = Values::new(editor, read);
        let shown = values.clone();
        let column = Self::new(title, move |_, row| {
            let own = shown.clone();
            shown.notation.dress(text(move |ui| own.text(ui, row)).ellipsis().min_width(0))
        });
        column.with_values(values)
    }

    pub(super) fn with_values(self, values: Values) -> Self {
        let column = if values.notation.is_numeric() { self.align_right() } else { self };
        let Values { notation, read, .. } = values.clone();
        let column = column.copied_as(move |ui, row| notation.for_copying(ui, &read(ui, row)));
        Self { values: Some(values), ..column }
    }

    /// Shows the view that `build` makes from a row's number in place of the column's own, as for a
    /// badge in a column of [values](Self::values). Editing and copying stay as they were.
    pub fn cell<V: Into<AnyView>>(
        self,
        mut build: impl FnMut(&mut Ui, usize) -> V + 'static,
    ) -> Self {
        Self { build: Box::new(move |ui, row| build(ui, row).into()), ..self }
    }

    /// [Translates](Ui::translate) the title, and the options of a [choice](CellEditor::Choice).
    /// They follow a change of language in place.
    pub fn translated(mut self) -> Self {
        self.title.is_translated = true;
        self.values.iter().for_each(|values| values.notation.is_translated.set(true));
        self
    }

    /// Refuses the typed or pasted values for which `check` gives a reason. It has no effect on a
    /// column that is not one of [`values`](Self::values).
    pub fn check(
        mut self,
        check: impl Fn(&Ui, &CellValue) -> Result<(), String> + 'static,
    ) -> Self {
        if let Some(values) = &mut self.values {
            values.check = Some(Rc::new(check));
        }
        self
    }

    /// Shows any view as the heading. Screen readers and messages still use the title.
    pub fn heading<V: Into<AnyView>>(self, mut build: impl FnMut(&mut Ui) -> V + 'static) -> Self {
        Self { heading: Some(Box::new(move |ui| build(ui).into())), ..self }
    }

    /// Sets what a [`ColumnLayout`](super::ColumnLayout) calls the column, in place of its title.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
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

    /// Aligns the content to the end of the cell.
    pub fn align_end(mut self) -> Self {
        self.shape.alignment = Alignment::End;
        self
    }

    /// Aligns the content to the right in either direction of text, so that numbers' digits line up.
    pub fn align_right(mut self) -> Self {
        self.shape.alignment = Alignment::Right;
        self
    }

    /// Lets the user click the heading to ask for a [`Sort`](super::Sort).
    pub fn sortable(mut self) -> Self {
        self.sortable = true;
        self
    }
}
