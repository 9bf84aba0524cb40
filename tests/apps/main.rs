//! The examples, driven through the harness as a user would drive them.

#[cfg(all(feature = "charts", feature = "currencies"))]
mod admin;
mod bare_machine;
#[cfg(all(feature = "dates", feature = "markdown", feature = "svg"))]
mod chat;
mod custom_widget;
#[cfg(feature = "charts")]
mod dashboard;
#[cfg(all(feature = "charts", feature = "formats"))]
#[cfg(all(feature = "images", feature = "markdown", feature = "svg"))]
mod gallery;
#[cfg(all(feature = "dates", feature = "markdown"))]
mod kanban;
mod seven_guis;
mod todo;
#[cfg(all(feature = "images", feature = "markdown"))]
mod workbench;

use cloisonne::harness::Harness;
use cloisonne::prelude::*;
use tracing::{Event, Level, Metadata, Subscriber, span};

/// Starts an app. An error in the log, such as a fault in its CSS, then fails the test.
fn start<V: Into<AnyView>>(build: impl FnOnce(&mut Ui) -> V) -> Harness {
    _ = tracing::subscriber::set_global_default(NoErrors);
    Harness::new(build)
}

struct NoErrors;

impl Subscriber for NoErrors {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        *metadata.level() == Level::ERROR
    }

    fn event(&self, event: &Event<'_>) {
        panic!("{event:?}");
    }

    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

/// Replaces the text of the field with this label.
#[track_caller]
fn fill(app: &mut Harness, label: &str, text: &str) {
    app.click(app.find(Role::TextInput, label));
    app.press(Shortcut::command('a'));
    app.press(Key::Backspace);
    app.type_text(text);
}

#[track_caller]
fn value_of(app: &Harness, label: &str) -> String {
    app.describe(app.find(Role::TextInput, label)).value.unwrap_or_default()
}

#[track_caller]
fn press_button(app: &mut Harness, label: &str) {
    app.click(app.find(Role::Button, label));
}

#[track_caller]
fn can_press(app: &Harness, label: &str) -> bool {
    !app.describe(app.find(Role::Button, label)).disabled
}

#[track_caller]
fn assert_shows(app: &Harness, text: &str) {
    app.find(Role::Label, text);
}
