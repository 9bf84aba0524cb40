//! Short notices in a corner of the window.

use std::time::Duration;

use cloisonne_core::style::State;
use cloisonne_core::{AnyView, Command, Cx, Event, Handle, Key, Role, Signal, Timer, Ui};
use cloisonne_core::{View, Widget};

use crate::cross::cross;
use cloisonne_widgets::authoring::{part, translated_label};
use cloisonne_widgets::controls::{button, label};

/// The most toasts that show at once.
const MOST_SHOWN: usize = 4;
const STAY: Duration = Duration::from_secs(5);

/// A notice for [`Toasts::show`]. A string converts to one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Toast {
    text: String,
    action: Option<Command>,
    is_error: bool,
}

impl Toast {
    /// A notice that goes after five seconds in which neither the pointer nor the focus is on it.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), action: None, is_error: false }
    }

    /// A notice of a failure, which stays until the user closes it.
    pub fn error(text: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::new(text) }
    }

    /// Adds a button for a command, such as Undo. The toast then stays twice as long.
    pub fn action(self, command: impl Into<Command>) -> Self {
        Self { action: Some(command.into()), ..self }
    }
}

impl From<&str> for Toast {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Toast {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

/// A queue of notices. It lives as long as a [`Signal`] made in the same place would.
#[derive(Clone, Copy, Debug)]
pub struct Toasts(Signal<Queue>);

#[derive(Default)]
struct Queue {
    /// Oldest first, each with a number of its own.
    toasts: Vec<(u64, Toast)>,
    made: u64,
}

impl Queue {
    /// The numbers of the notices that show, oldest first. Timed notices show in order, and leave
    /// one place for errors. Errors never time out, so the newest show and the rest wait.
    fn shown(&self) -> Vec<u64> {
        let numbers = |is_error| {
            self.toasts.iter().filter(move |own| own.1.is_error == is_error).map(|own| own.0)
        };
        let kept_for_errors = usize::from(numbers(true).next().is_some());
        let timed = numbers(false).take(MOST_SHOWN - kept_for_errors);
        let mut shown = Vec::from_iter(timed.chain(numbers(true).rev()).take(MOST_SHOWN));
        shown.sort_unstable();
        shown
    }
}

impl Toasts {
    /// An empty queue.
    pub fn new(ui: &mut Ui) -> Self {
        Self(ui.signal(Queue::default()))
    }

    /// Shows a notice, and has screen readers say it.
    pub fn show(self, ui: &mut Ui, toast: impl Into<Toast>) {
        if let Some(Queue { toasts, made }) = self.0.try_write(ui) {
            *made += 1;
            toasts.push((*made, toast.into()));
        }
    }

    /// Where the notices show. Put it anywhere in the window: it takes no room.
    pub fn view(self) -> AnyView {
        let shown = move |ui: &Ui| self.0.read(ui).shown();
        part("toast-stack")
            .default_stylesheet(include_str!("toast.css"))
            .keyed(shown, move |ui, &number| self.notice(ui, number))
            .any()
    }

    fn dismiss(self, ui: &mut Ui, number: u64) {
        self.0
            .try_write(ui)
            .into_iter()
            .for_each(|queue| queue.toasts.retain(|own| own.0 != number));
    }

    fn notice(self, ui: &mut Ui, number: u64) -> Option<View<Notice>> {
        let (_, toast) = self.0.read(ui).toasts.iter().find(|own| own.0 == number)?;
        let Toast { text, action, is_error } = toast.clone();
        ui.announce(&text);
        let stay = (!is_error).then_some(if action.is_some() { 2 * STAY } else { STAY });
        let action = action.map(|command| {
            let asked = command.clone();
            button(command.name(ui))
                .disabled(move |ui| !asked.is_enabled(ui))
                .on_mount(leave_focus)
                .on_click(move |ui| {
                    self.dismiss(ui, number);
                    command.run(ui);
                })
        });
        let close = translated_label(button(cross()).class("ghost").class("close-toast"), "Close");
        let view = View::new(Notice { toasts: self, number, stay, timer: None });
        Some(
            (view.role(Role::Group).label(&text).class_if("error-toast", move |_| is_error))
                .child(part("message").child(label(text)))
                .child(action)
                .child(close.on_mount(leave_focus).on_click(move |ui| self.dismiss(ui, number))),
        )
    }
}

/// Keeps a press from focusing the button, since the toast then closes and the focus would be lost.
fn leave_focus<W>(ui: &mut Ui, button: Handle<W>) {
    ui.set_focus_on_press(button, false);
}

struct Notice {
    toasts: Toasts,
    number: u64,
    stay: Option<Duration>,
    timer: Option<Timer>,
}

impl Widget for Notice {
    fn name(&self) -> &'static str {
        "toast"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let is_in_use = cx.has_state(State::Hover) || cx.has_state(State::FocusWithin);
        match event {
            Event::Timer(_) if !is_in_use => self.toasts.dismiss(cx.ui(), self.number),
            Event::Mounted | Event::PointerLeave | Event::Timer(_) => {
                self.timer.into_iter().for_each(|timer| cx.ui().cancel_timer(timer));
                self.timer = self.stay.map(|stay| cx.start_timer(stay));
            }
            Event::Key(press) if press.key == Key::Escape => {
                self.toasts.dismiss(cx.ui(), self.number);
                cx.handled();
            }
            _ => {}
        }
    }
}
