use cloisonne_core::style::{State, Style, Styled};
use cloisonne_core::{AccessCx, Cx, EventType, Role, Ui, View, Widget};

use cloisonne_widgets::authoring::part;

/// The widget of [`progress_bar`] and [`progress_ring`].
#[derive(Debug)]
pub struct Progress {
    name: &'static str,
    done: Option<f64>,
}

/// A bar that shows how much of a job is done, from 0 to 1. While `done` gives `None`, it shows
/// only that the job goes on.
#[track_caller]
pub fn progress_bar<D: Into<Option<f64>>>(done: impl Fn(&Ui) -> D + 'static) -> View<Progress> {
    progress("progress-bar", done).child(part("fill"))
}

/// A [`progress_bar`] bent into a ring. With `None` it is a spinner.
#[track_caller]
pub fn progress_ring<D: Into<Option<f64>>>(done: impl Fn(&Ui) -> D + 'static) -> View<Progress> {
    progress("progress-ring", done)
}

#[track_caller]
fn progress<D: Into<Option<f64>>>(
    name: &'static str,
    done: impl Fn(&Ui) -> D + 'static,
) -> View<Progress> {
    let view = View::new(Progress { name, done: None })
        .default_stylesheet(include_str!("progress.css"))
        .class("indeterminate");
    view.bind(Progress::set_done, move |ui| done(ui).into())
}

impl Progress {
    fn set_done(&mut self, cx: &mut Cx<'_>, done: Option<f64>) {
        let done = done.map(|done| if done.is_nan() { 0.0 } else { done.clamp(0.0, 1.0) });
        cx.set_state(State::Indeterminate, done.is_none());
        if std::mem::replace(&mut self.done, done) != done {
            let (id, percent) = (cx.id(), done.unwrap_or(0.0) * 100.0);
            cx.ui().set_class(id, "indeterminate", done.is_none());
            cx.ui().merge_style(id, &Style::new().css(&format!("--progress: {percent:.2}%")));
            cx.request_access();
        }
    }
}

impl Widget for Progress {
    fn name(&self) -> &'static str {
        self.name
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::ProgressIndicator);
        self.done.into_iter().for_each(|done| cx.number(done, 0.0..=1.0));
    }
}
