//! Selects and copies with the keyboard.

use kurbo::{Point, Rect};

use super::position::Position;
use super::{
    begin, copying, extend, follow_texts, of, pointing, scope_of, text_of, walk, with_text,
};
use crate::text::{CaretMove, Unit};
use crate::tree::{Flags, WidgetId};
use crate::ui::input::{KeyPress, Modifiers, TextCommand, pointer};
use crate::ui::{EditAction, Ui};

/// A block and an offset in its text.
type Caret = (WidgetId, usize);

pub(super) fn key(ui: &mut Ui, holder: WidgetId, press: KeyPress) -> bool {
    match TextCommand::for_key(press) {
        Some(TextCommand::SelectAll) => perform(ui, holder, EditAction::SelectAll),
        Some(TextCommand::Copy) => perform(ui, holder, EditAction::Copy),
        Some(TextCommand::Move(how)) if press.modifiers.contains(Modifiers::SHIFT) => {
            move_free_end(ui, holder, how).is_some()
        }
        _ => false,
    }
}

pub(super) fn perform(ui: &mut Ui, holder: WidgetId, action: EditAction) -> bool {
    let window = ui.tree[holder].window;
    match action {
        EditAction::Copy => copying::copy(ui, window),
        EditAction::SelectAll => {
            let scope = scope_of(ui, holder);
            let whole = Position::around(ui, scope, 0..usize::MAX);
            let [start, end] = whole.unwrap_or([Position::Before(scope), Position::After(scope)]);
            begin(ui, scope, [start.clone(), start]);
            extend(ui, window, [end.clone(), end]);
            copying::offer_as_primary(ui, window);
            true
        }
        _ => false,
    }
}

/// Gives `None` if the key is left to others.
fn move_free_end(ui: &mut Ui, holder: WidgetId, how: CaretMove) -> Option<()> {
    let (window, scope) = (ui.tree[holder].window, scope_of(ui, holder));
    ui.finish_layout();
    follow_texts(ui, window);
    if of(ui, window).is_none_or(|own| own.scope != scope) {
        // With nothing selected yet, an area starts from its first text in view.
        ui.tree[holder].flags.contains(Flags::SELECTION_AREA).then_some(())?;
        let top = (holder, walk::is_in_area(&ui.tree, holder)?);
        let first = walk::outermost(ui, top, true, &|ui, id| ui.tree.has_place_in_view(id))?;
        let start = Position::around(ui, first, 0..0)?;
        begin(ui, scope, start);
    }
    let own = of(ui, window)?;
    let [start, end] = own.ends().map(Position::clone);
    let (fixed, free) = if own.is_backward { (end, start) } else { (start, end) };
    own.grabbed = [fixed.clone(), fixed];
    let (mut column, is_backward) = (own.column, own.is_backward);
    let from = caret_at(ui, scope, &free, is_backward)?;
    let to = match how {
        CaretMove::Start => Position::Before(scope),
        CaretMove::End => Position::After(scope),
        CaretMove::PageUp | CaretMove::PageDown => return None,
        _ => {
            let (block, offset) = step(ui, scope, from, how, &mut column).unwrap_or(from);
            let [to, _] = Position::around(ui, block, offset..offset)?;
            with_text(ui, block, |text, cx, corner| {
                let caret = text.caret_rect(cx, offset) + corner;
                cx.reveal(caret);
            });
            to
        }
    };
    extend(ui, window, [to.clone(), to]);
    of(ui, window)?.column = column.filter(|_| matches!(how, CaretMove::Up | CaretMove::Down));
    copying::offer_as_primary(ui, window);
    Some(())
}

