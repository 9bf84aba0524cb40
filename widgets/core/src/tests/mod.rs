//! The passes, through a stand-in for the host and with plain panels.

mod incremental;
mod only_child;
mod rig;
mod tails;
mod work;

use proptest::test_runner::{Config, RngSeed};

pub(crate) use rig::Rig;

use crate::prelude::*;
use crate::{Cx, MeasureCx, Measured, Panel, Space, Widget};

pub(crate) fn seeded(seed: u64, cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

fn styled(css: &str) -> Style {
    let (style, errors) = Style::parse(css);
    assert!(errors.is_empty(), "{css}: {errors:?}");
    style
}

fn boxed(id: &'static str, css: &str) -> View<Panel> {
    panel().id(id).styled(&styled(css))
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
