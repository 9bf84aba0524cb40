//! A row of tabs that follows a list of keys.

use std::hash::Hash;
use std::rc::Rc;

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::style::Direction;
use cloisonne_core::style::State;
use cloisonne_core::{AccessCx, Axis, Cx, DropTarget, Event, EventType, Memo, Role, Signal, Ui};
use cloisonne_core::{View, Widget, WidgetId};
use rustc_hash::FxHashMap;

use super::tab::DraggedTab;
use crate::sealed::Sealed;
use cloisonne_widgets::authoring::item_for;
use cloisonne_widgets::authoring::{part, translated_label};
use cloisonne_widgets::controls::{check_item, menu, menu_button};

pub(super) type Title<K> = Rc<dyn Fn(&Ui, &K) -> String>;
pub(super) type Act<K> = Rc<dyn Fn(&mut Ui, &K)>;
type Read<T> = Rc<dyn Fn(&Ui) -> T>;
type Place<K> = Box<dyn Fn(&mut Ui, &K, usize)>;

/// What a bar shows, and what it asks of its owner.
pub(super) struct Wiring<K> {
    pub keys: Read<Vec<K>>,
    pub title: Title<K>,
    pub chosen: Read<Option<K>>,
    pub choose: Act<K>,
    pub close: Option<Act<K>>,
    /// Moves a tab. The index is the one that the tab has after the move.
    pub place: Option<Place<K>>,
    pub host: Host<K>,
}

/// What a bar belongs to.
pub(super) enum Host<K> {
    /// The app, with its signal for the chosen tab. The bar keeps that signal on an existing tab.
    App(Signal<Option<K>>),
    /// A dock, which chooses the tab and manages the focus. Its bars accept each other's tabs.
    Dock(WidgetId),
}

/// A bar that is mounted.
pub(super) struct Bar<K> {
    pub id: WidgetId,
    pub wiring: Wiring<K>,
    pub indices: Memo<FxHashMap<K, usize>>,
}

/// The widget of [`tab_bar`].
pub struct TabBar<K> {
    /// Taken on mount, to build the bar's parts.
    wiring: Option<Wiring<K>>,
}

/// A tab for each key, one of which may be `chosen`. Those that do not fit scroll, and a button then
/// lists them all. For pages that keep their state, use a [`dock`](super::dock()).
pub fn tab_bar<K: Clone + Eq + Hash + 'static>(
    chosen: Signal<Option<K>>,
    keys: impl Fn(&Ui) -> Vec<K> + 'static,
    title: impl Fn(&Ui, &K) -> String + 'static,
) -> View<TabBar<K>> {
    TabBar::view(Wiring {
        keys: Rc::new(keys),
        title: Rc::new(title),
        chosen: Rc::new(move |ui| chosen.get(ui)),
        choose: Rc::new(move |ui, key| chosen.set(ui, Some(key.clone()))),
        close: None,
        place: None,
        host: Host::App(chosen),
    })
}

/// The builder methods of a [`tab_bar`].
pub trait TabBarView<K>: Sealed {
    /// Gives each tab a button that asks to close it, as Delete and a middle click then do too. If the
    /// app removes the chosen tab, its neighbour is chosen, or `None` after the last.
    fn on_close(self, handler: impl Fn(&mut Ui, &K) + 'static) -> Self;

    /// Lets the user drag tabs along the bar. `handler` moves the key so that it has this index.
    fn on_move(self, handler: impl Fn(&mut Ui, &K, usize) + 'static) -> Self;
}

impl<K: Clone + Eq + Hash + 'static> TabBarView<K> for View<TabBar<K>> {
    fn on_close(mut self, handler: impl Fn(&mut Ui, &K) + 'static) -> Self {
        if let Some(wiring) = &mut self.widget_mut().wiring {
            wiring.close = Some(Rc::new(handler));
        }
        self
    }

    fn on_move(mut self, handler: impl Fn(&mut Ui, &K, usize) + 'static) -> Self {
        if let Some(wiring) = &mut self.widget_mut().wiring {
            wiring.place = Some(Box::new(handler));
        }
        self
    }
}

impl<K: Clone + Eq + Hash + 'static> TabBar<K> {
    pub(super) fn view(wiring: Wiring<K>) -> View<Self> {
        View::new(Self { wiring: Some(wiring) }).default_stylesheet(super::RULES)
    }
}

