//! A list that builds only the rows in view.
//!
//! Layout stacks every row at the top, and the list moves each to its place in f64. The scroll
//! offset follows from an [`Anchor`], so that measuring and adding rows moves nothing on screen.

mod delegate;
mod headings;
mod heights;
mod keyed;
mod moving;
mod row;
mod scrolling;
mod selecting;
mod selection;

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use cloisonne_core::kurbo::{Size, Vec2};
use cloisonne_core::style::{
    Direction, FlexDirection, Length, Overflow, Position, State, Style, Styled,
};
use cloisonne_core::{AccessCx, AnyView, Changed, Cx, EditAction, Event, EventType, Handle, Role};
use cloisonne_core::{Ui, View, Widget, WidgetId};
pub use delegate::ListDelegate;
use heights::{Heights, overlap};
pub use keyed::KeyedRows;
use moving::reorderable;
pub use moving::{DraggedRows, RowsMoved, dragging_the_selection};
pub use row::{ListRow, Nesting, RowNumber};
pub use scrolling::RowsShown;
use scrolling::{Anchor, NEARLY};
pub use selecting::Activated;
use selecting::Selecting;
pub use selection::{Selection, SelectionMode};

use crate::scroll_view::stop_tab_if_it_scrolls;
use crate::sealed::Sealed;

/// Offsets stay exact to well under a pixel up to this many rows.
const MAX_ROWS: u64 = u32::MAX as u64;

/// The rows built beyond each edge, so that Tab and screen readers can go on to them.
const SPARE_ROWS: usize = 2;

/// Gives the present numbers of some rows, without those that have gone.
type FindRows = Box<dyn Fn(&Ui) -> Selection>;

/// Gives a list's rows stable identities, when they are keyed rather than numbered.
trait Source {
    /// Brings the rows and the selection up to date.
    fn catch_up(&self, list: &mut VirtualList, cx: &mut Cx<'_>);

    /// Records the user's selection at once, before the rows can be renumbered.
    fn selected(&self, ui: &mut Ui, selection: &Selection);

    /// Gives a way to find the items of these rows later, wherever they have moved to.
    fn track(&self, rows: &Selection) -> FindRows;
}

type Fill = Box<dyn FnMut(&mut Ui, usize, View<ListRow>) -> View<ListRow>>;

/// A scrolling list of any length. Its value is its [`Selection`].
///
/// In stylesheets it is a `virtual-list` of `list-row`s, which may be `.selectable`,
/// `:selected` and `.stuck`.
pub struct VirtualList {
    fill: Fill,
    heights: Heights,
    /// The rows that exist: those in view, spare or in use, the cursor's, and `heading`.
    live: BTreeMap<usize, Handle<ListRow>>,
    selecting: Selecting,
    delegate: Option<Rc<dyn ListDelegate>>,
    source: Option<Rc<dyn Source>>,
    /// Whether the user can drag rows to other places among them.
    is_reorderable: bool,
    /// The rows are at least this wide.
    least_width: f64,
    /// The row that was last scrolled into view, until the delegate takes it.
    revealed: Option<usize>,
    row_style: Style,
    anchor: Anchor,
    follows_end: bool,
    /// The offset that agrees with `anchor`. Any other means that something has scrolled the list.
    offset: f64,
    reported_rows: Option<Range<usize>>,
    find_heading: Option<headings::HeadingOf>,
    /// The heading of the first row in view, and how much of the content box it covers.
    heading: Option<usize>,
    covered: f64,
}

/// Shows the rows whose numbers `rows` gives, and calls `build` for each as it scrolls into view.
///
/// A row is known by its number. Lower the start of the range to add rows at the top, and nothing
/// on screen moves. Rows may differ in height. A row's state ends when it leaves the view, unless
/// it is [in use](Ui::is_in_use), so keep what matters in signals made outside `build`.
///
/// `build` is not called again when the data under a number changes. Where items can be removed or
/// reordered, use [`KeyedRows`].
#[track_caller]
pub fn virtual_list<V: Into<AnyView>>(
    rows: impl Fn(&Ui) -> Range<usize> + 'static,
    mut build: impl FnMut(&mut Ui, usize) -> V + 'static,
) -> View<VirtualList> {
    VirtualList::view(move |ui, number, row| {
        row.flex_direction(FlexDirection::Column).child(build(ui, number))
    })
    .bind(VirtualList::set_rows, rows)
}

/// The builder methods of a [`virtual_list`].
pub trait VirtualListView: Sealed {
    /// Starts at the last row, and follows new rows for as long as the user stays there.
    fn anchor_to_bottom(self) -> Self;

