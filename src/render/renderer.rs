//! The renderer, and what it keeps for all its targets.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::Waker;

use super::atlas::Atlases;
use super::bake::{Baker, Readiness, Refusal};
use super::frame::Frame;
use super::images::Images;
use super::pass_recorder::Views;
use super::texture::Pool;
use super::warm_up::WarmUp;
use super::{Fills, Gpu, Picture, RenderError, RenderOptions, RenderStats, Target, wgpu};
use crate::display::DisplayList;

/// Draws display lists. One renderer serves all of an app's targets, which share its atlases.
pub struct Renderer {
    pub(super) gpu: Gpu,
    pub(super) options: RenderOptions,
    /// A new id invalidates all that targets have cached from this renderer.
    id: u64,
    pub(super) atlases: Atlases,
    pub(super) resources: Resources,
    /// A scratch buffer for the indices of the draws in one damage rectangle.
    pub(super) visible: Vec<u32>,
    pub(super) warm_up: Option<WarmUp>,
    /// Set once a warm-up is to compile vello's shaders. Until then a frame blocks to compile them,
    /// and from then on it falls back until they are ready.
    pub(super) warm_up_refusal: Option<Refusal>,
}

/// The GPU resources that painting uses.
pub(super) struct Resources {
    pub baker: Baker,
    pub images: Images,
    pub pool: Pool,
    pub views: Views,
    pub software: bool,
}

impl Renderer {
    /// Compiles nothing: each pipeline is made when a frame first needs it.
    pub fn new(gpu: &Gpu, options: impl Into<RenderOptions>) -> Result<Self, RenderError> {
        let options = options.into();
        gpu.check_bindings()?;
        check_fills(gpu, options.fills)?;
        let resources = gpu.guard(|| {
            Ok(Resources {
                baker: Baker::new(gpu),
                images: Images::new(gpu, options.image_cache_bytes),
                pool: Pool::default(),
                views: Views::new(gpu),
                software: gpu.is_software(),
            })
        })?;
        let (id, atlases) = fresh_start(gpu, &options);
        Ok(Self {
            gpu: gpu.clone(),
            options,
            id,
            atlases,
            resources,
            visible: Vec::new(),
            warm_up: None,
            warm_up_refusal: None,
        })
    }

    /// The device that it draws with.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Who draws panels' fills.
    pub fn fills(&self) -> Fills {
        self.options.fills
    }

    /// Changes who draws panels' fills. Each target's next frame is then drawn whole.
    pub fn set_fills(&mut self, fills: Fills) -> Result<(), RenderError> {
        check_fills(&self.gpu, fills)?;
        if std::mem::replace(&mut self.options.fills, fills) != fills {
            (self.id, self.atlases) = fresh_start(&self.gpu, &self.options);
        }
        Ok(())
    }

    /// Brings `target` up to date with `list`, redrawing only what has changed.
    ///
    /// It returns once the work is submitted. After an error, the next frame is drawn whole.
    pub fn render(
        &mut self,
        target: &mut Target,
        list: &DisplayList,
    ) -> Result<RenderStats, RenderError> {
        let ([width, height], limit) = (list.size(), self.gpu.max_side());
        if width.max(height) > limit {
            return Err(RenderError::TargetTooLarge { width, height, limit });
        }
        self.render_what_fits(target, list)
    }

    /// As [`Renderer::render`], but a list larger than the largest texture is cropped to its top
    /// left.
    pub(crate) fn render_what_fits(
        &mut self,
        target: &mut Target,
        list: &DisplayList,
    ) -> Result<RenderStats, RenderError> {
        let size = list.size().map(|side| side.min(self.gpu.max_side()));
        if target.renderer != self.id || size.contains(&0) {
            *target = Target { renderer: self.id, ..Target::new() };
        }
        let result = self.gpu.clone().guard(|| Frame::draw(self, target, list, size));
        self.resources.images.trim();
        self.resources.baker.end_frame(result.as_ref().is_ok_and(|stats| stats.vello_calls > 0));
        if result.is_err() {
            (self.id, self.atlases) = fresh_start(&self.gpu, &self.options);
        }
        result
    }

    /// Gives back the device memory that vello keeps while its bakes follow one another, as they do
    /// in a pan. Call it when frames have stopped for a moment. It changes no picture.
    pub fn rest(&mut self) {
        self.resources.baker.rest();
        // wgpu frees what finished work was using only when it is polled or given more.
        _ = self.gpu.guard(|| Ok(self.gpu.device().poll(wgpu::PollType::Poll)));
    }

    /// The bytes of device memory that [`Renderer::rest`] would give back.
    pub fn workspace_bytes(&self) -> usize {
        self.resources.baker.workspace_bytes()
    }

    /// Whether a shader that was already used has since failed validation. If so, each target's
    /// next frame is drawn whole, without it. `waker` is woken by further results and device loss.
    pub(crate) fn has_drawn_wrongly(&mut self, waker: &Waker) -> bool {
        let is_refused = self.gpu.poll_validations(waker);
        if is_refused {
            (self.id, self.atlases) = fresh_start(&self.gpu, &self.options);
        }
        is_refused
    }

    /// Draws `list` on a target of its own, and reads it back.
    pub fn picture(&mut self, list: &DisplayList) -> Result<Picture, RenderError> {
        let mut target = Target::new();
        self.render(&mut target, list)?;
        target.read()
    }

    /// Whether bakes use vello's compute pipeline, which is far too slow on a software adapter.
    pub(super) fn computes(&self) -> bool {
        let is_at_hand = match self.gpu.vello().readiness() {
            Readiness::Ready => true,
            Readiness::Uncompiled => self.warm_up_refusal.is_none(),
            Readiness::Refused => false,
        };
        let is_worthwhile = !self.gpu.is_software() || self.options.auto_computes_in_software;
        self.options.fills == Fills::Vello
            || (is_at_hand && is_worthwhile && self.gpu.has_compute())
    }
}

fn check_fills(gpu: &Gpu, fills: Fills) -> Result<(), RenderError> {
    if fills == Fills::Vello && !gpu.has_compute() {
        Err(RenderError::NoCompute(gpu.name()))
    } else {
        Ok(())
    }
}

/// A new id, and empty atlases.
fn fresh_start(gpu: &Gpu, options: &RenderOptions) -> (u64, Atlases) {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    let atlases = Atlases::new([options.glyph_atlas_side, options.bake_atlas_side], gpu.max_side());
    (NEXT.fetch_add(1, Ordering::Relaxed), atlases)
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer")
            .field("gpu", &self.gpu)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