impl<K: Clone + Eq + Hash + 'static> Bar<K> {
    fn add_parts(ui: &mut Ui, id: WidgetId, wiring: Wiring<K>) {
        let read = wiring.keys.clone();
        let keys = ui.memo(move |ui| read(ui));
        let indices: Memo<FxHashMap<K, usize>> =
            ui.memo(move |ui| keys.get(ui).into_iter().zip(0..).collect());
        let bar = Rc::new(Self { id, wiring, indices });
        let [building, listing, taking, asking] = [&bar; 4].map(Rc::clone);
        let at_the_end = DropTarget::new(move |ui, dragged: &DraggedTab<K>, _| {
            taking.place(ui, dragged, usize::MAX)
        })
        .accepts(move |ui, dragged, _| asking.index_for(ui, dragged, usize::MAX).is_some());
        let strip = View::new(Strip::default())
            .keyed(move |ui| keys.get(ui), move |_, key| building.tab(key))
            .bind(
                |own, cx, count| {
                    own.count = count;
                    cx.request_access()
                },
                move |ui| keys.with(ui, Vec::len),
            )
            .on_event(move |cx, event| {
                let (strip, Event::Key(_)) = (cx.id(), event) else { return };
                let tabs = cx.ui().children(strip);
                if let Some(to) = item_for(cx, event, &tabs, State::Focus, &[Axis::Horizontal]) {
                    cx.ui().focus(tabs[to]);
                    cx.ui().click(tabs[to]);
                    cx.handled();
                }
            });
        let all = menu_button("", move |ui| {
            menu().children(keys.get(ui).into_iter().map(|key| {
                let (bar, is_chosen) = (listing.clone(), listing.is_chosen(ui, &key));
                (check_item((bar.wiring.title)(ui, &key))
                    .state_if(State::Checked, move |_| is_chosen))
                .on_click(move |ui| {
                    // While the menu was open, the tab may have been replaced by one of the same
                    // title.
                    if indices.with(ui, |all| all.contains_key(&key)) {
                        (bar.wiring.choose)(ui, &key);
                    }
                })
            }))
        });
        ui.append(id, strip);
        ui.append(id, translated_label(part("rest"), "End of the tabs").drop_target(at_the_end));
        ui.append(id, translated_label(all.class("ghost").class("all-tabs"), "All tabs"));
        if let Host::App(chosen) = bar.wiring.host {
            bar.choose_neighbours(ui, keys, chosen);
        }
    }

    /// When the chosen tab goes, chooses the one that takes its place, before the app's bindings
    /// can look for the data of the one that has gone.
    fn choose_neighbours(&self, ui: &mut Ui, keys: Memo<Vec<K>>, signal: Signal<Option<K>>) {
        let mut last = None::<(K, usize)>;
        ui.watch_before_bindings(
            self.id,
            move |ui| (signal.get(ui), keys.get(ui)),
            move |ui, (chosen, keys)| {
                let index = keys.iter().position(|own| Some(own) == chosen.as_ref());
                let before = std::mem::replace(&mut last, chosen.clone().zip(index));
                let gone =
                    before.filter(|(key, _)| index.is_none() && Some(key) == chosen.as_ref());
                if let Some((_, index)) = gone {
                    signal.set(ui, keys.get(index).or(keys.last()).cloned());
                }
            },
        );
    }

    pub fn family(&self) -> WidgetId {
        if let Host::Dock(dock) = self.wiring.host { dock } else { self.id }
    }

    /// The index that a tab would have if it went before the one at `before`, if that moves it.
    pub fn index_for(&self, ui: &Ui, dragged: &DraggedTab<K>, before: usize) -> Option<usize> {
        let (from, count) =
            self.indices.with(ui, |all| (all.get(&dragged.key).copied(), all.len()));
        let to = before.min(count) - usize::from(from.is_some_and(|from| from < before));
        (dragged.family == self.family() && from != Some(to)).then_some(to)
    }

    pub fn place(&self, ui: &mut Ui, dragged: &DraggedTab<K>, before: usize) {
        if let Some((place, to)) =
            self.wiring.place.as_ref().zip(self.index_for(ui, dragged, before))
        {
            place(ui, &dragged.key, to);
        }
    }
}

impl<K: Clone + Eq + Hash + 'static> Widget for TabBar<K> {
    fn name(&self) -> &'static str {
        "tab-bar"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if let Some(wiring) = self.wiring.take_if(|_| *event == Event::Mounted) {
            let id = cx.id();
            Bar::add_parts(cx.ui(), id, wiring);
        }
    }
}

/// The scrolling box that holds the tabs.
#[derive(Default)]
pub(super) struct Strip {
    count: usize,
    chosen: Option<WidgetId>,
    /// Whether to scroll to `chosen` after the next layout. A change of width also scrolls to it.
    is_wanted: bool,
    width: f64,
}

impl Strip {
    /// Scrolls to a tab, and unlike [`Ui::reveal`] leaves what is around the bar where it is.
    pub fn show(&mut self, cx: &mut Cx<'_>, tab: WidgetId) {
        (self.chosen, self.is_wanted) = (Some(tab), true);
        cx.request_layout();
    }
}

impl Widget for Strip {
    fn name(&self) -> &'static str {
        "strip"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let id = cx.id();
        if let Event::Wheel(Vec2 { x: 0.0, y }) = *event
            && cx.ui().scroll_range(id).width() > 0.0
        {
            let onward = if cx.direction() == Direction::Rtl { -y } else { y };
            cx.scroll_to(cx.scroll_offset() + Vec2::new(onward, 0.0));
            cx.handled();
        }
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let (id, width, ui) = (cx.id(), cx.size().width, cx.ui());
        if let Some(bar) = ui.parent(id) {
            ui.set_class(bar, "overflowing", ui.scroll_range(id).width() > 0.5);
        }
        let is_resized = std::mem::replace(&mut self.width, width) != width;
        if std::mem::take(&mut self.is_wanted) | is_resized
            && let Some(tab) = self.chosen.and_then(|tab| ui.layout_box(tab))
        {
            ui.scroll_to(id, (ui.scroll_offset(id).x.max(tab.x1 - width).min(tab.x0), 0.0));
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::TabList);
        cx.item_count(self.count);
        cx.orientation(Axis::Horizontal);
    }
}
