//! Radio groups and tabs: options that are all on show, with one stop for Tab among them.

use cloisonne_core::style::State;
use cloisonne_core::{AccessCx, Axis, Changed, Control, Cx, Event};
use cloisonne_core::{EventType, Role, Ui, View, Widget, WidgetId};

use crate::authoring::part;
use crate::authoring::rove;
use crate::label;
use crate::sealed::Sealed;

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

/// A row of tabs, each given as a value and its text. Bind it to the signal of a
/// `tab_panel`.
pub fn tabs<T: Clone + PartialEq + 'static>(
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> View<Tabs<T>> {
    let (choice, items) = Choice::new(Kind::Tab, options, |tabs: &mut Tabs<T>| &mut tabs.0);
    View::new(Tabs(choice)).children(items)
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
    /// Whether each option is disabled. It is empty until the app sets `disabled_options`.
    disabled: Vec<bool>,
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
            view.clickable().on_local_event(move |cx, event| {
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
        (
            Self { kind, chosen: (!values.is_empty()).then_some(0), values, disabled: Vec::new() },
            items,
        )
    }

    fn items(&self, cx: &mut Cx<'_>) -> Vec<WidgetId> {
        let id = cx.id();
        cx.ui().children(id).into_iter().take(self.values.len()).collect()
    }

    fn show(&self, cx: &mut Cx<'_>) {
        let state = if self.kind == Kind::Radio { State::Checked } else { State::Selected };
        let mut stops = self.chosen.into_iter().chain(0..self.values.len());
        let stop = stops.find(|&index| self.disabled.get(index) != Some(&true));
        for (index, item) in self.items(cx).into_iter().enumerate() {
            cx.ui().set_state(item, state, self.chosen == Some(index));
            if self.kind == Kind::Radio {
                cx.ui().set_state(item, State::Validated, true);
                cx.ui().set_state(item, State::Indeterminate, self.chosen.is_none());
            }
            cx.ui().set_tab_stop(item, stop == Some(index));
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
            // Arrows go round the options, and choose as they go.
            Event::Key(_) => {
                let axes = [Axis::Horizontal, Axis::Vertical];
                let (items, axes) =
                    (self.items(cx), &axes[..if self.kind == Kind::Radio { 2 } else { 1 }]);
                rove(cx, event, &items, axes).into_iter().for_each(|to| self.choose(cx, to));
            }
            _ => {}
        }
    }

    fn set_disabled(&mut self, cx: &mut Cx<'_>, disabled: Vec<bool>) {
        for (item, &is_disabled) in self.items(cx).into_iter().zip(&disabled) {
            cx.ui().set_state(item, State::Disabled, is_disabled);
        }
        self.disabled = disabled;
        self.show(cx);
    }

    fn disable_in<W: Widget>(
        mut view: View<W>,
        choice_of: fn(&mut W) -> &mut Self,
        condition: impl Fn(&Ui, &T) -> bool + 'static,
    ) -> View<W> {
        let values = choice_of(view.widget_mut()).values.clone();
        view.bind(
            move |group, cx, disabled| choice_of(group).set_disabled(cx, disabled),
            move |ui| values.iter().map(|value| condition(ui, value)).collect(),
        )
    }
}

/// The builder methods of [`radio_group`], [`tabs`] and [`select`](super::select).
pub trait OptionsView<T>: Sealed {
    /// Keeps the user from choosing the options for which `condition` holds.
    fn disabled_options(self, condition: impl Fn(&Ui, &T) -> bool + 'static) -> Self;
}

impl<T: Clone + PartialEq + 'static> OptionsView<T> for View<RadioGroup<T>> {
    fn disabled_options(self, condition: impl Fn(&Ui, &T) -> bool + 'static) -> Self {
        Choice::disable_in(self, |group| &mut group.0, condition)
    }
}

impl<T: Clone + PartialEq + 'static> OptionsView<T> for View<Tabs<T>> {
    fn disabled_options(self, condition: impl Fn(&Ui, &T) -> bool + 'static) -> Self {
        Choice::disable_in(self, |tabs| &mut tabs.0, condition)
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
