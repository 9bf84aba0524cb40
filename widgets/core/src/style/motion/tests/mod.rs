//! Motion through the harness and its clock.

mod animations;
mod transitions;
mod values;
mod work;

use std::rc::Rc;
use std::time::Duration;

use crate::prelude::*;
use crate::style::Computed;
use crate::style::tests::{sheet, style as css};
use crate::tests::Rig;

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[track_caller]
fn assert_near(found: f32, wanted: f32) {
    assert!((found - wanted).abs() <= 2e-3 * wanted.abs().max(1.0), "{found} is not {wanted}");
}

/// A square, `#it`, that holds `#child` and is in `#frame`, which scrolls.
struct Scene(Rig);

impl Scene {
    fn new(style: Style) -> Self {
        Self::with_sheet("", style)
    }

    fn with_sheet(rules: &str, style: Style) -> Self {
        let it = panel().id("it").size(100, 100).shrink(0.0).styled(&style);
        let frame = column().id("frame").size(400, 400).overflow(Overflow::Auto);
        let child = panel().id("child").size(10, 10);
        Self(Rig::new(|ui| {
            ui.set_stylesheet(sheet(rules));
            frame.child(it.child(child)).child(panel().height(2000).shrink(0.0))
        }))
    }

    fn id(&self, id: &str) -> WidgetId {
        self.0.ui().find(id).unwrap()
    }

    fn set_on(&mut self, id: &str, style: Style) {
        let id = self.id(id);
        self.0.edit(|ui| ui.merge_style(id, &style));
    }

    fn set(&mut self, text: &str) {
        self.set_on("it", css(text));
    }

    fn style_of(&self, id: &str) -> Rc<Computed> {
        self.0.ui().tree[self.id(id)].style.clone()
    }

    /// The style that is shown so many milliseconds later.
    fn after(&mut self, count: u64) -> Rc<Computed> {
        self.0.wait(ms(count));
        self.style_of("it")
    }

    fn x_after(&mut self, count: u64) -> f32 {
        self.after(count).look.effects.placing.translate[0].px
    }

    #[track_caller]
    fn assert_at_rest(&mut self) {
        assert!(!self.0.needs_frame());
        assert_eq!(crate::driver::next_wake(&self.0.ui), None);
    }
}
