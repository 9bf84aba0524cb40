//! Radio groups and tabs: options that are all on show, with one stop for Tab among them.

use std::hash::Hash;

use cloisonne_core::style::State;
use cloisonne_core::text::Direction;
use cloisonne_core::{AccessCx, AnyView, Axis, Changed, Control, Cx, Event, Key, Modifiers};
use cloisonne_core::{EventType, Role, Signal, Ui, View, Widget, WidgetId};

use super::label;
use super::part::part;

/// The widget of [`radio_group`].
#[derive(Debug)]
pub struct RadioGroup<T>(Choice<T>);

/// The widget of [`tabs`].
#[derive(Debug)]
pub struct Tabs<T>(Choice<T>);

/// Options of which one is chosen, each given as a value and its text. The first starts chosen.
///
/// With the class `segmented` it looks like a row of joined buttons.
pub fn radio_group<T: Clone + PartialEq + 'static>(
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> View<RadioGroup<T>> {
    let (choice, items) =
        Choice::new(Kind::Radio, options, |group: &mut RadioGroup<T>| &mut group.0);
    View::new(RadioGroup(choice)).children(items)
}

/// A row of tabs, each given as a value and its text. Bind it to the signal of a [`tab_panel`].
pub fn tabs<T: Clone + PartialEq + 'static>(
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> View<Tabs<T>> {
    let (choice, items) = Choice::new(Kind::Tab, options, |tabs: &mut Tabs<T>| &mut tabs.0);
    View::new(Tabs(choice)).children(items)
}

/// The widget of [`tab_panel`].
#[derive(Debug)]
#[non_exhaustive]
pub struct TabPanel;

/// Shows the page for the chosen tab, and builds it anew each time that it is chosen.
#[track_caller]
pub fn tab_panel<T: Clone + Eq + Hash + 'static, V: Into<AnyView>>(
    chosen: Signal<T>,
    page: impl FnMut(&mut Ui, &T) -> V + 'static,
) -> View<TabPanel> {
    View::new(TabPanel).focusable().child_for(move |ui| chosen.get(ui), page)
}

impl Widget for TabPanel {
    fn name(&self) -> &'static str {
        "tab-panel"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::TabPanel);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Radio,
    Tab,
}

/// The option with this index. Its group listens for its clicks.
struct Item(Kind, usize);

impl Widget for Item {
    fn name(&self) -> &'static str {
        match self.0 {
            Kind::Radio => "radio",
            Kind::Tab => "tab",
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(if self.0 == Kind::Radio { Role::RadioButton } else { Role::Tab });
        cx.item_index(self.1);
    }
}

/// The first children of the widget stand for `values`, in order.
#[derive(Debug)]
struct Choice<T> {
    kind: Kind,
    values: Vec<T>,
    /// `None` while the value is not among the options.
    chosen: Option<usize>,
}

impl<T: Clone + PartialEq + 'static> Choice<T> {
    fn new<W: Widget>(
        kind: Kind,
        options: impl IntoIterator<Item = (T, impl Into<String>)>,
        choice_of: fn(&mut W) -> &mut Self,
    ) -> (Self, Vec<View<Item>>) {
        let item = |index, text: String| {
            let dot = (kind == Kind::Radio).then(|| part("indicator"));
            let view = View::new(Item(kind, index)).label(&text).children(dot).child(label(text));
            view.clickable().on_event(move |cx, event| {
                let id = cx.id();
                if let (Event::Click, Some(group)) =
                    (event, cx.ui().parent(id).and_then(|id| cx.ui().handle(id)))
                {
                    cx.ui().update(group, |group, cx| choice_of(group).choose(cx, index));
                }
            })
        };
        let options = options.into_iter().enumerate();
        let (values, items): (Vec<_>, _) =
            options.map(|(index, (value, text))| (value, item(index, text.into()))).unzip();
        (Self { kind, chosen: (!values.is_empty()).then_some(0), values }, items)
    }

    fn items(&self, cx: &mut Cx<'_>) -> Vec<WidgetId> {
        let id = cx.id();
        cx.ui().children(id).into_iter().take(self.values.len()).collect()
    }

    fn show(&self, cx: &mut Cx<'_>) {
        let state = if self.kind == Kind::Radio { State::Checked } else { State::Selected };
        for (index, item) in self.items(cx).into_iter().enumerate() {
            cx.ui().set_state(item, state, self.chosen == Some(index));
            cx.ui().set_tab_stop(item, self.chosen.unwrap_or(0) == index);
        }
    }

    fn set_value(&mut self, cx: &mut Cx<'_>, value: &T) {
        let chosen = self.values.iter().position(|option| option == value);
        if std::mem::replace(&mut self.chosen, chosen) != chosen {
            self.show(cx);
        }
    }

    fn choose(&mut self, cx: &mut Cx<'_>, index: usize) {
        if self.chosen.replace(index) != Some(index) {
            self.show(cx);
            cx.emit(Changed(self.values[index].clone()));
        }
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match event {
            Event::Mounted => self.show(cx),
            Event::Key(press) if press.modifiers == Modifiers::NONE => self.key(cx, press.key),
            _ => {}
        }
    }

    /// Arrows go round the options, and choose as they go.
    fn key(&mut self, cx: &mut Cx<'_>, key: Key) {
        let items = self.items(cx);
        let Some(at) = items.iter().position(|&item| cx.ui().has_state(item, State::Focus)) else {
            return;
        };
        let (next, previous) = ((at + 1) % items.len(), (at + items.len() - 1) % items.len());
        let to = match (key, cx.direction() == Direction::Rtl) {
            (Key::Right, false) | (Key::Left, true) => next,
            (Key::Left, false) | (Key::Right, true) => previous,
            (Key::Down, _) if self.kind == Kind::Radio => next,
            (Key::Up, _) if self.kind == Kind::Radio => previous,
            (Key::Home, _) => 0,
            (Key::End, _) => items.len() - 1,
            _ => return,
        };
        self.choose(cx, to);
        cx.ui().focus(items[to]);
        cx.handled();
    }
}

impl<T: Clone + PartialEq + 'static> Widget for RadioGroup<T> {
    fn name(&self) -> &'static str {
        "radio-group"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<T>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        self.0.event(cx, event);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::RadioGroup);
        cx.item_count(self.0.values.len());
    }
}

impl<T: Clone + PartialEq + 'static> Control for RadioGroup<T> {
    type Value = T;

    fn set_value(&mut self, cx: &mut Cx<'_>, value: T) {
        self.0.set_value(cx, &value);
    }
}

impl<T: Clone + PartialEq + 'static> Widget for Tabs<T> {
    fn name(&self) -> &'static str {
        "tabs"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<T>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        self.0.event(cx, event);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::TabList);
        cx.item_count(self.0.values.len());
        cx.orientation(Axis::Horizontal);
    }
}

impl<T: Clone + PartialEq + 'static> Control for Tabs<T> {
    type Value = T;

    fn set_value(&mut self, cx: &mut Cx<'_>, value: T) {
        self.0.set_value(cx, &value);
    }
}
