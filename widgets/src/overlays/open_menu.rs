//! The menu that a widget has open, which follows the data that it was built from.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use cloisonne_core::kurbo::Point;
use cloisonne_core::style::Direction;
use cloisonne_core::style::{Display, Side, State, Style, Styled};
use cloisonne_core::{Action, AnyView, Cx, Event, Popup, Ui, View, WidgetId};

use super::item::MenuItem;
use super::menu::{Menu, MenuStart};

/// The room between a menu and the widget above it, and the window's edge below.
const GAP: f64 = 4.0;
/// If there is less room than this, a menu overlaps its owner rather than shrink further.
const LEAST_HEIGHT: f64 = 96.0;

type Builder = dyn FnMut(&mut Ui) -> View<Menu>;

/// Builds a menu: when it opens, and again when a signal that the builder read changes.
#[derive(Clone)]
pub struct MenuBuilder(Rc<RefCell<Builder>>);

impl MenuBuilder {
    /// Wraps the closure.
    pub fn new(build: impl FnMut(&mut Ui) -> View<Menu> + 'static) -> Self {
        Self(Rc::new(RefCell::new(build)))
    }

    /// A builder that applies `finish` to each menu that this one builds.
    pub(super) fn then(&self, finish: impl Fn(View<Menu>) -> View<Menu> + 'static) -> Self {
        let build = self.clone();
        Self::new(move |ui| finish(build.run(ui)))
    }

    fn run(&self, ui: &mut Ui) -> View<Menu> {
        self.0.borrow_mut()(ui)
    }
}

/// Where a menu opens. It is kept so that a rebuilt menu can open in the same place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    owner: WidgetId,
    popup: Popup,
    direction: Direction,
    max_height: Option<f64>,
}

impl Placement {
    pub fn new(cx: &Cx<'_>, popup: Popup) -> Self {
        Self { owner: cx.id(), popup, direction: cx.direction(), max_height: None }
    }
}

/// The menu that a widget has open, if any. The widget passes its events to [`OpenMenu::event`].
#[derive(Clone, Debug, Default)]
pub struct OpenMenu(Rc<Cell<Option<(WidgetId, Placement)>>>);

impl OpenMenu {
    /// Whether there is a menu.
    pub fn is_open(&self) -> bool {
        self.menu().is_some()
    }

    pub(super) fn menu(&self) -> Option<WidgetId> {
        self.0.get().map(|(menu, _)| menu)
    }

    /// Opens a menu in place of any other.
    pub(super) fn open(
        &self,
        cx: &mut Cx<'_>,
        placement: Placement,
        start: MenuStart,
        build: MenuBuilder,
    ) {
        self.close(cx);
        let view = self.following(cx.ui(), build);
        self.mount(cx.ui(), placement, view);
        self.begin(cx, start);
    }

    /// Answers an [`Event::ContextMenu`] with a menu that has no data to follow.
    pub(crate) fn open_at(
        &self,
        cx: &mut Cx<'_>,
        at: Point,
        build: impl FnOnce(&mut Ui) -> View<Menu>,
    ) {
        self.close(cx);
        let (placement, view) = (Placement::new(cx, Popup::at(at)), cx.ui().build(build));
        self.mount(cx.ui(), placement, view);
        self.begin(cx, MenuStart::Natural);
        cx.handled();
    }

    /// Opens a menu under the widget, or over it, and no taller than the room there. `adjust` can
    /// change how it is placed.
    pub fn drop_down(
        &self,
        cx: &mut Cx<'_>,
        adjust: fn(Popup) -> Popup,
        start: MenuStart,
        build: MenuBuilder,
    ) {
        let (id, ui) = (cx.id(), cx.ui());
        let window = ui.window_of(id).and_then(|window| ui.bounds(ui.root(window)?));
        let (Some(window), Some(own)) = (window, ui.bounds(id)) else { return };
        let room = own.y0.max(window.y1 - own.y1) - 2.0 * GAP;
        let max_height = Some(room.max(LEAST_HEIGHT).min(window.height()));
        let popup = adjust(Popup::beside(id, Side::Bottom).gap(GAP));
        self.open(cx, Placement { max_height, ..Placement::new(cx, popup) }, start, build);
        cx.set_state(State::Open, true);
        cx.request_access();
    }

    fn mount(&self, ui: &mut Ui, placement: Placement, view: AnyView) -> WidgetId {
        let Placement { owner, popup, direction, max_height } = placement;
        let style = max_height.into_iter().fold(Style::new(), Style::max_height);
        let menu = ui.open_popup(owner, popup, view.styled(&style.direction(direction)));
        ui.set_class(menu, "rtl", direction == Direction::Rtl);
        self.0.set(Some((menu, placement)));
        menu
    }

