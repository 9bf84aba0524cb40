//! Describes a widget, its style, its children and its behaviour, to be added to the tree once.

mod access;
mod behaviour;
mod bindings;
mod boxed_parts;
mod children;
mod styling;

use std::panic::Location;

use smallvec::SmallVec;

use self::boxed_parts::BoxedParts;
use super::state::{self, Kind, Lease};
use super::widgets::{Behaviour, Lifetime};
use super::{Panel, Ui, Widget};
use crate::style::{Display, FlexDirection, Style, Styled};
use crate::tree::{Classes, Extra, Flags, Group, WidgetId};

/// A widget on its way into the tree. The methods of [`Styled`] style it.
#[must_use = "a view does nothing until it is added to the tree"]
pub struct View<W> {
    widget: W,
    parts: BoxedParts,
}

/// A [`View`] of any widget. Use it where branches make different widgets.
///
/// A string converts to a label, and `None` to nothing, wherever a view is wanted.
#[must_use = "a view does nothing until it is added to the tree"]
pub struct AnyView {
    pub(super) source: Source,
    pub(super) parts: BoxedParts,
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
    pub classes: Classes,
    pub extra: Option<Box<Extra>>,
    pub behaviour: Option<Box<Behaviour>>,
    /// Present only if the view was built to own signals and the like, as by `Ui::build`.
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
        Self { source: Source::Text(text), parts: BoxedParts::new() }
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
        let nothing = || Self { source: Source::Nothing, parts: BoxedParts::new() };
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

impl<W: Widget> View<W> {
    /// A view of `widget`, with no style or children.
    pub fn new(widget: W) -> Self {
        Self { widget, parts: BoxedParts::new() }
    }

    /// The widget, for builder methods that configure it.
    pub fn widget_mut(&mut self) -> &mut W {
        &mut self.widget
    }

    /// Forgets the widget's type.
    pub fn any(self) -> AnyView {
        self.into()
    }

    pub(super) fn behaviour(&mut self) -> &mut Behaviour {
        self.parts.behaviour()
    }

    pub(super) fn flagged(mut self, flag: Flags) -> Self {
        self.parts.flags |= flag;
        self
    }

    pub(super) fn is_clickable(&self) -> bool {
        self.parts.flags.contains(Flags::CLICKABLE)
    }

    fn step(mut self, step: impl FnOnce(&mut Ui, WidgetId) + 'static) -> Self {
        self.parts.steps.push(Box::new(step));
        self
    }
}
