//! Describes a widget, its style, its children and its behaviour, to be added to the tree once.

use std::any::TypeId;
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::panic::Location;
use std::rc::Rc;

use smallvec::SmallVec;

use super::attributes::hold_while;
use super::input::{Changed, Clicked, Event};
use super::state::{self, Keys, Kind, Lease, ListSignal, Rows, Signal};
use super::widgets::{Behaviour, Handler, Lifetime};
use super::{Control, Cx, Handle, Panel, Ui, Widget};
use crate::passes::style::Held;
use crate::style::{Display, FlexDirection, State, Style, Styled};
use crate::tree::{Extra, Flags, Group, MAX_DEPTH, Role, WidgetId};

/// A widget on its way into the tree. The methods of [`Styled`] style it.
#[must_use = "a view does nothing until it is added to the tree"]
pub struct View<W> {
    widget: W,
    parts: Box<Parts>,
}

/// A [`View`] of any widget. Use it where branches make different widgets.
///
/// A string converts to a label, and `None` to nothing, wherever a view is wanted.
#[must_use = "a view does nothing until it is added to the tree"]
pub struct AnyView {
    pub(super) source: Source,
    pub(super) parts: Box<Parts>,
}

pub(super) enum Source {
    Widget(Box<dyn Widget>),
    /// The text of a label, which is a control and so not of this crate.
    Text(String),
    /// Left out by a parent's view, and elsewhere a panel that is not displayed.
    Nothing,
}

type Step = Box<dyn FnOnce(&mut Ui, WidgetId)>;

#[derive(Default)]
pub(super) struct Parts {
    pub style: Style,
    pub flags: Flags,
    pub extra: Option<Box<Extra>>,
    pub behaviour: Option<Box<Behaviour>>,
    /// Only if it was built to own things.
    pub lifetime: Option<Lifetime>,
    /// Ends that lifetime if the view is dropped before it is mounted.
    pub lease: Option<Lease>,
    pub children: SmallVec<[(Group, AnyView); 1]>,
    /// Run in order, once the widget and its children are mounted.
    pub steps: SmallVec<[Step; 1]>,
    /// The group of the next child. Each run of keyed children has one to itself.
    group: Group,
    /// The levels below this view. It stops growing where mounting would refuse it.
    pub height: usize,
    /// The number of views below this one.
    pub descendants: usize,
}

impl Parts {
    fn extra(&mut self) -> &mut Extra {
        self.extra.get_or_insert_default()
    }

    fn behaviour(&mut self) -> &mut Behaviour {
        self.behaviour.get_or_insert_default()
    }

    /// Adds a binding. `make_apply` gives what to do with each value, once the widget has an id.
    #[track_caller]
    fn follow<T, A: FnMut(&mut Ui, T) + 'static>(
        &mut self,
        kind: Kind,
        read: impl Fn(&Ui) -> T + 'static,
        make_apply: impl FnOnce(WidgetId) -> A + 'static,
    ) {
        let origin = Location::caller();
        self.steps.push(Box::new(move |ui, id| {
            if let Some(owner) = ui.widgets.owner(id) {
                state::bind(ui, owner, kind, origin, read, make_apply(id));
            }
        }));
    }
}

/// An empty box. Its children make a row unless its style says otherwise.
pub fn panel() -> View<Panel> {
    View::new(Panel::default())
}

/// A panel whose children go side by side.
pub fn row() -> View<Panel> {
    panel()
}

/// A panel whose children go from top to bottom.
pub fn column() -> View<Panel> {
    panel().flex_direction(FlexDirection::Column)
}

/// A panel whose children go in a grid.
pub fn grid() -> View<Panel> {
    panel().display(Display::Grid)
}

impl<W: Widget> From<View<W>> for AnyView {
    fn from(view: View<W>) -> Self {
        Self { source: Source::Widget(Box::new(view.widget)), parts: view.parts }
    }
}

impl From<String> for AnyView {
    fn from(text: String) -> Self {
        Self { source: Source::Text(text), parts: Box::default() }
    }
}

