//! The steps of a frame: route the fills, encode, bake, paint.

use std::collections::VecDeque;

use super::atlas::{Sheet, Stage};
use super::budget::Budget;
use super::encode::{Baking, Context};
use super::painter::Painter;
use super::pass_recorder::{Layer, PassRecorder, View};
use super::pixels::Pixels;
use super::store::Store;
use super::target::Drawn;
use super::texture::{Surface, extent, texels};
use super::{Fills, RenderError, RenderStats, Renderer, Target, wgpu};
use crate::display::{Changes, DisplayList, Shift, Splice};

pub(super) struct Frame<'a> {
    renderer: &'a mut Renderer,
    target: &'a mut Target,
    list: &'a DisplayList,
    whole: Pixels,
    /// Whether bakes use vello's compute pipeline.
    computes: bool,
    stats: RenderStats,
}

impl<'a> Frame<'a> {
    /// Draws the top left of `list`, up to `size`.
    pub fn draw(
        renderer: &'a mut Renderer,
        target: &'a mut Target,
        list: &'a DisplayList,
        size: [u32; 2],
    ) -> Result<RenderStats, RenderError> {
        let (whole, stats) = (Pixels::sized(size), RenderStats::default());
        target.size = size;
        target.survey.tick(renderer.options.auto_settling_frames);
        if whole.is_empty() {
            return Ok(stats);
        }
        if !target.surface().is_some_and(|surface| surface.suits(size)) {
            let gpu = &renderer.gpu;
            (target.surface, target.drawn) = (Some((gpu.clone(), Surface::new(gpu, size))), None);
        }
        let computes = renderer.computes();
        let mut frame = Self { renderer, target, list, whole, computes, stats };
        let changes =
            frame.target.drawn.map_or(Changes::All, |before| list.changes_since(before.revision));
        let damage = match changes {
            Changes::None => &[][..],
            Changes::Patched { damage, .. } | Changes::Rebuilt { damage } => damage,
            Changes::All => &[whole.into()][..],
        };
        let damage = damage.iter().map(|&bounds| Pixels::touching(bounds).intersect(whole));
        let damage: Vec<_> = damage.chain(frame.live_damage()).collect();
        if changes != Changes::None || !damage.is_empty() {
            frame.redraw(changes, damage)?;
        }
        Ok(frame.stats)
    }

    /// The damage from draws that changed with the time, or with an app's texture.
    fn live_damage(&self) -> impl Iterator<Item = Pixels> {
        let before = self.target.drawn;
        let (time, textures) = (self.list.time(), self.renderer.resources.images.version);
        let live = self.target.store.holdings.live().filter(move |live| {
            before.is_some_and(|before| {
                (live.animated && before.time != time)
                    || (live.external && before.textures != textures)
            })
        });
        live.map(|live| live.bounds.intersect(self.whole))
    }