/// The place in a block that is nearest to a position, on the side of the selection.
fn caret_at(ui: &mut Ui, scope: WidgetId, position: &Position, forwards: bool) -> Option<Caret> {
    let (node, is_before) = match *position {
        Position::In(block, offset, _) => return Some((block, offset)),
        Position::Before(node) => (node, true),
        Position::After(node) => (node, false),
        Position::Gap(node, rows) => (node, rows <= 0),
    };
    let inside = walk::is_in_area(&ui.tree, node).filter(|_| is_before == forwards);
    let inside = inside.and_then(|own| walk::outermost(ui, (node, own), forwards, &|_, _| true));
    let block = inside.or_else(|| walk::next_block(ui, scope, node, forwards))?;
    edge_of(ui, block, !forwards)
}

fn edge_of(ui: &mut Ui, block: WidgetId, is_end: bool) -> Option<Caret> {
    Some((block, if is_end { text_of(ui, block)?.text().len() } else { 0 }))
}

fn step(
    ui: &mut Ui,
    scope: WidgetId,
    (block, offset): Caret,
    how: CaretMove,
    column: &mut Option<f64>,
) -> Option<Caret> {
    let (caret, rtl) = with_text(ui, block, |text, cx, corner| {
        (text.caret_rect(cx, offset) + corner, text.is_rtl_at(cx, offset))
    })?;
    let (unit, forwards) = match how {
        CaretMove::Left | CaretMove::Right => (Unit::Caret, (how == CaretMove::Right) != rtl),
        CaretMove::WordLeft | CaretMove::WordRight => {
            (Unit::Word, (how == CaretMove::WordRight) != rtl)
        }
        CaretMove::LineStart | CaretMove::LineEnd => {
            let x = if (how == CaretMove::LineEnd) != rtl { 1e9 } else { -1e9 };
            return offset_at(ui, block, Point::new(x, caret.center().y));
        }
        CaretMove::Up | CaretMove::Down => {
            let x = *column.get_or_insert((ui.tree.to_window(block) * caret.center()).x);
            return next_line(ui, scope, (block, caret), how == CaretMove::Down, x);
        }
        _ => return None,
    };
    match text_of(ui, block)?.step(offset, unit, forwards) {
        Some(offset) => Some((block, offset)),
        None => {
            walk::next_block(ui, scope, block, forwards).and_then(|id| edge_of(ui, id, !forwards))
        }
    }
}

/// `point` is in the block's content.
fn offset_at(ui: &mut Ui, block: WidgetId, point: Point) -> Option<Caret> {
    with_text(ui, block, |text, cx, corner| {
        (block, text.range_at(cx, point - corner, Unit::Caret).start)
    })
}

/// The place on the line below or above `caret` that is nearest to the window's `x`.
fn next_line(
    ui: &mut Ui,
    scope: WidgetId,
    (block, caret): (WidgetId, Rect),
    down: bool,
    x: f64,
) -> Option<Caret> {
    let line_at = |ui: &mut Ui, (block, offset): Caret| {
        with_text(ui, block, |text, cx, corner| text.caret_rect(cx, offset) + corner)
    };
    let edge = edge_of(ui, block, down)?;
    if line_at(ui, edge)?.y0 != caret.y0 {
        let y = if down { caret.y1 + 1.0 } else { caret.y0 - 1.0 };
        return offset_at(
            ui,
            block,
            Point::new(pointer::within(ui, block, Point::new(x, 0.0)).x, y),
        );
    }
    // The blocks beside this one, as in a table's row, are passed over.
    let (own, mut next) = (ui.tree.to_window(block).transform_rect_bbox(caret), block);
    while let Some(found) = walk::next_block(ui, scope, next, down) {
        let first = edge_of(ui, found, !down)?;
        let y = (ui.tree.to_window(found) * line_at(ui, first)?.center()).y;
        if if down { y > own.y1 } else { y < own.y0 } {
            let [Position::In(block, offset, _), _] =
                pointing::unit_at(ui, scope, scope, Point::new(x, y), Unit::Caret)?
            else {
                return None;
            };
            return Some((block, offset));
        }
        next = found;
    }
    edge_of(ui, next, down)
}
