//! The cell at the top of a table's column.

use cloisonne_core::kurbo::{BezPath, Stroke, Vec2};
use cloisonne_core::style::Direction;
use cloisonne_core::style::{Display, Position, State, Style, Styled};
use cloisonne_core::{
    AccessCx, AnyView, Axis, Changed, Cx, Event, Handle, Key, Modifiers, PaintCx,
};
use cloisonne_core::{Role, SortOrder, Ui, View, Widget};

use super::Table;
use super::column::{Title, WIDTHS};
use super::columns::Slot;
use crate::divider::{Divider, REACH, divider};
use cloisonne_widgets::authoring::back_and_on;
use cloisonne_widgets::controls::{LabelView, text};

/// How many pixels a key press resizes a column by.
const STEP: f64 = 16.0;

pub(super) struct Heading {
    table: Handle<Table>,
    column: usize,
    /// Where it is among the headings.
    place: usize,
    title: Title,
    order: Option<SortOrder>,
    parts: Option<(Handle<SortArrow>, Handle<Divider>)>,
}

pub(super) fn heading(
    table: Handle<Table>,
    slot: Slot,
    title: &Title,
    content: Option<AnyView>,
) -> View<Heading> {
    let Slot { column, place, .. } = slot;
    let shown = || {
        let title = title.clone();
        move |ui: &Ui| title.shown(ui)
    };
    View::new(Heading { table, column, place, title: title.clone(), order: None, parts: None })
        .bind_label(shown())
        .child(
            slot.shape
                .align(content.unwrap_or_else(|| text(shown()).ellipsis().min_width(0).any())),
        )
}

impl Heading {
    pub fn set_order(&mut self, cx: &mut Cx<'_>, order: Option<SortOrder>) {
        let (id, Some((arrow, _))) = (cx.id(), self.parts) else { return };
        self.order = order;
        cx.request_access();
        cx.ui().set_class(id, "sorted", order.is_some());
        let display = if order.is_some() { Display::Flex } else { Display::None };
        cx.ui().merge_style(arrow, &Style::new().display(display));
        cx.ui().update(arrow, |arrow, cx| {
            arrow.0 = order.unwrap_or(arrow.0);
            cx.request_paint();
        });
    }

    pub fn set_place(&mut self, cx: &mut Cx<'_>, place: usize) {
        self.place = place;
        cx.request_access();
    }

    fn add_parts(&mut self, cx: &mut Cx<'_>) {
        let (id, table, column, title) = (cx.id(), self.table, self.column, self.title.clone());
        let arrow = View::new(SortArrow(SortOrder::Ascending)).shrink(0.0).display(Display::None);
        let divider = divider(Axis::Horizontal, WIDTHS, STEP)
            .bind_label(move |ui| title.shown(ui))
            .position(Position::Absolute)
            .top(0)
            .bottom(0)
            .z_index(1)
            .on(move |ui, &Changed(width): &Changed<f64>| {
                ui.update(table, |table, cx| table.set_column_width(cx, column, width));
            });
        self.parts = Some((cx.ui().append(id, arrow), cx.ui().append(id, divider)));
    }

    /// The header is one stop for Tab, and the arrow keys move along it.
    fn move_focus(&self, cx: &mut Cx<'_>, key: Key) {
        let [back, on] = back_and_on(cx);
        let place = match key {
            Key::Home => 0,
            Key::End => usize::MAX,
            _ if key == on => self.place + 1,
            _ if key == back => self.place.saturating_sub(1),
            _ => return,
        };
        cx.ui().update(self.table, |table, cx| table.focus_heading(cx, place));
        cx.handled();
    }
}

impl Widget for Heading {
    fn name(&self) -> &'static str {
        "table-heading"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match (event, self.parts) {
            (Event::Mounted, _) => self.add_parts(cx),
            (Event::Click, _) => _ = cx.ui().update(self.table, |t, cx| t.sort_by(cx, self.column)),
            // Keys from a control inside the heading are not for the header.
            (Event::Key(_), parts)
                if !cx.has_state(State::Focus)
                    && parts
                        .is_none_or(|(_, divider)| !cx.ui().has_state(divider, State::Focus)) => {}
            (Event::Key(press), _) if press.modifiers == Modifiers::NONE => {
                self.move_focus(cx, press.key);
            }
            (Event::Key(press), Some((_, divider)))
                if press.modifiers == Modifiers::SHIFT
                    && matches!(press.key, Key::Left | Key::Right) =>
            {
                cx.ui().update(divider, |divider, cx| divider.press(cx, press.key));
                cx.handled();
            }
            _ => {}
        }
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let (width, Some((_, divider))) = (cx.size().width, self.parts) else { return };
        // The line is the column's last pixel.
        let x = if cx.direction() == Direction::Rtl { 0.0 } else { width - 1.0 } - REACH;
        let from = cx.ui().layout_box(divider).map_or(0.0, |placed| placed.x0);
        cx.ui().set_offset(divider, Vec2::new(x - from, 0.0));
        cx.ui().update(divider, |divider, cx| divider.set_value(cx, width));
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::ColumnHeader);
        cx.column_index(self.place);
        self.order.into_iter().for_each(|order| cx.sorted(order));
    }
}

struct SortArrow(SortOrder);

impl Widget for SortArrow {
    fn name(&self) -> &'static str {
        "sort-arrow"
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        let (middle, half) = (cx.content_box().center(), cx.content_box().width() * 0.4);
        let rise = if self.0 == SortOrder::Ascending { half / 2.0 } else { -half / 2.0 };
        let mut chevron = BezPath::new();
        chevron.move_to(middle + (-half, rise));
        chevron.line_to(middle + (0.0, -rise));
        chevron.line_to(middle + (half, rise));
        cx.stroke(&chevron, &Stroke::new(1.5), cx.color());
    }
}
