//! Sections that fold away under their titles.

use cloisonne_core::style::State;
use cloisonne_core::{AccessCx, Action, AnyView, Axis, Changed, Control, Cx, Event, EventType};
use cloisonne_core::{Handle, Role, View, Widget};
use cloisonne_widgets::authoring::chevron;

use crate::sealed::Sealed;
use cloisonne_widgets::authoring::item_for;
use cloisonne_widgets::authoring::{ancestor, part};
use cloisonne_widgets::controls::Content;

static RULES: &str = include_str!("accordion.css");

/// The widget of [`disclosure`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Disclosure;

/// A title that shows and hides some content, which keeps its state meanwhile. Its value is whether
/// it is open, which at first it is not.
pub fn disclosure(title: impl Into<Content>, content: impl Into<AnyView>) -> View<Disclosure> {
    let summary =
        View::new(Summary { is_open: false }).clickable().children(title.into().into_view());
    View::new(Disclosure)
        .default_stylesheet(RULES)
        .child(summary.child(chevron()))
        .child(part("details").child(content))
}

/// The widget of [`accordion`].
#[derive(Debug)]
pub struct Accordion {
    is_exclusive: bool,
}

/// A stack of [`disclosure`]s, among whose titles the arrow keys move.
pub fn accordion(sections: impl IntoIterator<Item = View<Disclosure>>) -> View<Accordion> {
    View::new(Accordion { is_exclusive: false }).default_stylesheet(RULES).children(sections)
}

/// The builder methods of an [`accordion`].
pub trait AccordionView: Sealed {
    /// When the user opens a section, the others close.
    fn exclusive(self) -> Self;
}

impl AccordionView for View<Accordion> {
    fn exclusive(mut self) -> Self {
        self.widget_mut().is_exclusive = true;
        self
    }
}

impl Disclosure {
    fn choose(&mut self, cx: &mut Cx<'_>, open: bool) {
        if cx.has_state(State::Open) == open {
            return;
        }
        self.set_value(cx, open);
        cx.emit(Changed(open));
        let (id, ui) = (cx.id(), cx.ui());
        let stack = ui.parent(id).and_then(|parent| ui.handle::<Accordion>(parent));
        if let Some(stack) =
            stack.filter(|&own| open && ui.widget(own).is_some_and(|own| own.is_exclusive))
        {
            for other in ui.children(stack) {
                ui.handle(other).and_then(|other| {
                    ui.update(other, |other: &mut Self, cx| other.choose(cx, false))
                });
            }
        }
    }
}

impl Control for Disclosure {
    type Value = bool;

    fn set_value(&mut self, cx: &mut Cx<'_>, open: bool) {
        cx.set_state(State::Open, open);
        let (id, ui) = (cx.id(), cx.ui());
        if let Some(summary) =
            ui.children(id).first().and_then(|&first| ui.handle::<Summary>(first))
        {
            ui.update(summary, |summary, cx| {
                summary.is_open = open;
                cx.request_access();
            });
        }
    }
}

impl Widget for Disclosure {
    fn name(&self) -> &'static str {
        "disclosure-box"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<bool>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if let Event::Reveal(_) = event {
            self.choose(cx, true);
        }
    }
}

struct Summary {
    is_open: bool,
}

impl Widget for Summary {
    fn name(&self) -> &'static str {
        "summary"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let open = match event {
            Event::Click => !self.is_open,
            Event::Action(Action::Expand) => true,
            Event::Action(Action::Collapse) => false,
            _ => return,
        };
        let id = cx.id();
        let section: Option<Handle<Disclosure>> = ancestor(cx.ui(), id);
        // Deferred, because the section updates this summary, which is busy handling the event.
        cx.ui().defer(move |ui| {
            _ = section.and_then(|own| ui.update(own, |own, cx| own.choose(cx, open)))
        });
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Button);
        cx.expanded(self.is_open);
    }
}

impl Widget for Accordion {
    fn name(&self) -> &'static str {
        "accordion-stack"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let (id, ui, Event::Key(_)) = (cx.id(), cx.ui(), event) else { return };
        let titles =
            ui.children(id).into_iter().filter_map(|own| ui.children(own).first().copied());
        let titles = Vec::from_iter(titles);
        if let Some(to) = item_for(cx, event, &titles, State::Focus, &[Axis::Vertical]) {
            cx.ui().focus(titles[to]);
            cx.handled();
        }
    }
}
