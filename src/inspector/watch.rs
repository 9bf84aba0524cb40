//! Keeps the inspector's signals in step with the window that it inspects.

use cloisonne_core::display::{Changes, DisplayList};
use cloisonne_core::driver::{self, inspect};
use cloisonne_core::kurbo::Rect;
use cloisonne_core::{FrameStats, Input, Ui, WidgetId, WindowId};
use rustc_hash::FxHashSet;

use super::marks::FLASH_TIME;
use super::panel::{Counts, Model, view};
use crate::host::{FontSource, Host};

/// The most flashes that show at once.
const MAX_FLASHES: usize = 64;

pub(super) struct Watch {
    /// The app's window.
    pub window: WindowId,
    pub host: Host,
    pub model: Model,
    /// The widgets that were unfolded when the rows were listed, unless the tree has changed since.
    listed: Option<FxHashSet<WidgetId>>,
    /// Identifies the computed style whose CSS the panel shows.
    printed: Option<inspect::StyleIdentity>,
    /// Whether the last frame included an app frame whose render counts are not yet reported.
    awaits_render: bool,
}

impl Watch {
    pub fn new(app: &Ui, window: WindowId) -> Self {
        let mut made = None;
        let host = Host::new(FontSource::BuiltIn, "Inspector", |ui| {
            let model = *made.insert(Model::new(ui));
            model.work.set(ui, work(app.frame_stats(window)));
            model.subject.set(ui, app.root(window));
            model.unfolded.set(ui, app.root(window).into_iter().collect());
            view(ui, model)
        });
        let model = made.expect("a host builds its view at once");
        Self { window, host, model, listed: None, printed: None, awaits_render: false }
    }

    fn own_window(&self) -> WindowId {
        self.host.ui().main_window()
    }

    pub fn input(&mut self, app: &Ui, input: Input) {
        self.host.advance(app.now());
        self.host.input(self.own_window(), input);
    }

    pub fn wants_pointer(&self) -> bool {
        self.host.wants_pointer(self.own_window())
    }

    /// Pins the inspector to the widget under the pointer, and stops following the pointer.
    pub fn pin(&mut self, app: &Ui) {
        self.model.follows.set(self.host.ui_mut(), true);
        self.catch_up(app);
        self.model.follows.set(self.host.ui_mut(), false);
    }

    pub fn needs_frame(&mut self, app: &Ui) -> bool {
        self.catch_up(app);
        self.host.needs_frame(self.own_window())
            || !self.model.flashes.read(self.host.ui()).is_empty()
    }

    /// The app's display list and the inspector's, or `None` if the window has closed.
    pub fn frame<'a>(&'a mut self, app: &'a mut Ui) -> Option<[&'a DisplayList; 2]> {
        let (model, now) = (self.model, app.now());
        let mut flashes = model.flashes.get(self.host.ui());
        self.awaits_render = driver::needs_frame(app, self.window);
        if self.awaits_render {
            let shown = inspect::window(app, self.window)?;
            let revision = driver::display_list(app, self.window)?.sealed_revision();
            self.listed.take_if(|_| shown.is_reordered);
            driver::frame(app, self.window);
            let damage = match driver::display_list(app, self.window)?.changes_since(revision) {
                Changes::None => Vec::new(),
                Changes::All => vec![shown.size.to_rect()],
                Changes::Patched { damage, .. } | Changes::Rebuilt { damage } => {
                    let logical = |&rect| Rect::from(rect).scale_from_origin(shown.scale.recip());
                    damage.iter().map(logical).collect()
                }
            };
            flashes.retain(|(old, _)| !damage.contains(old));
            flashes.splice(..0, damage.into_iter().map(|rect| (rect, now)));
            flashes.truncate(MAX_FLASHES);
            model.work.set(self.host.ui_mut(), work(app.frame_stats(self.window)));
        }
        let ui = self.host.ui_mut();
        flashes.retain(|(_, since)| model.shows_flashes.get(ui) && now - *since < FLASH_TIME);
        if !flashes.is_empty() {
            model.now.set(ui, now);
        }
        model.flashes.set(ui, flashes);
        self.catch_up(app);
        let own = self.own_window();
        Some([driver::display_list(app, self.window)?, self.host.frame(own)?])
    }

    /// Ignores frames that only redrew the inspector. Showing the counts causes such a frame, so
    /// counting it would redraw for ever.
    pub fn report_render(&mut self, counts: &[(&'static str, usize)]) {
        if std::mem::take(&mut self.awaits_render) {
            self.model.drawing.set(self.host.ui_mut(), counts.to_vec());
        }
    }

    fn catch_up(&mut self, app: &Ui) {
        let (Some(shown), model) = (inspect::window(app, self.window), self.model) else { return };
        self.host.advance(app.now());
        self.host.resize(self.own_window(), shown.pixels, shown.scale);
        self.host.set_reduced_motion(app.reduced_motion());
        self.host.set_high_contrast(app.high_contrast());
        let ui = self.host.ui_mut();
        let hovered = shown.hovered.filter(|_| model.follows.get(ui));
        let pointed = hovered.filter(|&id| Some(id) != model.subject.get(ui) && app.contains(id));
        if let Some(id) = pointed {
            let above = std::iter::successors(app.parent(id), |&id| app.parent(id));
            model.unfolded.set(ui, above.chain([shown.root]).collect());
        }
        let kept = model.subject.get(ui).filter(|&id| app.contains(id));
        let subject = pointed.or(kept).unwrap_or(shown.root);
        let is_new = model.subject.get(ui) != Some(subject);
        model.subject.set(ui, Some(subject));

        let relists = self.listed.as_ref() != Some(model.unfolded.read(ui));
        if relists {
            let unfolded = self.listed.insert(model.unfolded.get(ui));
            model.rows.set(ui, inspect::rows(app, shown.root, unfolded));
        }
        if relists || is_new {
            let row = model.rows.read(ui).iter().position(|row| row.id == subject);
            model.selection.set(ui, row.into_iter().collect());
            if is_new {
                model.revealed.set(ui, row);
            }
        }
        model.boxes.set(ui, inspect::boxes(app, subject));
        model.title.set(ui, inspect::title(app, subject));
        let style = Some(inspect::StyleIdentity::of(app, subject));
        if self.printed != style {
            self.printed = style;
            model.css.set(ui, inspect::css(app, subject));
        }
    }
}

fn work(stats: FrameStats) -> Counts {
    let FrameStats { bindings_run, styled, laid_out, painted, placed, described, .. } = stats;
    let names = ["Bindings", "Styled", "Laid out", "Painted", "Placed", "Described"];
    names.into_iter().zip([bindings_run, styled, laid_out, painted, placed, described]).collect()
}
