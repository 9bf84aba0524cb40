//! A list that builds only the rows in view.
//!
//! Layout stacks every row at the top, and the list moves each to its place in f64. The scroll
//! offset follows from an [`Anchor`], so that measuring and adding rows moves nothing on screen.

use std::collections::BTreeMap;
use std::ops::Range;

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::style::{FlexDirection, Length, Overflow, Position, State, Style, Styled};
use cloisonne_core::text::Direction;
use cloisonne_core::{
    AccessCx, AnyView, Changed, Cx, EventType, Handle, Role, Ui, View, Widget, WidgetId,
};

use super::super::sealed::Sealed;
use super::Activated;
use super::heights::{Heights, overlap};
use super::list_row::ListRow;
use super::list_scrolling::{Anchor, NEARLY};
use super::list_selecting::Selecting;
use super::scroll_view::stop_tab_if_it_scrolls;
use super::selection::{Selection, SelectionMode};

/// Offsets stay exact to well under a pixel up to this many rows.
const MAX_ROWS: usize = u32::MAX as usize;

/// The rows built beyond each edge, so that Tab and screen readers can go on to them.
const SPARE_ROWS: usize = 2;

type Fill = Box<dyn FnMut(&mut Ui, usize, View<ListRow>) -> View<ListRow>>;

/// A scrolling list of any length. Its value is its [`Selection`].
///
/// In stylesheets it is a `virtual-list` of `list-row`s, which may be `.selectable` and
/// `:selected`.
pub struct VirtualList {
    fill: Fill,
    pub(super) heights: Heights,
    /// The rows that exist: those in view, the spare ones, the cursor's and the focused one.
    pub(super) live: BTreeMap<usize, Handle<ListRow>>,
    pub(super) selecting: Selecting,
    /// The table that this is the body of, which emits its events.
    pub(super) table: Option<WidgetId>,
    /// The rows are at least this wide.
    pub(super) least_width: f64,
    row_style: Style,
    pub(super) anchor: Anchor,
    follows_end: bool,
    /// The offset that agrees with `anchor`. Any other means that something has scrolled the list.
    pub(super) offset: f64,
}

/// Shows the rows whose numbers `rows` gives, and calls `build` for each as it scrolls into view.
///
/// A row is known by its number. Lower the start of the range to add rows at the top, and nothing
/// on screen moves. Rows may differ in height. A row's state ends when it leaves the view, unless
/// it has the focus, so keep what matters in signals made outside `build`.
///
/// `build` is not called again when the data under a number changes. Where items can be removed or
/// reordered, give each row a [`View::child_for`] that is keyed by its item.
#[track_caller]
pub fn virtual_list<V: Into<AnyView>>(
    rows: impl Fn(&Ui) -> Range<usize> + 'static,
    mut build: impl FnMut(&mut Ui, usize) -> V + 'static,
) -> View<VirtualList> {
    VirtualList::view(Box::new(move |ui, number, row| {
        row.flex_direction(FlexDirection::Column).child(build(ui, number))
    }))
    .bind(VirtualList::set_rows, rows)
}

/// The builder methods of a [`virtual_list`].
pub trait VirtualListView: Sealed {
    /// Starts at the last row, and follows new rows for as long as the user stays there.
    fn anchor_to_bottom(self) -> Self;

    /// Lets the user select rows.
    fn selection_mode(self, mode: SelectionMode) -> Self;
}

impl VirtualListView for View<VirtualList> {
    fn anchor_to_bottom(mut self) -> Self {
        let list = self.widget_mut();
        (list.follows_end, list.anchor) = (true, Anchor::End);
        self
    }

    fn selection_mode(mut self, mode: SelectionMode) -> Self {
        self.widget_mut().selecting.mode = mode;
        self
    }
}

impl VirtualList {
    pub(super) fn view(fill: Fill) -> View<Self> {
        let list = Self {
            fill,
            heights: Heights::default(),
            live: BTreeMap::new(),
            selecting: Selecting::default(),
            table: None,
            least_width: 0.0,
            row_style: Style::new(),
            anchor: Anchor::Top(0, 0.0),
            follows_end: false,
            offset: 0.0,
        };
        View::new(list).overflow(Overflow::Auto)
    }

    /// Sets the numbers of the rows. More than 2³² - 1 are refused, with an error in the log.
    pub fn set_rows(&mut self, cx: &mut Cx<'_>, rows: Range<usize>) {
        let (old, rows) = (self.heights.rows(), rows.start..rows.end.max(rows.start));
        if rows.len() > MAX_ROWS {
            return cloisonne_core::log_error(format_args!(
                "a list has at most {MAX_ROWS} rows, not {}",
                rows.len()
            ));
        }
        if rows == old {
            return;
        }
        self.follow_scroll(cx);
        if old.is_empty() && self.anchor != Anchor::End {
            self.anchor = Anchor::Top(rows.start, 0.0);
        }
        self.heights.set_rows(rows.clone());
        // At once, before their bindings can look for data that has gone.
        let had_focus = self.drop_rows(cx, |number, _| rows.contains(&number));
        for (&number, &row) in &self.live {
            cx.ui().update(row, |row, cx| row.set_index(cx, number - rows.start));
        }
        self.rows_changed(cx, had_focus);
        self.scroll_to_anchor(cx);
        cx.request_layout();
    }

