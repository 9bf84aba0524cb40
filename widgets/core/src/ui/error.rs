use std::cell::RefCell;
use std::panic::Location;

use rustc_hash::FxHashSet;

use super::Ui;
use crate::passes::layout::MAX_GRID_TRACKS;
use crate::tree::MAX_DEPTH;

/// Errors wait for the host to take them. Past this many, further ones are only logged.
const MAX_ERRORS: usize = 100;

/// A mistake in an app's code that the toolkit has recovered from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UiError {
    /// A view was left out because it would nest too deeply.
    #[error("a view was left out: widgets can nest at most {MAX_DEPTH} deep")]
    TooDeep,
    /// The bindings made at these places kept changing each other's signals, and were stopped.
    #[error("bindings feed each other without end; they were made at {}", places(.0))]
    BindingLoop(Vec<&'static Location<'static>>),
    /// Handlers kept causing events for each other, and were stopped.
    #[error("handlers cause events for each other without end")]
    HandlerLoop,
    /// Views kept building further views as they were mounted, and the rest were left out.
    #[error("views build each other without end")]
    ViewLoop,
    /// A grid has more rows or columns than it can. The items of the rest lie on the last.
    #[error(
        "a grid can have at most {MAX_GRID_TRACKS} rows and as many columns; use a column or a virtual list for more"
    )]
    TooManyGridTracks,
    /// A handler is for an event that its widget never emits. It is reported once for each place.
    #[error(
        "the handler at {place} is for `{event}`, which this `{widget}` never emits; events do not bubble, and `View::emits` declares one that the app emits"
    )]
    #[non_exhaustive]
    NeverEmitted {
        /// The widget's type in stylesheets.
        widget: &'static str,
        /// The event's type in Rust.
        event: &'static str,
        /// Where the handler was added.
        place: &'static Location<'static>,
    },
    /// A handle of the wrong type was used. It is reported once for each place.
    #[error("the handle used at {place} is for `{handle}`, but the widget is a `{widget}`")]
    #[non_exhaustive]
    WrongHandle {
        /// The widget's type in stylesheets.
        widget: &'static str,
        /// The handle's type in Rust.
        handle: &'static str,
        /// Where it was used.
        place: &'static Location<'static>,
    },
    /// A widget was not moved, since its new parent is within it or in a popup or window of its own.
    #[error("a widget cannot be moved into itself")]
    MovedIntoItself,
    /// A widget was not moved, since it is the root of a window or of a popup.
    #[error("the root of a window or of a popup cannot be moved")]
    RootMoved,
}

fn places(places: &[&Location<'_>]) -> String {
    places.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ")
}

/// The reported errors. They are in `RefCell`s because bindings report through a shared borrow.
#[derive(Default)]
pub(super) struct Errors {
    pub waiting: RefCell<Vec<UiError>>,
    reported: RefCell<FxHashSet<&'static Location<'static>>>,
}

impl Ui {
    pub(super) fn report(&self, error: UiError) {
        crate::log_error(&error);
        let mut waiting = self.errors.waiting.borrow_mut();
        if waiting.len() < MAX_ERRORS {
            waiting.push(error);
        }
    }

    /// Reports an error once for each source location, since the code there may run for many rows.
    pub(super) fn report_once(
        &self,
        place: &'static Location<'static>,
        error: impl FnOnce() -> UiError,
    ) {
        if self.errors.reported.borrow_mut().insert(place) {
            self.report(error());
        }
    }
}
