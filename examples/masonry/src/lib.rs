//! A masonry wall, written as a crate of controls that depends on `cloisonne` alone.
//!
//! ```
//! use cloisonne::prelude::*;
//! use masonry::{tile, wall};
//!
//! # cloisonne::harness::Harness::new(|_| {
//! wall()
//!     .label("Notes")
//!     .css("--column-width: 160px")
//!     .children(["Buy flux", "Fire the kiln"].map(|note| tile().label(note).child(note)))
//!     .on(|_, Activated(index)| println!("open note {index}"))
//! # });
//! ```

#[cfg(test)]
mod tests;

use cloisonne::kurbo::{Rect, Size};
use cloisonne::prelude::*;
use cloisonne::{AccessCx, Cx, Event, EventType, LayoutCx, Measured, Space, Widget};

const RULES: &str = include_str!("masonry.css");

/// The least width of a column, where `--column-width` gives no usable one.
const COLUMN_WIDTH: f64 = 220.0;

/// A wall of [`tile`]s, in as many columns of at least `--column-width` as fit.
///
/// It is one stop for Tab. The arrows move to the neighbouring tile, and Home and End to the first
/// and last. A click, Enter or Space emits [`Activated`] with the tile's index among the children.
pub fn wall() -> View<Wall> {
    View::new(Wall { tiles: Vec::new() }).default_stylesheet(RULES).one_tab_stop()
}

/// A card for a [`wall`]. Give it children, and a `.label` for screen readers.
pub fn tile() -> View<Tile> {
    View::new(Tile { position: None }).clickable().default_stylesheet(RULES)
}

/// The widget of a [`wall`].
#[derive(Debug)]
pub struct Wall {
    /// The children that take part in layout, in order.
    tiles: Vec<WidgetId>,
}

impl Wall {
    /// The tiles that can take the focus.
    fn enabled(&self, ui: &Ui) -> impl DoubleEndedIterator<Item = WidgetId> {
        self.tiles
            .iter()
            .copied()
            .filter(|&tile| ui.is_shown(tile) && !ui.has_state(tile, State::Disabled))
    }

    /// The enabled tile that `gap` puts nearest, and of several the one most level with `from`.
    fn nearest(&self, ui: &Ui, from: Rect, gap: impl Fn(Rect) -> Option<f64>) -> Option<WidgetId> {
        let ranked = self.enabled(ui).filter_map(|tile| {
            let rect = ui.layout_box(tile)?;
            let level = from.center().y;
            // The tiles of one column must tie, whatever rounding errors their boxes have.
            Some((gap(rect)?.round(), (level.clamp(rect.y0, rect.y1) - level).abs(), tile))
        });
        ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., tile)| tile)
    }

    /// Moves the focus as `key` asks, and says whether it is one of the wall's keys.
    fn navigate(&self, ui: &mut Ui, key: Key) -> bool {
        // A control within a tile keeps its own keys, so the tile itself must have the focus.
        let focused = self.enabled(ui).find(|&tile| ui.has_state(tile, State::Focus));
        let Some(from) = focused.and_then(|tile| ui.layout_box(tile)) else { return false };
        let centre = from.center();
        let in_column = |to: Rect| to.x0 < centre.x && centre.x < to.x1;
        let ahead = |distance: f64| (distance > 0.0).then_some(distance);
        let along = |to: Rect, sign: f64| {
            ahead((to.center().y - centre.y) * sign).filter(|_| in_column(to))
        };
        let across = |to: Rect, sign: f64| {
            ahead((to.center().x - centre.x) * sign).filter(|_| !in_column(to))
        };
        // The boxes are already mirrored in right-to-left text, so Left always goes left.
        let target = match key {
            Key::Up => self.nearest(ui, from, |to| along(to, -1.0)),
            Key::Down => self.nearest(ui, from, |to| along(to, 1.0)),
            Key::Left => self.nearest(ui, from, |to| across(to, -1.0)),
            Key::Right => self.nearest(ui, from, |to| across(to, 1.0)),
            Key::Home => self.enabled(ui).next(),
            Key::End => self.enabled(ui).next_back(),
            _ => return false,
        };
        if let Some(tile) = target {
            ui.focus(tile);
        }
        true
    }
}

impl Widget for Wall {
    fn name(&self) -> &'static str {
        "masonry-wall"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Activated>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if let Event::Key(press) = event
            && press.modifiers == Modifiers::default()
            && self.navigate(cx.ui(), press.key)
        {
            cx.handled();
        }
    }

    fn layout(&mut self, cx: &mut LayoutCx<'_>, space: Space) -> Measured {
        let (tiles, gap) = (cx.children(), cx.gap());
        tiles.clone_into(&mut self.tiles);
        let least = cx.variables().length("--column-width").filter(|&width| width >= 1.0);
        let least = least.unwrap_or(COLUMN_WIDTH);
        // At its widest the wall has all its tiles in one row, and at its narrowest one column.
        let widest = tiles.len().max(1) as f64 * (least + gap.width) - gap.width;
        let width = space.width.unwrap_or(space.max_width.min(widest).max(least));
        // A width that the wall asked for may come back a hair short, which must not cost a column.
        let columns = ((width + gap.width + 0.01) / (least + gap.width)).floor().max(1.0);
        let step = (width + gap.width) / columns;
        let room = Space::UNBOUNDED.with_width(step - gap.width);

        let mut tops = vec![0.0_f64; (columns as usize).min(tiles.len())];
        let mut height = 0.0_f64;
        for &tile in tiles {
            let shortest = tops.iter_mut().enumerate().min_by(|a, b| a.1.total_cmp(b.1));
            let Some((column, top)) = shortest else { break };
            let size = Size::new(step - gap.width, cx.measure(tile, room).height);
            let rect = Rect::from_origin_size((column as f64 * step, *top), size);
            cx.place(tile, rect);
            (*top, height) = (rect.y1 + gap.height, height.max(rect.y1));
        }
        Measured::new((width, height))
    }

    // Tiles that come, go or move cause a layout, so this is where the wall catches up with them.
    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let ui = cx.ui();
        // A wall that has lost its last child gets no call of `layout`.
        self.tiles.retain(|&tile| ui.contains(tile));
        for (position, &id) in self.tiles.iter().enumerate() {
            if let Some(tile) = ui.handle::<Tile>(id) {
                ui.update(tile, |tile, cx| tile.set_position(cx, position));
            }
        }
        cx.request_access();
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::List);
        cx.item_count(self.tiles.len());
    }
}

/// The widget of a [`tile`].
#[derive(Debug)]
pub struct Tile {
    /// Its place among the shown tiles, once a wall has laid it out.
    position: Option<usize>,
}

impl Tile {
    fn set_position(&mut self, cx: &mut Cx<'_>, position: usize) {
        if self.position.replace(position) != Some(position) {
            cx.request_access();
        }
    }
}

impl Widget for Tile {
    fn name(&self) -> &'static str {
        "masonry-tile"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let (id, ui) = (cx.id(), cx.ui());
        if let (Event::Click, Some(wall)) = (event, ui.parent(id))
            && let Some(index) = ui.children(wall).iter().position(|&child| child == id)
        {
            ui.emit(wall, Activated(index));
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::ListItem);
        if let Some(position) = self.position {
            cx.item_index(position);
        }
    }
}