    /// Lets the user select rows.
    fn selection_mode(self, mode: SelectionMode) -> Self;

    /// Lets the user select rows and drag them elsewhere in the list. `moved` moves the items.
    fn on_reorder(self, moved: impl FnMut(&mut Ui, &RowsMoved) + 'static) -> Self;

    /// Keeps the heading of the first row in view at the top. `heading_of` gives the number of the
    /// nearest heading at or before a row. [`KeyedRows::headings`] makes one from keys.
    fn sticky_headings(self, heading_of: impl Fn(&Ui, usize) -> Option<usize> + 'static) -> Self;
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

    fn on_reorder(mut self, moved: impl FnMut(&mut Ui, &RowsMoved) + 'static) -> Self {
        self.widget_mut().make_reorderable();
        self.on(moved)
    }

    fn sticky_headings(mut self, of: impl Fn(&Ui, usize) -> Option<usize> + 'static) -> Self {
        self.widget_mut().find_heading = Some(Box::new(of));
        self.class("with-headings")
    }
}

impl VirtualList {
    /// A list with no rows yet, for a control that adds to the box of each. `fill` gets that box and
    /// the row's number. Give it rows with [`set_rows`](Self::set_rows) or [`KeyedRows::feed`].
    pub fn view(
        fill: impl FnMut(&mut Ui, usize, View<ListRow>) -> View<ListRow> + 'static,
    ) -> View<Self> {
        let list = Self {
            fill: Box::new(fill),
            heights: Heights::default(),
            live: BTreeMap::new(),
            selecting: Selecting::default(),
            delegate: None,
            source: None,
            is_reorderable: false,
            least_width: 0.0,
            revealed: None,
            row_style: Style::new(),
            anchor: Anchor::Top(0, 0.0),
            follows_end: false,
            offset: 0.0,
            reported_rows: None,
            find_heading: None,
            heading: None,
            covered: 0.0,
        };
        View::new(list).overflow(Overflow::Auto)
    }

    /// Sets the numbers of the rows. More than 2³² - 1 are refused, with an error in the log.
    pub fn set_rows(&mut self, cx: &mut Cx<'_>, rows: Range<usize>) {
        let (old, rows) = (self.heights.rows(), rows.start..rows.end.max(rows.start));
        if rows.len() as u64 > MAX_ROWS {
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
        if overlap(&old, &rows).len() < old.len() {
            self.trim_selection_soon(cx);
        }
        // Rows are dropped at once, before their bindings can read data that has gone.
        let had_focus = self.drop_rows(cx, |_, number, _| rows.contains(&number));
        self.rows_changed(cx, had_focus);
    }

    /// Renumbers the rows to `0..count`. `moved` maps old numbers to new for the rows that
    /// [`Self::known_rows`] gives, and rows that it lacks are removed. `is_new` says whether the
    /// row that now has a number was not there before.
    fn renumber(
        &mut self,
        cx: &mut Cx<'_>,
        count: usize,
        moved: &BTreeMap<usize, usize>,
        is_new: impl Fn(usize) -> bool,
    ) {
        self.follow_scroll(cx);
        let shown = self.rows_in_view(cx);
        self.anchor = self.anchor_after(shown.clone(), moved, is_new);
        self.heading = self.heading.and_then(|row| moved.get(&row).copied());
        self.reported_rows = None;
        self.revealed = self.revealed.and_then(|row| moved.get(&row).copied());
        let had_focus = self.drop_rows(cx, |_, number, _| moved.contains_key(&number));
        let old = Vec::from_iter(self.live.values().copied());
        self.live = self.live.iter().map(|(number, &row)| (moved[number], row)).collect();
        if !self.live.values().eq(&old) {
            let id = cx.id();
            self.live.values().for_each(|&row| _ = cx.ui().reparent(row, id, usize::MAX));
        }
        let was_in_view = self.selecting.cursor.is_some_and(|row| shown.contains(&row));
        let cursor = self.selecting.renumber(moved);
        self.heights.set_rows(0..count);
        self.rows_changed(cx, had_focus);
        if let Some(row) = cursor.filter(|_| was_in_view && cx.has_state(State::FocusWithin)) {
            self.show_row(cx, row);
        }
    }

    /// The rows whose new numbers `renumber` needs: the built ones, the cursor and the pivot.
    fn known_rows(&self) -> impl Iterator<Item = usize> {
        self.live.keys().copied().chain(self.selecting.cursor).chain(self.selecting.pivot)
    }

    fn catch_up(&mut self, cx: &mut Cx<'_>) {
        self.source.clone().into_iter().for_each(|source| source.catch_up(self, cx));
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
    fn drop_rows(&mut self, cx: &mut Cx<'_>, keep: impl Fn(&Ui, usize, WidgetId) -> bool) -> bool {
        let (ui, mut had_focus) = (cx.ui(), false);
        self.live.retain(|&number, &mut row| {
            let kept = keep(ui, number, row.id());
            if !kept {
                had_focus |= ui.has_state(row, State::FocusWithin);
                ui.remove(row);
            }
            kept
        });
        had_focus
    }

    /// A row, which is built in its place among the others if it does not exist.
    fn row(&mut self, cx: &mut Cx<'_>, number: usize) -> Handle<ListRow> {
        if let Some(&row) = self.live.get(&number) {
            return row;
        }
        let (id, index) = (cx.id(), number - self.heights.rows().start);
        let row = ListRow::view(id.typed(), number, index, self.roles().1, self.selecting.mode);
        let row = if self.is_reorderable { reorderable(id.typed(), row) } else { row };
        let view = cx.ui().build(|ui| (self.fill)(ui, number, row.styled(&self.row_style)));
        let row = cx.ui().insert(id, self.live.range(..number).count(), view).typed();
        self.live.insert(number, row);
        row
    }

    /// The roles of the list and of its rows.
    fn roles(&self) -> (Role, Role) {
        match (&self.delegate, self.selecting.mode) {
            (Some(delegate), _) => delegate.roles(),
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
        let is_of_rows = event.is::<RowsMoved>() || event.is::<RowsShown>();
        is_of_rows || event.is::<Changed<Selection>>() || event.is::<Activated>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if *event == Event::EditAction(EditAction::SelectAll) && self.select_all(cx) {
            cx.handled();
        }
    }

    /// Rows that this builds are laid out next, which calls it again to measure them.
    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        // A hidden list has no size, and keeps its rows for when it is shown again.
        if cx.size() == Size::ZERO && !self.live.is_empty() {
            return;
        }
        self.follow_scroll(cx);
        self.measure_rows(cx);
        if let Some(delegate) = self.delegate.clone() {
            delegate.rows_measured(self, cx);
        }
        self.scroll_to_anchor(cx);
        self.fit_rows(cx);

        let shown = self.rows_in_view(cx);
        let wanted = shown.start.saturating_sub(SPARE_ROWS)..shown.end.saturating_add(SPARE_ROWS);
        let (wanted, cursor) = (overlap(&wanted, &self.heights.rows()), self.selecting.cursor);
        self.heading = self.heading_of(cx, shown.start);
        let kept = [cursor, self.heading];
        self.drop_rows(cx, |ui, number, row| {
            wanted.contains(&number) || kept.contains(&Some(number)) || ui.is_in_use(row)
        });
        let existing = self.live.len();
        wanted.chain(cursor).chain(self.heading).for_each(|number| _ = self.row(cx, number));

        let spare_room = (cx.content_box().height() - self.heights.total()).max(0.0);
        let first_top = if self.follows_end { spare_room } else { 0.0 };
        for (&number, &row) in &self.live {
            cx.ui().set_offset(row, Vec2::new(0.0, first_top + self.heights.top(number)));
        }
        if self.find_heading.is_some() {
            self.stick_heading(cx);
        }
        match self.selecting.mode {
            SelectionMode::None => stop_tab_if_it_scrolls(cx),
            _ => self.show_selection(cx),
        }
        if let Some(delegate) = &self.delegate {
            delegate.rows_placed(self, cx);
        }

        if self.live.len() == existing && !shown.is_empty() {
            let follows = self.follows_end && self.offset >= self.end_offset(cx) - NEARLY;
            self.anchor = if follows { Anchor::End } else { self.anchor_at(shown.start) };
        }
        if self.live.len() == existing && self.reported_rows.as_ref() != Some(&shown) {
            cx.emit(RowsShown(self.reported_rows.insert(shown).clone()));
        }
    }

    fn virtual_children(&self) -> usize {
        self.heights.rows().len()
    }

    fn text_of_child(&mut self, cx: &mut Cx<'_>, index: usize) -> String {
        let number = self.heights.rows().start + index;
        let (was_built, row) = (self.live.contains_key(&number), self.row(cx, number));
        let text = cx.ui().selectable_text(row);
        self.drop_rows(cx, |_, other, _| was_built || other != number);
        text
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(self.roles().0);
        if let Some(active) = self.delegate.as_ref().and_then(|own| own.active_descendant()) {
            cx.active_descendant(active);
        }
        if self.delegate.is_none() {
            cx.item_count(self.heights.rows().len());
            if self.selecting.mode == SelectionMode::Multiple {
                cx.multiselectable();
            }
        }
    }
}
