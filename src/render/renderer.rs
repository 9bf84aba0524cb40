//! The way of a frame: route, encode, bake, paint.

use std::collections::VecDeque;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use super::atlas::{Atlases, Sheet, Stage};
use super::bake::Baker;
use super::canvas::{Canvas, Layer, View, Views};
use super::encode::{Baking, Context};
use super::images::Images;
use super::painter::Painter;
use super::pixels::Pixels;
use super::route::Budget;
use super::target::Drawn;
use super::texture::{Pool, Surface};
use super::warm_up::WarmUp;
use super::{Fills, Gpu, Picture, RenderError, RenderOptions, RenderStats, Target, wgpu};
use crate::display::{Changes, DisplayList};

/// Draws display lists. One renderer serves all of an app's targets, which share its atlases.
pub struct Renderer {
    gpu: Gpu,
    options: RenderOptions,
    /// Changes whenever what targets have kept becomes useless.
    id: u64,
    atlases: Atlases,
    pub(super) resources: Resources,
    /// The draws in one rectangle of damage.
    visible: Vec<u32>,
    pub(super) warm_up: Option<WarmUp>,
}

/// What painting uses on the device.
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
        if target.renderer != self.id || width.min(height) == 0 {
            *target = Target { renderer: self.id, ..Target::new() };
        }
        let result = self.gpu.clone().guard(|| self.frame(target, list));
        if result.is_err() {
            (self.id, self.atlases) = fresh_start(&self.gpu, &self.options);
        }
        result
    }

    /// Draws `list` on a target of its own, and reads it back.
    pub fn picture(&mut self, list: &DisplayList) -> Result<Picture, RenderError> {
        let mut target = Target::new();
        self.render(&mut target, list)?;
        target.read()
    }

    fn frame(
        &mut self,
        target: &mut Target,
        list: &DisplayList,
    ) -> Result<RenderStats, RenderError> {
        let mut stats = RenderStats::default();
        let whole = Pixels::sized(list.size());
        target.size = list.size();
        if whole.is_empty() {
            return Ok(stats);
        }
        if !target.surface().is_some_and(|surface| surface.suits(list.size())) {
            target.surface = Some((self.gpu.clone(), Surface::new(&self.gpu, list.size())));
            target.drawn = None;
        }
        let before = target.drawn;
        let (time, textures) = (list.time(), self.resources.images.version);
        let changes = before.map_or(Changes::All, |before| list.changes_since(before.revision));
        let (patched, damage) = match changes {
            Changes::None => (Some(&[][..]), &[][..]),
            Changes::Patched { draws, damage } => (Some(draws), damage),
            Changes::Rebuilt { damage } => (None, damage),
            Changes::All => (None, &[whole.into()][..]),
        };
        let mut damage: Vec<_> = damage.iter().map(|&bounds| Pixels::touching(bounds)).collect();
        if let Some(before) = before {
            let live = target.store.live.iter().filter(|(_, live)| {
                (live.animated && before.time != time)
                    || (live.external && before.textures != textures)
            });
            damage.extend(live.map(|(&draw, _)| target.store.index.draws[draw as usize]));
        }
        if changes == Changes::None && damage.is_empty() {
            return Ok(stats);
        }

        let patched =
            patched.filter(|patched| target.store.can_patch(patched.len())).map(|patched| {
                let mut patched = patched.to_vec();
                patched.sort_unstable();
                patched.dedup();
                patched
            });
        let baking = self.route(target, list, patched.as_deref());
        if before.is_some_and(|before| before.baking != baking) {
            damage = vec![whole];
        }
        let kept = before.is_some_and(|before| {
            (before.baking, before.epoch) == (baking, Some(self.atlases.epoch()))
        });
        let stages =
            self.encode(target, list, patched.as_deref().filter(|_| kept), baking, &mut stats);
        stats.splits = stages.len() - 1;
        stats.bytes_uploaded += target.store.upload(&self.gpu)?;
        // A split frame can go through its quads only once.
        let areas = target.areas(damage, stats.splits > 0, &mut self.visible);
        self.paint(target, list, &areas, stages, &mut stats)?;

        let epoch = (stats.splits == 0).then(|| self.atlases.epoch());
        target.drawn = Some(Drawn { revision: list.revision(), time, textures, baking, epoch });
        self.resources.images.end_frame();
        self.resources.pool.end_frame();
        Ok(stats)
    }

    /// Whether bakes use vello's compute pipeline. A software adapter is far too slow at that.
    fn computes(&self) -> bool {
        self.options.fills == Fills::Vello || (!self.gpu.is_software() && self.gpu.has_compute())
    }

    fn route(&self, target: &mut Target, list: &DisplayList, patched: Option<&[u32]>) -> Baking {
        let whole = Pixels::sized(list.size());
        let budget = Budget {
            fills: self.options.auto_fills,
            area: (f64::from(self.options.auto_area) * whole.area() as f64) as u64,
            max_side: self.atlases.max_side(Sheet::Bakes),
        };
        match self.options.fills {
            Fills::Vello => Baking::Everything,
            Fills::Auto
                if self.computes()
                    && target.survey.fits(list.draws(), patched, whole.into(), budget) =>
            {
                Baking::Gradients
            }
            Fills::Auto | Fills::Fragment => Baking::Nothing,
        }
    }

    fn encode(
        &mut self,
        target: &mut Target,
        list: &DisplayList,
        patched: Option<&[u32]>,
        baking: Baking,
        stats: &mut RenderStats,
    ) -> VecDeque<Stage> {
        let mut cx = Context {
            compute: self.computes(),
            atlases: &mut self.atlases,
            rasterizer: &mut self.resources.baker.rasterizer,
            images: &self.resources.images,
            stats,
            target: Pixels::sized(list.size()),
            baking,
            face: None,
        };
        match patched {
            Some(patched) => target.store.patch(&mut cx, list.draws(), patched),
            None => target.store.rebuild(&mut cx, list.draws()),
        }
        while cx.atlases.make_room() {
            target.store.rebuild(&mut cx, list.draws());
        }
        cx.atlases.finish()
    }

    fn paint(
        &mut self,
        target: &mut Target,
        list: &DisplayList,
        areas: &[Pixels],
        stages: VecDeque<Stage>,
        stats: &mut RenderStats,
    ) -> Result<(), RenderError> {
        let Some(surface) = target.surface().cloned() else { return Ok(()) };
        let whole = Pixels::sized(list.size());
        // In whole levels, so that clearing and erasing round alike.
        let [r, g, b, a] =
            list.background().premultiply().to_rgba8().to_u8_array().map(|c| f64::from(c) / 255.0);
        let background = wgpu::Color { r, g, b, a };
        let clear = (areas == [whole]).then_some(background);
        let base = View { time: list.time(), scale: list.scale(), ..View::default() };
        let layer = Layer { surface, origin: [0; 2], area: whole, clear };
        let mut painter = Painter {
            canvas: Canvas::new(&self.gpu, self.resources.views.clone(), base, layer),
            gpu: &self.gpu,
            resources: &mut self.resources,
            store: &target.store,
            draws: list.draws(),
            sheets: &mut target.sheets,
            stats,
            batch: Default::default(),
            stages,
            baked_until: 0,
        };
        painter.bake_for(0)?;
        for &area in areas {
            if clear.is_none() {
                painter.canvas.erase(area, background, &painter.resources.images.placeholder);
            }
            painter.stats.damaged_area += area.area();
            target.store.index.search(area, &mut self.visible);
            painter.paint(&self.visible, 0)?;
        }
        painter.bake_for(u32::MAX)?;
        painter.canvas.submit();
        Ok(())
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