    fn redraw(&mut self, changes: Changes<'_>, mut damage: Vec<Pixels>) -> Result<(), RenderError> {
        let (draws, whole) = (self.list.draws(), self.whole);
        let baking = self.route(changes);
        let settled = self.target.survey.settle();
        let is_rerouted = self.target.drawn.is_some_and(|before| before.baking != baking);
        let is_resized = self.target.drawn.is_some_and(|before| before.whole != whole);
        let store = &mut self.target.store;
        // Animated draws and apps' textures are stale in the old picture, so it cannot be scrolled.
        let may_shift =
            changes != Changes::None && !is_resized && store.holdings.live().next().is_none();
        let is_kept = !is_rerouted && changes != Changes::All;
        self.target.layers.start_frame(self.renderer.options.layer_cache_bytes);
        if is_kept {
            let ((splices, patched), list) = (edits(self.list, changes), self.list);
            splices.iter().for_each(|splice| store.splice(splice));
            self.target.layers.follow(splices, &mut self.renderer.resources.pool);
            let (store, mut cx, _) = self.encoding(baking, &[]);
            store.update(&mut cx, draws, patched, list.patch_kinds());
            store.expire(&settled);
            if is_resized {
                store.resize(draws, whole);
                damage = vec![whole];
            }
        }
        let shift = self.list.shift().filter(|_| is_kept && may_shift && self.is_uncut());
        if !is_kept {
            self.target.store.forget_all(draws, whole);
            self.target.layers.clear(&mut self.renderer.resources.pool);
            damage = vec![whole];
        } else if let Some(shift) = shift {
            damage = shift.redraw().iter().map(|&bounds| Pixels::touching(bounds)).collect();
        }
        let areas = self.encode(baking, damage);
        if let Some(shift) = shift.filter(|_| areas != [whole]) {
            self.copy(shift);
        }
        let stages = self.renderer.atlases.finish();
        self.stats.splits = stages.len() - 1;
        self.stats.damaged_area = areas.iter().map(|area| area.area()).sum();
        self.paint(&areas, stages)?;

        let resources = &mut self.renderer.resources;
        let (revision, time) = (self.list.revision(), self.list.time());
        let textures = resources.images.version;
        self.target.drawn = Some(Drawn { whole, revision, time, textures, baking });
        self.target.layers.end_frame(self.list, &mut resources.pool);
        resources.pool.end_frame();
        Ok(())
    }

    fn is_uncut(&self) -> bool {
        self.list.size() == self.whole.size()
    }

    /// Scrolls pixels through a spare surface, since a texture cannot be copied onto itself. If
    /// most pixels move, the rest are copied to the spare too, and it becomes the target.
    fn copy(&mut self, shift: &Shift) {
        let Renderer { gpu, resources, .. } = self.renderer;
        let Some((_, surface)) = &mut self.target.surface else { return };
        let to = Pixels::nearest(shift.area);
        let from = Pixels::nearest(shift.area.translate(-shift.by[0], -shift.by[1])).origin();
        let is_most = 2 * to.area() > self.whole.area();
        let mut spare =
            resources.pool.take(gpu, if is_most { self.whole.size() } else { to.size() });
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let mut copy = |source: &Surface, from, target: &Surface, to, size| {
            let (from, to) = (texels(&source.view, from), texels(&target.view, to));
            encoder.copy_texture_to_texture(from, to, extent(size));
        };
        if is_most {
            copy(surface, from, &spare, to.origin(), to.size());
            for rest in self.whole.around(to).into_iter().filter(|rest| !rest.is_empty()) {
                copy(surface, rest.origin(), &spare, rest.origin(), rest.size());
            }
            std::mem::swap(surface, &mut spare);
        } else {
            copy(surface, from, &spare, [0; 2], to.size());
            copy(&spare, [0; 2], surface, to.origin(), to.size());
        }
        gpu.queue().submit([encoder.finish()]);
        resources.pool.give_back(spare);
    }

    /// Brings the draws within `damage` up to date, and returns the areas to redraw.
    fn encode(&mut self, baking: Baking, damage: Vec<Pixels>) -> Vec<Pixels> {
        let mut areas = self.target.areas(self.list, damage, false, &mut self.renderer.visible);
        self.refresh(baking, &areas);
        loop {
            // Encoding may have overflowed an atlas, or found a backdrop that widens the damage.
            let was_full = self.renderer.atlases.make_room();
            // A frame split into atlas stages walks its quads only once, so needs one rectangle.
            let is_split = self.renderer.atlases.is_splitting();
            let found = &mut self.renderer.visible;
            let needed = self.target.areas(self.list, areas.clone(), is_split, found);
            if !was_full && needed == areas {
                return areas;
            }
            areas = needed;
            self.refresh(baking, &areas);
            if is_split {
                return areas;
            }
        }
    }

    /// Encodes the draws in `areas` whose quads cannot be painted.
    fn refresh(&mut self, baking: Baking, areas: &[Pixels]) {
        let draws = self.list.draws();
        let (store, mut cx, found) = self.encoding(baking, areas);
        match store.plan_patch(&cx, found) {
            Some(patch) => store.patch(&mut cx, draws, &patch),
            None => store.rewrite(&mut cx, draws),
        }
    }

