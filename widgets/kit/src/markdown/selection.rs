//! One selection across the labels of a document.

use std::ops::Range;

use cloisonne_core::kurbo::Point;
use cloisonne_core::text::Unit;
use cloisonne_core::{Handle, Ui, WidgetId};

use super::views::{Cells, Marker};
use cloisonne_widgets::authoring::ancestor;
use cloisonne_widgets::controls::Label;

/// Which label, and which byte of it.
type Place = (usize, usize);

#[derive(Default)]
pub(super) struct Selection {
    /// The document's labels in order, as they were when the selection began.
    labels: Vec<Handle<Label>>,
    /// The range that the initial press selected, which a drag extends.
    grabbed: Range<Place>,
    selected: Range<Place>,
}

impl Selection {
    pub fn is_empty(&self) -> bool {
        self.selected.is_empty()
    }

    pub fn clear(&mut self, ui: &mut Ui) {
        self.select(ui, Range::default());
        self.labels.clear();
    }

    fn begin(&mut self, ui: &mut Ui, document: WidgetId) {
        self.clear(ui);
        let mut open = vec![document];
        while let Some(id) = open.pop() {
            self.labels.extend(ui.handle::<Label>(id));
            open.extend(
                ui.children(id).into_iter().rev().filter(|&id| ui.handle::<Marker>(id).is_none()),
            );
        }
    }

    pub fn select_all(&mut self, ui: &mut Ui, document: WidgetId) {
        self.begin(ui, document);
        self.select(ui, (0, 0)..(self.labels.len().saturating_sub(1), usize::MAX));
    }

    /// `at` is a point of the window.
    pub fn press(&mut self, ui: &mut Ui, document: WidgetId, at: Point, unit: Unit, extends: bool) {
        if !extends || self.labels.is_empty() {
            self.begin(ui, document);
            self.grabbed = self.unit_at(ui, at, unit).unwrap_or_default();
        }
        self.drag(ui, at, unit);
    }

    pub fn drag(&mut self, ui: &mut Ui, at: Point, unit: Unit) {
        if let Some(under) = self.unit_at(ui, at, unit) {
            self.select(ui, under.start.min(self.grabbed.start)..under.end.max(self.grabbed.end));
        }
    }

    /// The `unit` at a point, in the vertically nearest label, or in a table row the nearest cell.
    fn unit_at(&self, ui: &mut Ui, at: Point, unit: Unit) -> Option<Range<Place>> {
        let beyond = |at: f64, start: f64, end: f64| (start - at).max(at - end).max(0.0);
        let placed = self.labels.iter().enumerate().filter_map(|(index, &label)| {
            let (own, row) =
                (ui.bounds(label)?, ui.bounds(row_of(ui, label).unwrap_or(label.id()))?);
            Some(((beyond(at.y, row.y0, row.y1), beyond(at.x, own.x0, own.x1)), index, own))
        });
        let (_, index, bounds) =
            placed.min_by(|a, b| a.0.0.total_cmp(&b.0.0).then(a.0.1.total_cmp(&b.0.1)))?;
        let bytes = ui.update(self.labels[index], |label, cx| {
            let scale = Some(cx.size().width / bounds.width()).filter(|scale| scale.is_finite());
            label.range_at(cx, ((at - bounds.origin()) * scale.unwrap_or(1.0)).to_point(), unit)
        })?;
        Some((index, bytes.start)..(index, bytes.end))
    }

    fn bytes_of(&self, index: usize, len: usize) -> Range<usize> {
        let within = |place: Place| place.clamp((index, 0), (index, len)).1;
        within(self.selected.start)..within(self.selected.end)
    }

    /// Sets the selection, and updates only the labels that either end has moved across.
    fn select(&mut self, ui: &mut Ui, new: Range<Place>) {
        let old = std::mem::replace(&mut self.selected, new.clone());
        let passed = |a: Place, b: Place| a.0.min(b.0)..=a.0.max(b.0);
        for index in passed(old.start, new.start).chain(passed(old.end, new.end)) {
            let Some(&label) = self.labels.get(index) else { continue };
            ui.update(label, |label, cx| {
                label.show_selected(cx, self.bytes_of(index, label.text().len()))
            });
        }
    }

    /// Each block is a line, and so is each row of a table.
    pub fn text(&self, ui: &Ui) -> String {
        let (mut text, mut last_row) = (String::new(), None);
        for (index, &label) in
            self.labels.iter().enumerate().take(self.selected.end.0 + 1).skip(self.selected.start.0)
        {
            let (own, row) = (ui.widget(label).map_or("", Label::text), row_of(ui, label));
            match last_row.replace(row) {
                Some(last) if last.is_some() && last == row => text.push('\t'),
                Some(_) => text.push('\n'),
                None => {}
            }
            text.push_str(own.get(self.bytes_of(index, own.len())).unwrap_or_default());
        }
        text
    }
}

fn row_of(ui: &Ui, label: Handle<Label>) -> Option<WidgetId> {
    ancestor::<Cells>(ui, label.id()).map(Handle::id)
}
