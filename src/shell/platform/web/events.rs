//! What the page tells a window, queued until the event loop's next turn.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use accesskit::{Action, ActionData, NodeId};
use winit::event::WindowEvent;

use crate::Poster;
use crate::driver::Way;

/// What happened in an element that takes text.
pub(super) enum Typing {
    Edited,
    SelectionChanged,
    CompositionBegan,
    Composed(String),
    CompositionEnded(String),
}

/// What a field has to tell the app.
pub(super) enum Message {
    Window(WindowEvent),
    Act(Action, ActionData),
}

pub(super) enum PageEvent {
    Window(WindowEvent),
    /// A screen reader has clicked a node's element.
    Clicked(NodeId),
    /// A screen reader has focused a node's element.
    Focused(NodeId),
    TabbedIn(Way),
    /// With no node, it happened in the spare text area.
    Typed(Option<NodeId>, Typing),
    Asked(NodeId, Action, ActionData),
}

#[derive(Clone)]
pub(super) struct Events(Rc<RefCell<VecDeque<PageEvent>>>, Poster);

impl Events {
    pub fn new(app: Poster) -> Self {
        Self(Rc::default(), app)
    }

    pub fn push(&self, event: WindowEvent) {
        self.send(PageEvent::Window(event));
    }

    pub fn send(&self, event: PageEvent) {
        self.0.borrow_mut().push_back(event);
        self.1.post(|_| {});
    }

    /// Makes an event the next, in a turn that is taking them.
    pub fn put_first(&self, event: PageEvent) {
        self.0.borrow_mut().push_front(event);
    }

    pub fn pop(&self) -> Option<PageEvent> {
        self.0.borrow_mut().pop_front()
    }
}