impl From<&str> for AnyView {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for AnyView {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl<V: Into<AnyView>> From<Option<V>> for AnyView {
    fn from(view: Option<V>) -> Self {
        let nothing = || Self { source: Source::Nothing, parts: Box::default() };
        view.map_or_else(|| nothing().display(Display::None), V::into)
    }
}

impl<W> Styled for View<W> {
    fn style_mut(&mut self) -> &mut Style {
        &mut self.parts.style
    }
}

impl Styled for AnyView {
    fn style_mut(&mut self) -> &mut Style {
        &mut self.parts.style
    }
}

/// The methods that need no knowledge of the widget, for both kinds of view.
macro_rules! styling_methods {
    () => {
        /// Names the widget for `#id` selectors and [`Ui::find`].
        pub fn id(mut self, id: impl Into<Cow<'static, str>>) -> Self {
            self.parts.extra().id = Some(id.into());
            self
        }

        /// Adds one class, for `.class` selectors and [`Ui::part`].
        pub fn class(mut self, class: impl Into<Cow<'static, str>>) -> Self {
            self.parts.extra().classes.push(class.into());
            self
        }

        /// Adds an attribute, for selectors such as `[data-state=open]`.
        pub fn attr(mut self, name: &str, value: impl Into<String>) -> Self {
            self.parts.extra().rare.get_or_insert_default().set_attribute(name, Some(value.into()));
            self
        }

        /// Keeps an attribute at what `read` gives. With `None`, the widget lacks it.
        #[track_caller]
        pub fn bind_attr<T: AsRef<str>>(
            self,
            name: &'static str,
            read: impl Fn(&Ui) -> Option<T> + 'static,
        ) -> Self {
            self.follow(read, move |ui, id, value| {
                ui.set_attr(id, name, value.as_ref().map(T::as_ref))
            })
        }

        /// Lays what `read` gives over the widget's style. A property that it stops giving goes
        /// back to what it was without it. Of two bindings that give one property, the later wins.
        #[track_caller]
        pub fn bind_style(mut self, read: impl Fn(&Ui) -> Style + 'static) -> Self {
            let apply = |id| {
                let mut binding = crate::style::StyleBinding::default();
                move |ui: &mut Ui, style| ui.set_bound_style(id, &mut binding, &style)
            };
            self.parts.follow(Kind::OfStyle, read, apply);
            self
        }

        /// Gives the widget a class while `condition` holds.
        #[track_caller]
        pub fn class_if(
            self,
            class: &'static str,
            condition: impl Fn(&Ui) -> bool + 'static,
        ) -> Self {
            self.follow(condition, hold_while(Held::Class(class)))
        }

        /// Puts the widget in a state while `condition` holds, as [`Ui::set_state`] does.
        #[track_caller]
        pub fn state_if(self, state: State, condition: impl Fn(&Ui) -> bool + 'static) -> Self {
            self.follow(condition, hold_while(Held::State(state)))
        }

        #[track_caller]
        fn follow<T>(
            mut self,
            read: impl Fn(&Ui) -> T + 'static,
            apply: impl Fn(&mut Ui, WidgetId, T) + 'static,
        ) -> Self {
            self.parts.follow(Kind::OfWidget, read, |id| move |ui, value| apply(ui, id, value));
            self
        }
    };
}

/// What stylesheets see.
impl<W: Widget> View<W> {
    styling_methods!();
}

impl AnyView {
    styling_methods!();
}

/// Structure.
impl<W: Widget> View<W> {
    /// A view of `widget`, with no style or children.
    pub fn new(widget: W) -> Self {
        Self { widget, parts: Box::default() }
    }

    /// The widget, for builder methods that configure it.
    pub fn widget_mut(&mut self) -> &mut W {
        &mut self.widget
    }

    /// Forgets the widget's type.
    pub fn any(self) -> AnyView {
        self.into()
    }

    /// Adds a child: a view, a string for a label, or an `Option` of either.
    pub fn child(mut self, child: impl Into<AnyView>) -> Self {
        let child = child.into();
        if matches!(child.source, Source::Nothing) && child.parts.lifetime.is_none() {
            return self;
        }
        self.parts.height = self.parts.height.max(child.parts.height + 1).min(MAX_DEPTH);
        if self.parts.height < MAX_DEPTH {
            self.parts.descendants += child.parts.descendants + 1;
            self.parts.children.push((self.parts.group, child));
        }
        self
    }

    /// Adds children.
    pub fn children(mut self, children: impl IntoIterator<Item: Into<AnyView>>) -> Self {
        let children = children.into_iter();
        self.parts.children.reserve(children.size_hint().0);
        children.fold(self, Self::child)
    }

    /// Adds a child for each key, and keeps them in step as the keys change. A child keeps its
    /// state for as long as its key is in the list, wherever it moves.
    #[track_caller]
    pub fn keyed<K: Eq + Hash + 'static, V: Into<AnyView>>(
        self,
        keys: impl Fn(&Ui) -> Vec<K> + 'static,
        build: impl FnMut(&mut Ui, &K) -> V + 'static,
    ) -> Self {
        self.with_items_next().rows(move |ui| Keys::All(keys(ui)), build)
    }

