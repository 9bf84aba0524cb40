//! Popups: children of a window's root, after its content, so no clip or `z-index` reaches them.

use kurbo::{Point, Rect, Size, Vec2};

use super::{Ui, WindowId};
use crate::input::{Closed, Event, Way};
use crate::style::{Length, Position, Side, Style, Styled};
use crate::text::Direction;
use crate::tree::{Flags, Group, WidgetId};
use crate::view::AnyView;

/// Where a popup goes, and how it behaves. It flips or slides to stay inside the window.
///
/// By default it is like a menu: Escape, a press outside it, or the focus leaving closes it, and
/// keys that it does not handle go on to its owner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Popup {
    anchor: Anchor,
    manner: Manner,
    gap: f64,
    centered: bool,
    match_width: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Anchor {
    Widget(WidgetId, Side),
    Point(Point),
    Window,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manner {
    Light,
    Passive,
    Modal,
}

impl Popup {
    fn new(anchor: Anchor) -> Self {
        Self { anchor, manner: Manner::Light, gap: 0.0, centered: false, match_width: false }
    }

    /// Beside a widget, which it follows, with their starting edges in line. In right-to-left
    /// text, left and right change places.
    pub fn beside(anchor: impl Into<WidgetId>, side: Side) -> Self {
        Self::new(Anchor::Widget(anchor.into(), side))
    }

    /// With a corner at a point of the window, as a context menu is. It only borrows the focus: the
    /// widget that had it hears of no loss unless the focus then goes elsewhere.
    pub fn at(point: Point) -> Self {
        Self::new(Anchor::Point(point))
    }

    /// Over the whole window, as the backdrop of a dialog is.
    pub fn cover() -> Self {
        Self::new(Anchor::Window)
    }

    /// This far from its anchor.
    pub fn gap(self, gap: f64) -> Self {
        Self { gap, ..self }
    }

    /// In line with the middle of its anchor.
    pub fn centered(self) -> Self {
        Self { centered: true, ..self }
    }

    /// At least as wide as its anchor.
    pub fn match_width(self) -> Self {
        Self { match_width: true, ..self }
    }

    /// Like a tooltip: the pointer passes through it, and any press, key or scroll closes it.
    pub fn passive(self) -> Self {
        Self { manner: Manner::Passive, ..self }
    }

    /// Like a dialog: nothing under it takes input, it takes the focus and keeps Tab within it,
    /// and only code or an unhandled Escape closes it.
    pub fn modal(self) -> Self {
        Self { manner: Manner::Modal, ..self }
    }
}

pub(crate) struct OpenPopup {
    pub id: WidgetId,
    owner: WidgetId,
    options: Popup,
    /// What had the focus before it opened.
    restore: Option<WidgetId>,
    /// Whether it is modal and has yet to take the focus.
    wants_focus: bool,
    closing: bool,
}

impl OpenPopup {
    pub fn is_modal(&self) -> bool {
        self.options.manner == Manner::Modal
    }
}

/// The start of `length` on one side of `anchor`, or on the other if it only fits better there.
fn flip(anchor: (f64, f64), length: f64, limit: f64, after: bool) -> f64 {
    let (room_before, room_after) = (anchor.0, limit - anchor.1);
    let (wanted, other) = if after { (room_after, room_before) } else { (room_before, room_after) };
    if after == (wanted >= length || wanted >= other) { anchor.1 } else { anchor.0 - length }
}

fn position(popup: &Popup, anchor: Rect, side: Side, rtl: bool, size: Size, window: Size) -> Vec2 {
    let around = anchor.inflate(popup.gap, popup.gap);
    let middle = anchor.center() - size.to_vec2() / 2.0;
    let (x, y) = match side {
        Side::Top | Side::Bottom => {
            let x = match popup.anchor {
                Anchor::Point(_) => flip((anchor.x0, anchor.x1), size.width, window.width, !rtl),
                _ if popup.centered => middle.x,
                _ if rtl => anchor.x1 - size.width,
                _ => anchor.x0,
            };
            (x, flip((around.y0, around.y1), size.height, window.height, side == Side::Bottom))
        }
        Side::Left | Side::Right => {
            let x = flip(
                (around.x0, around.x1),
                size.width,
                window.width,
                (side == Side::Right) != rtl,
            );
            (x, if popup.centered { middle.y } else { anchor.y0 })
        }
    };
    Vec2::new(
        x.min(window.width - size.width).max(0.0),
        y.min(window.height - size.height).max(0.0),
    )
}

impl Ui {
    /// Shows `view` over the window of `owner`, until it is closed or `owner` is removed.
    pub fn open_popup(
        &mut self,
        owner: impl Into<WidgetId>,
        options: Popup,
        view: impl Into<AnyView>,
    ) -> WidgetId {
        let (owner, mut view) = (owner.into(), view.into());
        let Some(window) = self.window_of(owner) else { return self.discard(view) };
        let whole = Length::percent(100.0);
        let mut style = Style::new().position(Position::Absolute).left(0.0).top(0.0);
        style = match options.anchor {
            Anchor::Window => style.size(whole, whole),
            _ => style.max_width(whole).max_height(whole),
        };
        if let Anchor::Widget(anchor, _) = options.anchor
            && let Some(bounds) = self.bounds(anchor).filter(|_| options.match_width)
        {
            style = style.min_width(bounds.width());
        }
        style.merge(&view.parts.style);
        view.parts.style = style;
        view.parts.flags.set(Flags::INERT, options.manner == Manner::Passive);
        let (root, restore) = (self.windows[window.0].root, self.focused(window));
        self.mount_with(root, Group::APPENDED, view, |ui, id| {
            let wants_focus = options.manner == Manner::Modal;
            let popup = OpenPopup { id, owner, options, restore, wants_focus, closing: false };
            ui.windows[window.0].popups.push(popup);
        })
    }

    /// Closes the popup that `id` is in, after the handlers queued so far. The focus, if it was
    /// inside, goes back to where it was.
    pub fn close_popup(&mut self, id: impl Into<WidgetId>) {
        let Some(id) = self.popup_around(id.into()).map(|popup| popup.id) else { return };
        let popups = &mut self.windows[self.tree[id].window.0].popups;
        if popups
            .iter_mut()
            .any(|popup| popup.id == id && !std::mem::replace(&mut popup.closing, true))
        {
            self.emit(id, Closed);
            self.defer(move |ui| ui.remove(id));
        }
    }

    /// Ends the popups that go with the removal of `id`: itself, and those owned from within it.
    pub(crate) fn remove_popups_with(&mut self, window: WindowId, id: WidgetId) {
        let owned = |ui: &Ui| {
            let mut popups = ui.windows[window.0].popups.iter();
            popups.rfind(|popup| ui.tree.is_within(popup.owner, id)).map(|popup| popup.id)
        };
        while let Some(inner) = owned(self) {
            self.remove(inner);
        }
        let shown = &mut self.windows[window.0];
        let Some(index) = shown.popups.iter().position(|popup| popup.id == id) else { return };
        let OpenPopup { owner, restore, .. } = shown.popups.remove(index);
        // A dialog opened from a menu gives the focus back to where the menu would have.
        for later in &mut shown.popups {
            if later.restore.is_some_and(|inner| self.tree.is_within(inner, id)) {
                later.restore = restore;
            }
        }
        if shown.focus.on.is_none_or(|focus| self.tree.is_within(focus, id)) {
            self.move_focus(window, restore.filter(|&restore| self.can_focus(restore)));
        }
        self.send(owner, &Event::PopupClosed(id));
    }

    fn popup_around(&self, id: WidgetId) -> Option<&OpenPopup> {
        let popups = &self.windows[self.tree.get(id)?.window.0].popups;
        popups.first()?;
        let top = self.tree.lineage(id).find(|&id| self.tree[id].depth == 1)?;
        popups.iter().find(|popup| popup.id == top)
    }

    pub(crate) fn is_popup(&self, id: WidgetId) -> bool {
        self.popup_around(id).is_some_and(|popup| popup.id == id)
    }

    /// The owner of `id`, if it is the root of a popup that is not modal.
    pub(crate) fn light_popup_owner(&self, id: WidgetId) -> Option<WidgetId> {
        self.popup_around(id)
            .filter(|popup| popup.id == id && !popup.is_modal())
            .map(|popup| popup.owner)
    }

    /// `id`, or the widget that the menus around it were opened from.
    pub(crate) fn outside_light_popups(&self, id: WidgetId) -> WidgetId {
        match self.popup_around(id) {
            Some(popup) if !popup.is_modal() => self.outside_light_popups(popup.owner),
            _ => id,
        }
    }

    /// What had the focus when the context menu around `id` opened.
    pub(crate) fn lender_to(&self, id: WidgetId) -> Option<WidgetId> {
        let popup = self.popup_around(id).filter(|popup| !popup.is_modal())?;
        match popup.options.anchor {
            Anchor::Point(_) => popup.restore,
            _ => self.lender_to(popup.owner),
        }
    }

    /// Whether a modal popup lies over a widget.
    pub(crate) fn is_blocked(&self, id: WidgetId) -> bool {
        let popups = &self.windows[self.tree[id].window.0].popups;
        popups.iter().rposition(OpenPopup::is_modal).is_some_and(|modal| {
            !popups[modal..].iter().any(|popup| self.tree.is_within(id, popup.id))
        })
    }

    fn open_popups(
        &self,
        window: WindowId,
        manner: Manner,
    ) -> impl DoubleEndedIterator<Item = &OpenPopup> {
        let popups = self.windows.get(window.0).into_iter().flat_map(|shown| &shown.popups);
        popups.filter(move |popup| popup.options.manner == manner && !popup.closing)
    }

    fn close_all(&mut self, popups: Vec<WidgetId>) -> bool {
        popups.iter().rev().for_each(|&id| self.close_popup(id));
        !popups.is_empty()
    }

    pub(crate) fn close_passive_popups(&mut self, window: WindowId) -> bool {
        self.close_all(self.open_popups(window, Manner::Passive).map(|popup| popup.id).collect())
    }

    pub(crate) fn dismiss_top_popup(&mut self, window: WindowId) -> bool {
        let top = self.open_popups(window, Manner::Light).next_back().map(|popup| popup.id);
        self.close_all(Vec::from_iter(top))
    }

    /// Escape has reached the root of a popup. Any menu over it closes first.
    pub(crate) fn escape_popup(&mut self, id: WidgetId) {
        if !self.dismiss_top_popup(self.tree[id].window) {
            self.close_popup(id);
        }
    }

    /// Whether `id` is within `ancestor`, or in a popup that was opened from within it.
    fn descends_from(&self, id: WidgetId, ancestor: WidgetId) -> bool {
        self.tree.is_within(id, ancestor)
            || self.popup_around(id).is_some_and(|popup| self.descends_from(popup.owner, ancestor))
    }

    /// Closes the menus that the focus is neither in nor on the owner of.
    pub(crate) fn dismiss_popups_without(&mut self, window: WindowId, focus: Option<WidgetId>) {
        let holds = |popup: &OpenPopup| {
            focus.is_some_and(|focus| {
                self.descends_from(focus, popup.id) || self.tree.is_within(popup.owner, focus)
            })
        };
        let left = self.open_popups(window, Manner::Light).filter(|popup| !holds(popup));
        self.close_all(left.map(|popup| popup.id).collect());
    }

    /// Closes the menus that a press falls outside. It returns whether the press is spent, as one
    /// on the widget that opened a menu is, which would otherwise open it again.
    pub(crate) fn dismiss_popups_by_press(&mut self, window: WindowId, route: &[WidgetId]) -> bool {
        let (mut outside, mut spent) = (Vec::new(), false);
        for popup in self.open_popups(window, Manner::Light) {
            if !route.first().is_some_and(|&under| self.descends_from(under, popup.id)) {
                outside.push(popup.id);
                spent |= matches!(popup.options.anchor, Anchor::Widget(anchor, _) if route.contains(&anchor));
            }
        }
        self.close_all(outside);
        spent
    }

    /// Puts each popup beside its anchor, now that both have been laid out.
    pub(crate) fn place_popups(&mut self, window: WindowId) {
        let mut index = 0;
        while let Some(shown) = self.windows.get_mut(window.0)
            && let Some(popup) = shown.popups.get_mut(index)
        {
            index += 1;
            let (id, owner, options, limit) = (popup.id, popup.owner, popup.options, shown.size);
            if std::mem::take(&mut popup.wants_focus) && shown.focus.on.is_none() {
                self.tree.tidy();
                self.tab(window, Way::Forward);
            }
            let (anchor, side) = match options.anchor {
                Anchor::Window => continue,
                Anchor::Point(point) => (Some(Rect::from_points(point, point)), Side::Bottom),
                Anchor::Widget(anchor, side) => {
                    let is_live = self.tree.is_shown(anchor) && !self.tree[anchor].is_disabled();
                    (self.bounds(anchor).filter(|_| is_live), side)
                }
            };
            match (anchor, self.tree.get(id), self.tree.get(owner)) {
                (Some(anchor), Some(node), Some(owner)) => {
                    let rtl = owner.style.text.direction == Direction::Rtl;
                    let offset = position(&options, anchor, side, rtl, node.placed.size(), limit);
                    self.set_offset(id, offset);
                }
                _ => self.close_popup(id),
            }
        }
    }
}
