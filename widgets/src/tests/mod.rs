//! The tree's behaviour, through the harness and with plain panels.

mod focus;
mod incremental;
#[cfg(feature = "live-reload")]
mod live_sheet;
mod only_child;
mod pointer;
mod popups;
mod scrolling;
mod signals;
mod time;
mod work;

use std::cell::RefCell;
use std::rc::Rc;

use proptest::test_runner::{Config, RngSeed};

use crate::harness::Harness;
use crate::prelude::*;
use crate::{Cx, Event, MeasureCx, Measured, Panel, Space, Widget};

pub(crate) fn seeded(seed: u64, cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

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

fn boxed(id: &'static str, css: &str) -> View<Panel> {
    panel().id(id).styled(&styled(css))
}

impl Harness {
    #[track_caller]
    fn id(&self, id: &str) -> WidgetId {
        self.ui().find(id).unwrap()
    }

    fn focused_id(&self) -> &str {
        self.focused().and_then(|id| self.ui().tree[id].id()).unwrap_or("")
    }

    fn restyle(&mut self, id: &str, css: &str) {
        let id = self.id(id);
        self.edit(|ui| ui.merge_style(id, &styled(css)));
    }
}

/// Content that wraps as text does: so many words, each 20 by 10.
struct Words(u32);

impl Words {
    fn set_count(&mut self, cx: &mut Cx<'_>, count: u32) {
        if std::mem::replace(&mut self.0, count) != count {
            cx.request_layout();
        }
    }
}

impl Widget for Words {
    fn name(&self) -> &'static str {
        "words"
    }

    fn measure(&mut self, _: &mut MeasureCx<'_>, space: Space) -> Measured {
        let count = f64::from(self.0);
        let across = (space.max_width / 20.0).floor().min(count).max(1.0);
        Measured::new((across * 20.0, (count / across).ceil() * 10.0)).with_baseline(8.0)
    }

    fn paint(&mut self, cx: &mut crate::PaintCx<'_>) {
        let corner = cx.content_box().origin();
        cx.fill_rect(kurbo::Rect::from_origin_size(corner, (self.0.into(), 2.0)), 0.0, cx.color());
    }
}