    fn following(&self, ui: &mut Ui, build: MenuBuilder) -> AnyView {
        let (open_menu, again, is_due) = (self.clone(), build.clone(), Rc::new(Cell::new(false)));
        let changed = move |ui: &mut Ui| {
            if is_due.replace(true) {
                return;
            }
            let (open_menu, build, is_due) = (open_menu.clone(), again.clone(), is_due.clone());
            // Deferred, since a chosen item may have made the change, and its menu closes first.
            ui.defer(move |ui| {
                // A change with no visible effect must not cancel a press or close a submenu.
                // Otherwise the items are rebuilt, as their handlers may have captured stale data.
                if !open_menu.is_busy(ui) || open_menu.differs_from(ui, &build) {
                    open_menu.replace(ui, build);
                }
                // Cleared later, so a builder that writes a signal that it reads does not loop.
                ui.defer(move |_| is_due.set(false));
            });
        };
        ui.build_watched(|ui| build.run(ui), changed)
    }

    fn is_busy(&self, ui: &Ui) -> bool {
        let mut children = self.menu().into_iter().flat_map(|menu| ui.children(menu));
        children.any(|id| {
            let item = ui.handle::<MenuItem>(id).and_then(|item| ui.widget(item));
            ui.has_state(id, State::Pressed) || item.is_some_and(MenuItem::leads_on)
        })
    }

    /// Whether `build` now gives items that look other than those of the open menu.
    fn differs_from(&self, ui: &mut Ui, build: &MenuBuilder) -> bool {
        let Some(menu) = self.menu().filter(|&menu| ui.contains(menu)) else { return false };
        let trial = ui.build(|ui| build.run(ui).display(Display::None));
        let trial = ui.insert(menu, usize::MAX, trial);
        let appearance = |(item, text)| {
            (text, [State::Disabled, State::Checked].map(|state| ui.has_state(item, state)))
        };
        let [old, new] = [menu, trial].map(|menu| items(ui, menu).map(appearance));
        let differs = !old.eq(new);
        ui.remove(trial);
        differs
    }

    /// Puts a new menu in place of the open one. The highlight stays with the item of the same text.
    pub(super) fn replace(&self, ui: &mut Ui, build: MenuBuilder) {
        let Some((old, placement)) = self.0.get().filter(|&(old, _)| ui.contains(old)) else {
            return;
        };
        let is_highlighted = |&(item, _): &(WidgetId, &str)| {
            ui.has_state(item, State::Focus) || ui.has_state(item, State::Open)
        };
        let highlighted = items(ui, old).find(is_highlighted).map(|(item, text)| {
            let before = items(ui, old).take_while(|&(own, _)| own != item);
            (text.to_owned(), before.filter(|&(_, own)| own == text).count())
        });
        let had_focus = highlighted.is_some() || ui.has_state(old, State::FocusWithin);
        let offset = ui.scroll_offset(old);
        // Cleared first, so that the owner does not treat the old popup's removal as a close.
        self.0.set(None);
        ui.remove(old);
        let view = self.following(ui, build);
        let menu = self.mount(ui, placement, view);
        ui.scroll_to(menu, offset);
        let same = highlighted.and_then(|(text, twins_before)| {
            items(ui, menu).filter(|&(_, own)| own == text).nth(twins_before).map(|(item, _)| item)
        });
        for id in had_focus.then_some(menu).into_iter().chain(same) {
            ui.focus(id);
        }
    }

    /// Takes the focus into the open menu.
    pub fn begin(&self, cx: &mut Cx<'_>, start: MenuStart) {
        if let Some(id) = self.menu() {
            cx.ui().update(id.typed(), |menu: &mut Menu, cx| menu.begin(cx, start));
        }
    }

    /// Closes the menu, if there is one.
    pub fn close(&self, cx: &mut Cx<'_>) {
        if let Some(menu) = self.menu() {
            cx.ui().close_popup(menu);
        }
    }

    /// Follows the events that end the menu.
    pub fn event(&self, cx: &mut Cx<'_>, event: &Event) {
        match *event {
            Event::Action(Action::Collapse) => self.close(cx),
            Event::PopupClosed(popup) if self.menu() == Some(popup) => {
                self.0.set(None);
                cx.set_state(State::Open, false);
                cx.request_access();
            }
            _ => {}
        }
    }
}

/// The items of a menu, with their texts.
fn items(ui: &Ui, menu: WidgetId) -> impl Iterator<Item = (WidgetId, &str)> {
    let with_text = |id| Some((id, ui.widget(ui.handle::<MenuItem>(id)?)?.text()));
    ui.children(menu).into_iter().filter_map(with_text)
}