    /// As [`View::keyed`], with the items of a list as the keys. An edit compares only the keys
    /// that it touched.
    #[track_caller]
    pub fn keyed_list<K: Clone + Eq + Hash + 'static, V: Into<AnyView>>(
        self,
        list: ListSignal<K>,
        build: impl FnMut(&mut Ui, &K) -> V + 'static,
    ) -> Self {
        self.with_items_next().rows(list.changes(), build)
    }

    /// Says that the next run of keyed children is a list, among whose items a drop can land.
    fn with_items_next(mut self) -> Self {
        let group = Group(self.parts.group.0 + 1);
        self.parts.extra().rare.get_or_insert_default().item_groups.push(group);
        self
    }

    #[track_caller]
    fn rows<K: Eq + Hash + 'static, V: Into<AnyView>>(
        mut self,
        keys: impl Fn(&Ui) -> Keys<K> + 'static,
        mut build: impl FnMut(&mut Ui, &K) -> V + 'static,
    ) -> Self {
        let group = Group(self.parts.group.0 + 1);
        self.parts.group = Group(group.0 + 1);
        self.parts.follow(Kind::OfWidget, keys, move |id| {
            let mut rows = Rows::new(id, group);
            move |ui, keys| rows.update(ui, keys, &mut |ui, key| build(ui, key).into())
        });
        self
    }

    /// Adds one child, and builds it anew whenever `key` gives something else.
    #[track_caller]
    pub fn child_for<K: Eq + Hash + 'static, V: Into<AnyView>>(
        self,
        key: impl Fn(&Ui) -> K + 'static,
        build: impl FnMut(&mut Ui, &K) -> V + 'static,
    ) -> Self {
        self.rows(move |ui| Keys::All(vec![key(ui)]), build)
    }

    /// Adds a child that exists only while `condition` holds.
    #[track_caller]
    pub fn child_if<V: Into<AnyView>>(
        self,
        condition: impl Fn(&Ui) -> bool + 'static,
        mut build: impl FnMut(&mut Ui) -> V + 'static,
    ) -> Self {
        let keys = move |ui: &Ui| Keys::All(Vec::from_iter(condition(ui).then_some(())));
        self.rows(keys, move |ui, ()| build(ui))
    }

    /// Tells screen readers what the widget is.
    pub fn role(mut self, role: Role) -> Self {
        self.parts.extra().role = Some(role);
        self
    }

    /// Tells screen readers what the widget is called.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.parts.extra().label = Some(label.into().into());
        self
    }

    /// Keeps what screen readers call the widget at what `read` gives.
    #[track_caller]
    pub fn bind_label<T: AsRef<str>>(self, read: impl Fn(&Ui) -> T + 'static) -> Self {
        self.follow(read, |ui, id, label| ui.set_label(id, label.as_ref()))
    }

    /// Tells screen readers more about the widget, as a tooltip would.
    pub fn description(mut self, description: impl Into<String>) -> Self {
        self.parts.extra().description = Some(description.into().into());
        self
    }

    pub(super) fn behaviour(&mut self) -> &mut Behaviour {
        self.parts.behaviour()
    }

    pub(super) fn is_clickable(&self) -> bool {
        self.parts.flags.contains(Flags::CLICKABLE)
    }

    fn step(mut self, step: impl FnOnce(&mut Ui, WidgetId) + 'static) -> Self {
        self.parts.steps.push(Box::new(step));
        self
    }
}

/// Bindings. Each `read` runs at once, and again when a signal that it read changes.
impl<W: Widget> View<W> {
    /// Calls a setter once.
    pub fn set<T: 'static>(
        self,
        setter: impl FnOnce(&mut W, &mut Cx<'_>, T) + 'static,
        value: T,
    ) -> Self {
        self.on_mount(|ui, handle| _ = ui.update(handle, |widget, cx| setter(widget, cx, value)))
    }

