use std::time::Duration;

use kurbo::{Point, Vec2};

use crate::driver::{self, Controls};
use crate::host::FontSource;
use crate::prelude::*;
use crate::text::TextLayout;
use crate::{
    DisplayList, FrameStats, Input, MeasureCx, Measured, PaintCx, Space, Widget, WindowId,
};

/// Runs a `Ui` that has no controls, with a frame after each step that needs one.
pub(crate) struct Rig {
    pub ui: Ui,
    window: WindowId,
    frames: usize,
}

/// What a string stands for.
struct Text(TextLayout);

impl Widget for Text {
    fn name(&self) -> &'static str {
        "label"
    }

    fn measure(&mut self, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
        cx.text(&mut self.0, space)
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        self.0.set_width(cx.content_box().width());
        cx.text(&mut self.0, cx.content_box().origin());
    }
}

impl Rig {
    pub fn new<V: Into<AnyView>>(build: impl FnOnce(&mut Ui) -> V) -> Self {
        Self::sized([800, 600], 1.0, build)
    }

    pub fn sized<V: Into<AnyView>>(
        pixels: [u32; 2],
        scale: f64,
        build: impl FnOnce(&mut Ui) -> V,
    ) -> Self {
        let label = |text| Box::new(Text(TextLayout::new(text))) as _;
        let controls = Controls {
            rules: Stylesheet::default(),
            label,
            text_of: |_| None,
            selection_menu: |_, _| {},
        };
        let mut build = Some(build);
        let build = &mut |ui: &mut Ui| build.take().unwrap()(ui).into();
        let ui = driver::start(FontSource::BuiltIn, &controls, "Test".into(), build);
        let mut rig = Self { window: ui.main_window(), ui, frames: 0 };
        rig.resize(pixels, scale);
        rig
    }

    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    pub fn window(&self) -> WindowId {
        self.window
    }

    #[track_caller]
    pub fn id(&self, id: &str) -> WidgetId {
        self.ui.find(id).unwrap()
    }

    pub fn edit<R>(&mut self, edit: impl FnOnce(&mut Ui) -> R) -> R {
        let result = edit(&mut self.ui);
        self.run();
        result
    }

    pub fn run(&mut self) {
        if self.needs_frame() {
            driver::frame(&mut self.ui, self.window);
            self.frames += 1;
        }
    }

    pub fn wait(&mut self, duration: Duration) {
        let end = self.ui.now() + duration;
        while self.ui.now() < end {
            let frame = self.needs_frame().then(|| self.ui.now() + Duration::from_millis(16));
            let next =
                [frame, driver::next_wake(&self.ui)].into_iter().flatten().fold(end, Duration::min);
            self.edit(|ui| driver::advance(ui, next));
        }
    }

    pub fn resize(&mut self, pixels: [u32; 2], scale: f64) {
        self.edit(|ui| driver::resize(ui, ui.main_window(), pixels, scale));
    }

    pub fn move_to(&mut self, point: impl Into<Point>) {
        self.edit(|ui| driver::input(ui, ui.main_window(), Input::PointerMoved(point.into())));
    }

    pub fn wheel(&mut self, delta: impl Into<Vec2>) {
        self.edit(|ui| driver::input(ui, ui.main_window(), Input::Wheel(delta.into())));
    }

    pub fn needs_frame(&mut self) -> bool {
        driver::needs_frame(&mut self.ui, self.window)
    }

    pub fn display_list(&self) -> &DisplayList {
        &self.ui.tree[self.window].drawing.list
    }

    pub fn stats(&self) -> FrameStats {
        self.ui.frame_stats(self.window)
    }

    pub fn frames(&self) -> usize {
        self.frames
    }
}