    fn route(&mut self, changes: Changes<'_>) -> Baking {
        let draws = self.list.draws();
        let (splices, mut patched) = edits(self.list, changes);
        let is_resized = self.target.drawn.is_none_or(|before| before.whole != self.whole);
        if changes == Changes::All || is_resized || patched.len() > draws.len() / 2 {
            self.target.survey.restart();
            patched = &[];
        }
        splices.iter().for_each(|splice| self.target.survey.splice(splice));
        let Renderer { options, atlases, .. } = &*self.renderer;
        let budget = Budget {
            fills: options.auto_fills,
            area: (f64::from(options.auto_area) * self.whole.area() as f64) as u64,
            max_side: atlases.max_side(Sheet::Bakes),
        };
        match options.fills {
            Fills::Vello => Baking::Everything,
            Fills::Auto
                if self.computes
                    && self.target.survey.fits(draws, patched, self.whole.into(), budget) =>
            {
                Baking::Gradients
            }
            Fills::Auto | Fills::Fragment => Baking::Nothing,
        }
    }

    /// The store, the context to encode in, and a scratch buffer for indices of draws.
    fn encoding<'b>(
        &'b mut self,
        baking: Baking,
        areas: &'b [Pixels],
    ) -> (&'b mut Store, Context<'b>, &'b mut Vec<u32>) {
        let cx = Context {
            compute: self.computes,
            software: self.renderer.resources.software,
            atlases: &mut self.renderer.atlases,
            rasterizer: &mut self.renderer.resources.baker.rasterizer,
            images: &mut self.renderer.resources.images,
            gpu: &self.renderer.gpu,
            stats: &mut self.stats,
            areas,
            whole: self.whole,
            baking,
            unsettled: &self.target.survey.unsettled,
            face: None,
        };
        (&mut self.target.store, cx, &mut self.renderer.visible)
    }

    fn paint(&mut self, areas: &[Pixels], stages: VecDeque<Stage>) -> Result<(), RenderError> {
        let Renderer { gpu, resources, visible, .. } = self.renderer;
        let (target, list) = (&mut *self.target, self.list);
        self.stats.bytes_uploaded += target.store.stream.upload(gpu)?;
        let Some(surface) = target.surface().cloned() else { return Ok(()) };
        // Rounded to 8 bits, so that the clear and the erase pass give the same colour.
        let [r, g, b, a] =
            list.background().premultiply().to_rgba8().to_u8_array().map(|c| f64::from(c) / 255.0);
        let (background, is_whole) = (wgpu::Color { r, g, b, a }, areas == [self.whole]);
        let clear = is_whole.then_some(background);
        let base = View { time: list.time(), scale: list.scale(), ..View::default() };
        let layer = Layer { surface, origin: [0; 2], area: self.whole, margin: 0.0, clear };
        let mut painter = Painter {
            recorder: PassRecorder::new(gpu, resources.views.clone(), base, layer),
            gpu,
            resources,
            store: &target.store,
            list,
            scroller: list.scroller(),
            layers: &mut target.layers,
            sheets: &mut target.sheets,
            stats: &mut self.stats,
            batch: Default::default(),
            baked_until: if stages.is_empty() { u32::MAX } else { 0 },
            stages,
        };
        painter.bake_for(0)?;
        for &area in areas {
            if !is_whole {
                painter.recorder.erase(area, background, &painter.resources.images.placeholder);
            }
            target.store.index.search(area, visible);
            painter.paint(visible, 0)?;
        }
        painter.bake_for(u32::MAX)?;
        painter.recorder.submit();
        Ok(())
    }
}

/// The list's splices and the indices of its changed draws. Both are empty if nothing or everything
/// changed.
fn edits<'a>(list: &'a DisplayList, changes: Changes<'_>) -> (&'a [Splice], &'a [u32]) {
    match changes {
        Changes::Patched { .. } | Changes::Rebuilt { .. } => list.splices(),
        Changes::None | Changes::All => (&[], &[]),
    }
}