    /// Calls a setter with what `read` gives.
    #[track_caller]
    pub fn bind<T>(
        self,
        setter: impl Fn(&mut W, &mut Cx<'_>, T) + 'static,
        read: impl Fn(&Ui) -> T + 'static,
    ) -> Self {
        self.follow(read, move |ui, id, value| {
            ui.update(id.typed(), |widget, cx| setter(widget, cx, value));
        })
    }

    /// Disables the widget, with all that it holds, while `condition` holds.
    #[track_caller]
    pub fn disabled(self, condition: impl Fn(&Ui) -> bool + 'static) -> Self {
        self.state_if(State::Disabled, condition)
    }
}

/// Behaviour. Handlers run after the input that caused them has been dispatched.
impl<W: Widget> View<W> {
    /// Handles each `E` that this widget emits. Emitted events do not bubble, and a handler for
    /// one that the widget never emits is reported.
    #[track_caller]
    pub fn on<E: 'static>(mut self, handler: impl FnMut(&mut Ui, &E) + 'static) -> Self {
        self.parts.behaviour().handlers.push(Handler::new(handler));
        self
    }

    /// Says that the app will emit `E` for this widget, with [`Ui::emit`] or from a listener, so
    /// that a handler for it is no mistake.
    pub fn emits<E: 'static>(mut self) -> Self {
        self.parts.behaviour().emitted.push(TypeId::of::<E>());
        self
    }

    /// Makes the widget clickable, and handles its clicks.
    pub fn on_click(self, mut handler: impl FnMut(&mut Ui) + 'static) -> Self {
        self.clickable().on(move |ui, Clicked| handler(ui))
    }

    /// Sees each [`Event`] before the widget does, and may handle it in the widget's place.
    pub fn on_event(mut self, listener: impl FnMut(&mut Cx<'_>, &Event) + 'static) -> Self {
        self.parts.behaviour().listeners.push(Rc::new(RefCell::new(listener)));
        self
    }

    /// Runs once the widget and its children are in the tree. What it makes ends with the widget.
    pub fn on_mount(self, mounted: impl FnOnce(&mut Ui, Handle<W>) + 'static) -> Self {
        self.step(|ui, id| mounted(ui, id.typed()))
    }

    /// Lets the pointer, Space, Enter and screen readers click the widget, and Tab reach it.
    pub fn clickable(mut self) -> Self {
        if !self.parts.flags.contains(Flags::CLICKABLE) {
            self.parts.flags |= Flags::CLICKABLE | Flags::FOCUSABLE | Flags::TAB_STOP;
        }
        self
    }

    /// Lets the widget take the focus, and Tab reach it.
    pub fn focusable(mut self) -> Self {
        self.parts.flags |= Flags::FOCUSABLE | Flags::TAB_STOP;
        self
    }

    /// Keeps the focus from a clickable widget, such as a part of a larger control.
    pub fn unfocusable(mut self) -> Self {
        self.parts.flags -= Flags::FOCUSABLE | Flags::TAB_STOP;
        self
    }

    /// Gives the widget the focus when it joins the tree, unless a timer or task adds it while the
    /// user is typing in a field. In a [page](Ui::make_focus_scope) that
    /// [may not take](Ui::may_take_focus) the focus, it gets that when the page does.
    pub fn autofocus(self) -> Self {
        self.step(|ui, id| ui.defer(move |ui| super::input::focus_offer::autofocus(ui, id)))
    }
}

impl<W: Control> View<W> {
    /// Binds the control's value to a signal, both ways.
    #[track_caller]
    pub fn value(self, signal: Signal<W::Value>) -> Self {
        self.bind(W::set_value, move |ui| signal.get(ui))
            .on_change(move |ui, value| signal.set(ui, value.clone()))
    }

    /// Shows what `read` gives, and hands the user's changes to `change`. The control then shows what
    /// `read` gives again, so a change that the app refuses or corrects does not stay on screen.
    #[track_caller]
    pub fn controlled(
        self,
        read: impl Fn(&Ui) -> W::Value + 'static,
        mut change: impl FnMut(&mut Ui, &W::Value) + 'static,
    ) -> Self {
        let (read, own) = (Rc::new(read), Rc::new(Cell::new(None)));
        let (bound, mounted) = (read.clone(), own.clone());
        let view = self.on_mount(move |_, handle| mounted.set(Some(handle)));
        view.bind(W::set_value, move |ui| bound(ui)).on_change(move |ui, value| {
            change(ui, value);
            let (read, Some(handle)) = (read.clone(), own.get()) else { return };
            // After any later change that is already queued.
            ui.defer(move |ui| {
                ui.update(handle, |control, cx| {
                    let value = read(cx.ui());
                    control.set_value(cx, value);
                });
            });
        })
    }

    /// Handles each change that the user makes to the control's value.
    #[track_caller]
    pub fn on_change(self, mut handler: impl FnMut(&mut Ui, &W::Value) + 'static) -> Self {
        self.on(move |ui, Changed(value): &Changed<W::Value>| handler(ui, value))
    }
}