    pub(super) fn set_least_width(&mut self, cx: &mut Cx<'_>, width: f64) {
        self.least_width = width;
        cx.request_layout();
    }

    fn measure_rows(&mut self, cx: &mut Cx<'_>) {
        let ui = &*cx.ui();
        // A row with no width has not been laid out, or has nothing to wrap its text to.
        let height = |row| Some(ui.layout_box(row).filter(|r| r.width() > 0.0)?.height());
        let measured = self.live.iter().filter_map(|(&number, &row)| Some((number, height(row)?)));
        self.heights.record(&measured.collect::<Vec<_>>());
    }

    /// Keeps the rows within the list's padding, which absolute boxes ignore.
    fn fit_rows(&mut self, cx: &mut Cx<'_>) {
        let (outer, inner) = (cx.padding_box(), cx.content_box());
        let start = match cx.direction() {
            Direction::Ltr => Style::new().left(inner.x0 - outer.x0).right(Length::AUTO),
            Direction::Rtl => Style::new().left(Length::AUTO).right(outer.x1 - inner.x1),
        };
        let style = start
            .position(Position::Absolute)
            .top(inner.y0 - outer.y0)
            .width(Length::percent(100.0) - (outer.width() - inner.width()).into())
            .min_width(self.least_width);
        if style != self.row_style {
            self.live.values().for_each(|&row| cx.ui().merge_style(row, &style));
            self.row_style = style;
        }
    }

    /// Removes the rows that `keep` refuses, and says whether one had the focus.
    fn drop_rows(&mut self, cx: &mut Cx<'_>, keep: impl Fn(usize, bool) -> bool) -> bool {
        let (ui, mut had_focus) = (cx.ui(), false);
        self.live.retain(|&number, &mut row| {
            let focused = ui.has_state(row, State::FocusWithin);
            let kept = keep(number, focused);
            if !kept {
                had_focus |= focused;
                ui.remove(row);
            }
            kept
        });
        had_focus
    }

    /// A row, which is built in its place among the others if it does not exist.
    pub(super) fn row(&mut self, cx: &mut Cx<'_>, number: usize) -> Handle<ListRow> {
        if let Some(&row) = self.live.get(&number) {
            return row;
        }
        let (id, index) = (cx.id(), number - self.heights.rows().start);
        let row = ListRow::view(id.typed(), number, index, self.roles().1, self.selecting.mode);
        let view = cx.ui().build(|ui| (self.fill)(ui, number, row.styled(&self.row_style)));
        let row = cx.ui().insert(id, self.live.range(..number).count(), view).typed();
        self.live.insert(number, row);
        row
    }

    /// The roles of the list and of its rows.
    fn roles(&self) -> (Role, Role) {
        match (self.table, self.selecting.mode) {
            (Some(_), _) => (Role::RowGroup, Role::Row),
            (None, SelectionMode::None) => (Role::List, Role::ListItem),
            (None, _) => (Role::ListBox, Role::ListBoxOption),
        }
    }
}

impl Widget for VirtualList {
    fn name(&self) -> &'static str {
        "virtual-list"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<Selection>>() || event.is::<Activated>()
    }

    /// Rows that this builds are laid out next, which brings it back here to measure them.
    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        self.follow_scroll(cx);
        self.measure_rows(cx);
        self.scroll_to_anchor(cx);
        self.fit_rows(cx);

        let shown = self.rows_in_view(cx);
        let wanted = shown.start.saturating_sub(SPARE_ROWS)..shown.end.saturating_add(SPARE_ROWS);
        let (wanted, cursor) = (overlap(&wanted, &self.heights.rows()), self.selecting.cursor);
        self.drop_rows(cx, |row, focused| wanted.contains(&row) || focused || cursor == Some(row));
        let existing = self.live.len();
        wanted.chain(cursor).for_each(|number| _ = self.row(cx, number));

        let spare_room = (cx.content_box().height() - self.heights.total()).max(0.0);
        let first_top = if self.follows_end { spare_room } else { 0.0 };
        for (&number, &row) in &self.live {
            cx.ui().set_offset(row, Vec2::new(0.0, first_top + self.heights.top(number)));
        }
        match self.selecting.mode {
            SelectionMode::None => stop_tab_if_it_scrolls(cx),
            _ => self.show_selection(cx),
        }

        if self.live.len() == existing && !shown.is_empty() {
            let follows = self.follows_end && self.offset >= self.end_offset(cx) - NEARLY;
            self.anchor = if follows { Anchor::End } else { self.anchor_at(shown.start) };
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(self.roles().0);
        if self.table.is_none() {
            cx.item_count(self.heights.rows().len());
            if self.selecting.mode == SelectionMode::Multiple {
                cx.multiselectable();
            }
        }
    }
}
