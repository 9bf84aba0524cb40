//! Popups: children of a window's root, after its content, so no clip or `z-index` reaches them.

use kurbo::{Point, Rect, Size, Vec2};

use super::input::focus::Way;
use super::input::{Closed, Event};
use super::state::{self, Body, Halt, Lease};
use super::{AnyView, Ui, draft, mount};
use crate::style::{Direction, Length, Position, Side, State, Style, Styled};
use crate::tree::{Flags, Group, WidgetId, WindowId};
use crate::ui::dispatch;
use crate::ui::input::{focus, intent};

/// Where a popup goes, and how it behaves. It flips or slides to stay inside the window.
///
/// By default it is like a menu: Escape, a press outside it, or the focus leaving closes it, and
/// keys that it does not handle go on to its owner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Popup {
    anchor: Anchor,
    manner: PopupKind,
    gap: f64,
    centered: bool,
    match_width: bool,
    borrows_focus: bool,
    keeps_tab: bool,
    follows_caret: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Anchor {
    Widget(WidgetId, Side),
    Point(Point),
    Window,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PopupKind {
    Light,
    Passive,
    /// The preview of a drag, which only its end closes.
    Carried,
    Modal,
}

impl Popup {
    fn new(anchor: Anchor) -> Self {
        Self {
            anchor,
            manner: PopupKind::Light,
            gap: 0.0,
            centered: false,
            match_width: false,
            borrows_focus: false,
            keeps_tab: false,
            follows_caret: false,
        }
    }

    /// Beside a widget, which it follows, with their starting edges in line. In right-to-left
    /// text, left and right change places. It closes when the widget leaves the view, unless it is
    /// modal or a field in it has the focus.
    pub fn beside(anchor: impl Into<WidgetId>, side: Side) -> Self {
        Self::new(Anchor::Widget(anchor.into(), side))
    }

    /// As [`beside`](Self::beside), but beside the caret of a field, which it follows. A press in the
    /// field closes it and moves the caret too.
    ///
    /// The caret is what the widget last gave to [`Cx::set_ime_area`](crate::Cx::set_ime_area). If it
    /// has given none since the popup opened, as a password does not, the popup is beside its box.
    pub fn at_caret(field: impl Into<WidgetId>, side: Side) -> Self {
        Self { follows_caret: true, ..Self::beside(field, side) }
    }

    /// With a corner at a point of the window, as a context menu is. It only
    /// [borrows the focus](Self::borrow_focus), and closes when the user scrolls what is under it.
    pub fn at(point: Point) -> Self {
        Self::new(Anchor::Point(point)).borrow_focus()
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

    /// Makes the popup only borrow the focus, as an Edit menu does. The widget that had the focus
    /// gets no `FocusLost` unless the focus then goes elsewhere, and has it back before the chosen
    /// item's handlers run.
    pub fn borrow_focus(self) -> Self {
        Self { borrows_focus: true, ..self }
    }

    /// Makes Tab cycle through the stops within the popup, as in a small form, instead of leaving
    /// it.
    pub fn keep_tab(self) -> Self {
        Self { keeps_tab: true, ..self }
    }

    pub(super) fn carried(point: Point) -> Self {
        Self { manner: PopupKind::Carried, ..Self::new(Anchor::Point(point)) }
    }

    /// Like a tooltip: the pointer passes through it, and any press, key or scroll closes it.
    pub fn passive(self) -> Self {
        Self { manner: PopupKind::Passive, ..self }
    }

    /// Like a dialog: nothing under it takes input, it takes the focus and keeps Tab within it,
    /// and only code or an unhandled Escape closes it.
    pub fn modal(self) -> Self {
        Self { manner: PopupKind::Modal, ..self }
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
    /// Whether its anchor has been in view since it opened.
    anchor_was_seen: bool,
    /// The caret that it follows, in its anchor's content. It outlasts the anchor's focus.
    caret: Option<Rect>,
    closing: bool,
    /// The popup's lifetime node in the scope or view that opened it. The node ends with the popup.
    _opener: Lease,
}

impl OpenPopup {
    pub fn is_modal(&self) -> bool {
        self.options.manner == PopupKind::Modal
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
    /// Shows `view` over the window of `owner`, until it is closed, `owner` is removed, or a
    /// [`Signal`](crate::Signal) made here would end. It has the context of `owner`.
    pub fn open_popup(
        &mut self,
        owner: impl Into<WidgetId>,
        options: Popup,
        view: impl Into<AnyView>,
    ) -> WidgetId {
        let (owner, mut view) = (owner.into(), view.into());
        let Some(window) = self.window_of(owner) else { return WidgetId::nothing() };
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
        if let (Anchor::Widget(anchor, _), PopupKind::Light) = (options.anchor, options.manner)
            && self.tree.contains(anchor)
            && (self.tree[anchor].flags.contains(Flags::UNPLACED)
                || self.tree.is_in_tail(anchor)
                || !self.tree.has_place_in_view(anchor))
        {
            self.reveal(anchor);
        }
        style.merge(&view.parts.style);
        view.parts.style = style;
        view.parts
            .flags
            .set(Flags::INERT, matches!(options.manner, PopupKind::Passive | PopupKind::Carried));
        let caret = followed_caret(self, window, &options);
        let (root, restore) = (self.tree[window].root, self.focused(window));
        // A popup over a menu that has only borrowed the focus borrows it from the same widget.
        let lender = self.windows[window.0].focus.under_menu;
        let is_within_menu = outside_menus(self, owner) != owner;
        let restore = lender.filter(|_| options.borrows_focus && !is_within_menu).or(restore);
        mount::child_owned_by(self, root, Group::APPENDED, view, owner, |ui, id| {
            let owners = &mut ui.state.owners;
            let (opener, hold) = (owners.adopt(Body::Popup(id)), owners.detached_here().hold);
            owners.set_hold(ui.widgets.0[id.0].lifetime.outer, hold);
            let wants_focus = options.manner == PopupKind::Modal;
            ui.set_state(id, if wants_focus { State::Modal } else { State::PopoverOpen }, true);
            let popup = OpenPopup {
                id,
                owner,
                options,
                restore,
                wants_focus,
                anchor_was_seen: false,
                caret,
                closing: false,
                _opener: ui.state.owners.lease(opener),
            };
            ui.windows[window.0].popups.push(popup);
        })
    }

    /// Closes the popup that `id` is in, after the handlers queued so far. Its bindings stop at
    /// once. The focus, if it was inside, goes back to where it was.
    pub fn close_popup(&mut self, id: impl Into<WidgetId>) {
        let Some(popup) = around(self, id.into()) else { return };
        let (id, window) = (popup.id, self.tree[popup.id].window);
        let lender = self.windows[window.0].focus.under_menu;
        let lender =
            lender.filter(|&lender| popup.restore == Some(lender) && focus::can_take(self, lender));
        close(self, id);
        if lender.is_some() {
            focus::move_to(self, window, lender);
        }
    }
}

fn close(ui: &mut Ui, id: WidgetId) {
    let Some(window) = ui.window_of(id) else { return };
    let mut popups = ui.windows[window.0].popups.iter_mut();
    if popups.any(|popup| popup.id == id && !std::mem::replace(&mut popup.closing, true)) {
        draft::settle_before_removing(ui, id);
        // The fields of a form hear that they have lost the focus while they can still act on it.
        let popup = around(ui, id).filter(|popup| popup.options.keeps_tab);
        if let Some(restore) =
            popup.map(|popup| popup.restore).filter(|_| ui.has_state(id, State::FocusWithin))
        {
            focus::move_to(ui, window, restore.filter(|&restore| focus::can_take(ui, restore)));
        }
        mount::halt(ui, id);
        ui.emit(id, Closed);
        ui.jobs.push_cleanup(move |ui| ui.remove(id));
    }
}

/// Removes a popup whose opening scope or view has ended. As when its owner is removed, the popup
/// gets no event.
pub fn end_with_opener(ui: &mut Ui, id: WidgetId) {
    if let Some(entry) = ui.widgets.get(id).filter(|_| is_popup(ui, id)) {
        let lifetime = entry.lifetime.outer;
        draft::settle_ending(ui, lifetime);
        state::halt(ui, lifetime, Halt::Everything);
        ui.jobs.push_cleanup(move |ui| ui.remove(id));
    }
}

/// Ends the popups that go with the removal of `id`: itself, and those owned from within it.
pub fn remove_with(ui: &mut Ui, window: WindowId, id: WidgetId) {
    let owned = |ui: &Ui| {
        let mut popups = ui.windows[window.0].popups.iter();
        popups.rfind(|popup| ui.tree.is_within(popup.owner, id)).map(|popup| popup.id)
    };
    while let Some(inner) = owned(ui) {
        ui.remove(inner);
    }
    let shown = &mut ui.windows[window.0];
    let Some(index) = shown.popups.iter().position(|popup| popup.id == id) else { return };
    let OpenPopup { owner, restore, .. } = shown.popups.remove(index);
    // A dialog opened from a menu gives the focus back to where the menu would have.
    for later in &mut shown.popups {
        if later.restore.is_some_and(|inner| ui.tree.is_within(inner, id)) {
            later.restore = restore;
        }
    }
    if shown.focus.on.is_none_or(|focus| ui.tree.is_within(focus, id)) {
        focus::move_to(ui, window, restore.filter(|&restore| focus::can_take(ui, restore)));
    }
    dispatch::send(ui, owner, &Event::PopupClosed(id));
}

fn around(ui: &Ui, id: WidgetId) -> Option<&OpenPopup> {
    let popups = &ui.windows[ui.tree.get(id)?.window.0].popups;
    popups.first()?;
    let top = ui.tree.lineage(id).find(|&id| ui.tree[id].depth == 1)?;
    popups.iter().find(|popup| popup.id == top)
}

pub fn is_popup(ui: &Ui, id: WidgetId) -> bool {
    around(ui, id).is_some_and(|popup| popup.id == id)
}

/// The owner of `id`, if it is the root of a popup that is not modal.
pub fn menu_owner(ui: &Ui, id: WidgetId) -> Option<WidgetId> {
    around(ui, id).filter(|popup| popup.id == id && !popup.is_modal()).map(|popup| popup.owner)
}

/// `id`, or the widget that the menus around it were opened from.
pub fn outside_menus(ui: &Ui, id: WidgetId) -> WidgetId {
    match around(ui, id) {
        Some(popup) if !popup.is_modal() => outside_menus(ui, popup.owner),
        _ => id,
    }
}

pub fn popup_around(ui: &Ui, id: WidgetId) -> Option<WidgetId> {
    around(ui, id).map(|popup| popup.id)
}

/// The popup around `id`, if Tab stays within it.
pub fn keeping_tab(ui: &Ui, id: WidgetId) -> Option<WidgetId> {
    around(ui, id)
        .filter(|popup| popup.options.keeps_tab && !popup.closing && !is_blocked(ui, id))
        .map(|popup| popup.id)
}

/// As [`outside_menus`], but it stays within a popup that keeps Tab.
pub fn place_for_tab(ui: &Ui, id: WidgetId) -> WidgetId {
    match around(ui, id) {
        Some(popup) if !popup.is_modal() && keeping_tab(ui, id).is_none() => {
            place_for_tab(ui, popup.owner)
        }
        _ => id,
    }
}

/// Moves a popup that is at a point. It gets there when popups are next placed.
pub fn move_to(ui: &mut Ui, window: WindowId, id: WidgetId, point: Point) {
    if let Some(popup) = ui.windows[window.0].popups.iter_mut().find(|popup| popup.id == id) {
        popup.options.anchor = Anchor::Point(point);
    }
}

/// The widget that lent the focus to the menu around `id`, if that menu only borrows the focus.
pub fn held_under_menu(ui: &Ui, id: WidgetId) -> Option<WidgetId> {
    let popup = around(ui, id).filter(|popup| !popup.is_modal())?;
    if popup.options.borrows_focus { popup.restore } else { held_under_menu(ui, popup.owner) }
}

/// Whether a modal popup lies over a widget.
pub fn is_blocked(ui: &Ui, id: WidgetId) -> bool {
    let popups = &ui.windows[ui.tree[id].window.0].popups;
    popups
        .iter()
        .rposition(OpenPopup::is_modal)
        .is_some_and(|modal| !popups[modal..].iter().any(|popup| ui.tree.is_within(id, popup.id)))
}

fn open_popups(
    ui: &Ui,
    window: WindowId,
    manner: PopupKind,
) -> impl DoubleEndedIterator<Item = &OpenPopup> {
    let popups = ui.windows.get(window.0).into_iter().flat_map(|shown| &shown.popups);
    popups.filter(move |popup| popup.options.manner == manner && !popup.closing)
}

fn close_all(ui: &mut Ui, popups: Vec<WidgetId>) -> bool {
    popups.iter().rev().for_each(|&id| close(ui, id));
    !popups.is_empty()
}

pub fn close_passive(ui: &mut Ui, window: WindowId) -> bool {
    close_all(ui, open_popups(ui, window, PopupKind::Passive).map(|popup| popup.id).collect())
}

pub fn dismiss_top(ui: &mut Ui, window: WindowId) -> bool {
    let top = open_popups(ui, window, PopupKind::Light).next_back().map(|popup| popup.id);
    close_all(ui, Vec::from_iter(top))
}

/// Escape has reached the root of a popup. Any menu over it closes first.
pub fn escape(ui: &mut Ui, id: WidgetId) {
    if !dismiss_top(ui, ui.tree[id].window) {
        ui.close_popup(id);
    }
}

/// What a widget is in, where a popup is in the widget that opened it.
pub fn parent_or_owner(ui: &Ui, id: WidgetId) -> Option<WidgetId> {
    let popup = is_popup(ui, id).then(|| around(ui, id)).flatten();
    popup.map(|popup| popup.owner).or(ui.tree.get(id)?.parent)
}

/// Whether `id` is within `ancestor`, or in a popup that was opened from within it.
pub fn descends_from(ui: &Ui, id: WidgetId, ancestor: WidgetId) -> bool {
    ui.tree.is_within(id, ancestor)
        || around(ui, id).is_some_and(|popup| descends_from(ui, popup.owner, ancestor))
}

/// Closes each menu, unless `focus` is in it, or is its owner or an ancestor of its owner.
pub fn dismiss_without(ui: &mut Ui, window: WindowId, focus: Option<WidgetId>) {
    let holds = |popup: &OpenPopup| {
        focus.is_some_and(|focus| {
            descends_from(ui, focus, popup.id) || ui.tree.is_within(popup.owner, focus)
        })
    };
    let left = open_popups(ui, window, PopupKind::Light).filter(|popup| !holds(popup));
    close_all(ui, left.map(|popup| popup.id).collect());
}

/// Closes the menus that a press falls outside, and says whether that consumes the press. A press
/// on a menu's anchor is consumed, or it would open the menu again. One in a field is not.
pub fn dismiss_by_press(ui: &mut Ui, window: WindowId, route: &[WidgetId]) -> bool {
    let (mut outside, mut spent) = (Vec::new(), false);
    for popup in open_popups(ui, window, PopupKind::Light) {
        if !route.first().is_some_and(|&under| descends_from(ui, under, popup.id)) {
            outside.push(popup.id);
            spent |= !popup.options.follows_caret
                && matches!(popup.options.anchor, Anchor::Widget(anchor, _) if route.contains(&anchor));
        }
    }
    close_all(ui, outside);
    spent
}

/// Closes the menus at a point that do not contain `scrolled`, since what they point at has moved.
pub fn dismiss_by_scroll(ui: &mut Ui, window: WindowId, scrolled: WidgetId) {
    let left = open_popups(ui, window, PopupKind::Light).filter(|popup| {
        matches!(popup.options.anchor, Anchor::Point(_)) && !descends_from(ui, scrolled, popup.id)
    });
    close_all(ui, left.map(|popup| popup.id).collect());
}

/// The caret of a popup's anchor, if the popup follows it and the anchor has the focus.
fn followed_caret(ui: &Ui, window: WindowId, options: &Popup) -> Option<Rect> {
    let (shown, Anchor::Widget(anchor, _)) = (&ui.windows[window.0], options.anchor) else {
        return None;
    };
    shown.ime.filter(|_| options.follows_caret && shown.focus.on == Some(anchor))
}

/// A caret's rectangle in the window. One that has scrolled out of its field stops at the edge.
fn caret_bounds(ui: &Ui, field: WidgetId, caret: Rect) -> Rect {
    let (node, size) = (&ui.tree[field], ui.tree[field].placed.size());
    let caret = node.content_to_own().transform_rect_bbox(caret);
    let x = caret.x0.min(size.width - caret.width()).max(0.0);
    let y = caret.y0.min(size.height - caret.height()).max(0.0);
    ui.tree.to_window(field).transform_rect_bbox(caret.with_origin((x, y)))
}

/// Puts each popup beside its anchor, now that both have been laid out.
pub fn place_all(ui: &mut Ui, window: WindowId) {
    let mut index = 0;
    while let Some(shown) = ui.windows.get_mut(window.0)
        && let Some(popup) = shown.popups.get_mut(index)
    {
        index += 1;
        let (id, owner, options, limit) =
            (popup.id, popup.owner, popup.options, ui.tree[window].size);
        let old_caret = popup.caret;
        let is_seen = match options.anchor {
            Anchor::Widget(anchor, _) if !popup.is_modal() => {
                ui.tree.contains(anchor) && ui.tree.has_place_in_view(anchor)
            }
            _ => true,
        };
        let has_left_view = std::mem::replace(&mut popup.anchor_was_seen, is_seen) && !is_seen;
        if std::mem::take(&mut popup.wants_focus) && shown.focus.on.is_none() {
            focus::tab(ui, window, Way::Forward);
        }
        let (anchor, side) = match options.anchor {
            Anchor::Window => continue,
            Anchor::Point(point) => (Some(Rect::from_points(point, point)), Side::Bottom),
            Anchor::Widget(anchor, side) => {
                let is_live = ui.tree.is_shown(anchor) && !ui.tree[anchor].is_disabled();
                let holds_field =
                    ui.has_state(id, State::FocusWithin) && intent::is_in_field(ui, window);
                let bounds =
                    ui.bounds(anchor).filter(|_| is_live && (holds_field || !has_left_view));
                let caret = followed_caret(ui, window, &options).or(old_caret);
                if let Some(popup) = ui.windows[window.0].popups.get_mut(index - 1) {
                    popup.caret = caret;
                }
                (bounds.map(|own| caret.map_or(own, |caret| caret_bounds(ui, anchor, caret))), side)
            }
        };
        match (anchor, ui.tree.get(id), ui.tree.get(owner)) {
            (Some(anchor), Some(node), Some(owner)) => {
                let rtl = owner.style.text.direction == Direction::Rtl;
                let offset = position(&options, anchor, side, rtl, node.placed.size(), limit);
                ui.set_offset(id, offset);
            }
            _ => close(ui, id),
        }
    }
}

/// The widgets that open popups stand beside.
pub(super) fn anchors(ui: &Ui) -> impl Iterator<Item = WidgetId> {
    let all = ui.windows.values().flat_map(|window| &window.popups);
    all.filter_map(|popup| match popup.options.anchor {
        Anchor::Widget(id, _) => Some(id),
        _ => None,
    })
}
