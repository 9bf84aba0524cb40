//! The tree's behaviour, mostly with plain panels.

mod assets;
mod context;
mod custom_layout;
mod default_rules;
mod described;
mod extremes;
mod fields;
mod focus;
mod generated;
mod gestures;
mod lifetimes;
mod list_signals;
#[cfg(feature = "live-reload")]
mod live_sheet;
mod moving;
mod nests;
mod outliving;
mod page;
mod pinned;
mod pointer;
mod popups;
mod presence;
mod reports;
mod scrolling;
mod services;
mod signals;
mod time;
mod views;
mod virtual_rows;
mod windows;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use cloisonne::harness::Harness;
use cloisonne::kurbo::Rect;
use cloisonne::prelude::*;
use cloisonne::{Cx, Event, UiError, Widget};
use cloisonne_core::driver::probe;

/// What a test's handlers have seen.
#[derive(Clone, Default)]
struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    fn push(&self, entry: impl Into<String>) {
        self.0.borrow_mut().push(entry.into());
    }

    /// The entries since the last call, joined by spaces.
    fn take(&self) -> String {
        self.0.take().join(" ")
    }

    /// A clickable panel with this id, which logs it when it is clicked.
    fn button(&self, id: &'static str) -> View<Panel> {
        let log = self.clone();
        boxed(id, "width: 100px; height: 40px; flex-shrink: 0").on_click(move |_| log.push(id))
    }

    /// Logs the events that `name` gives a name to.
    fn listener(
        &self,
        name: fn(&Event) -> Option<&'static str>,
    ) -> impl FnMut(&mut Cx<'_>, &Event) + use<> {
        let log = self.clone();
        move |_, event| name(event).into_iter().for_each(|name| log.push(name))
    }
}

fn styled(css: &str) -> Style {
    let (style, errors) = Style::parse(css);
    assert!(errors.is_empty(), "{css}: {errors:?}");
    style
}

/// Starts an app with a stylesheet, which must have no mistake.
#[track_caller]
fn with_sheet(css: &str, view: impl Into<AnyView>) -> Harness {
    let (sheet, errors) = Stylesheet::parse(css);
    assert!(errors.is_empty(), "{css}: {errors:?}");
    Harness::new(|ui| {
        ui.set_stylesheet(sheet);
        column().id("page").align_items(Align::Start).child(view)
    })
}

fn boxed(id: &'static str, css: &str) -> View<Panel> {
    panel().id(id).styled(&styled(css))
}

const TICK: Duration = Duration::from_millis(100);

/// Starts an app whose build gives some state besides its view.
fn start<S, V: Into<AnyView>>(build: impl FnOnce(&mut Ui) -> (S, V)) -> (Harness, S) {
    let mut kept = None;
    let app = Harness::new(|ui| {
        let (state, view) = build(ui);
        kept = Some(state);
        view
    });
    (app, kept.unwrap())
}

fn errors(app: &mut Harness) -> Vec<UiError> {
    app.host_mut().take_errors()
}

trait ById {
    fn id(&self, id: &str) -> WidgetId;
    fn bounds(&self, id: &str) -> Rect;
    fn focused_id(&self) -> &str;
    fn restyle(&mut self, id: &str, css: &str);
}

impl ById for Harness {
    #[track_caller]
    fn id(&self, id: &str) -> WidgetId {
        self.ui().find(id).unwrap()
    }

    #[track_caller]
    fn bounds(&self, id: &str) -> Rect {
        self.ui().bounds(self.id(id)).unwrap()
    }

    fn focused_id(&self) -> &str {
        self.focused().map_or("", |id| probe::name(self.ui(), id))
    }

    fn restyle(&mut self, id: &str, css: &str) {
        let id = self.id(id);
        self.edit(|ui| ui.merge_style(id, &styled(css)));
    }
}
