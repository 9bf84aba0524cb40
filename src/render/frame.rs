//! The way of a frame: route, encode, bake, paint.

use std::collections::VecDeque;

use super::atlas::{Sheet, Stage};
use super::canvas::{Canvas, Layer, View};
use super::encode::{Baking, Context};
use super::painter::Painter;
use super::pixels::Pixels;
use super::route::{Budget, Survey};
use super::store::Store;
use super::target::{Drawn, is_most_of};
use super::texture::Surface;
use super::{Fills, RenderError, RenderStats, Renderer, Target, wgpu};
use crate::display::{Changes, DisplayList, Draw, Effect};

/// A long list that is drawn anew goes to the device in this many instalments.
const INSTALMENTS: usize = 4;
/// Encoding fewer draws takes less time than the further submissions.
const LONG_LIST: usize = 4096;

pub(super) struct Frame<'a> {
    renderer: &'a mut Renderer,
    target: &'a mut Target,
    list: &'a DisplayList,
    whole: Pixels,
    /// The number of leading draws that instalments have put on the whole target.
    sent: usize,
    stats: RenderStats,
}

impl<'a> Frame<'a> {
    pub fn draw(
        renderer: &'a mut Renderer,
        target: &'a mut Target,
        list: &'a DisplayList,
    ) -> Result<RenderStats, RenderError> {
        let (whole, stats) = (Pixels::sized(list.size()), RenderStats::default());
        target.size = list.size();
        if whole.is_empty() {
            return Ok(stats);
        }
        if !target.surface().is_some_and(|surface| surface.suits(list.size())) {
            let gpu = &renderer.gpu;
            (target.surface, target.drawn) =
                (Some((gpu.clone(), Surface::new(gpu, list.size()))), None);
        }
        let mut frame = Self { renderer, target, list, whole, sent: 0, stats };
        let changes =
            frame.target.drawn.map_or(Changes::All, |before| list.changes_since(before.revision));
        let (patched, damage) = match changes {
            Changes::None => (Some(&[][..]), &[][..]),
            Changes::Patched { draws, damage } => (Some(draws), damage),
            Changes::Rebuilt { damage } => (None, damage),
            Changes::All => (None, &[whole.into()][..]),
        };
        let damage = damage.iter().map(|&bounds| Pixels::touching(bounds));
        let damage: Vec<_> = damage.chain(frame.live_damage()).collect();
        if changes != Changes::None || !damage.is_empty() {
            frame.redraw(patched, damage)?;
        }
        Ok(frame.stats)
    }

    /// The draws that have changed with the time, or with an app's texture.
    fn live_damage(&self) -> impl Iterator<Item = Pixels> {
        let (store, before) = (&self.target.store, self.target.drawn);
        let (time, textures) = (self.list.time(), self.renderer.resources.images.version);
        let live = store.live.iter().filter(move |(_, live)| {
            before.is_some_and(|before| {
                (live.animated && before.time != time)
                    || (live.external && before.textures != textures)
            })
        });
        live.map(|(&draw, _)| store.index.draws[draw as usize])
    }

    /// `patched` is `None` where any draw may have changed.
    fn redraw(
        &mut self,
        patched: Option<&[u32]>,
        mut damage: Vec<Pixels>,
    ) -> Result<(), RenderError> {
        let (before, draws) = (self.target.drawn, self.list.draws());
        let patched = patched.filter(|patched| self.target.store.can_patch(patched.len()));
        let patched = patched.map(|patched| {
            let mut patched = patched.to_vec();
            patched.sort_unstable();
            patched.dedup();
            patched
        });
        if patched.is_none() {
            self.target.survey = Survey::default();
            self.target.store.clear();
            if draws.len() >= LONG_LIST && is_most_of(self.whole, &damage) {
                damage = vec![self.whole];
                self.send_instalments()?;
            }
        }
        let baking = self.route(draws, patched.as_deref().unwrap_or_default());
        if before.is_some_and(|before| before.baking != baking) {
            damage = vec![self.whole];
        }
        let kept = before.is_some_and(|before| {
            (before.baking, before.epoch) == (baking, Some(self.renderer.atlases.epoch()))
        });
        let (store, mut cx) = self.encoding(baking);
        match patched {
            Some(patched) if kept => store.patch(&mut cx, draws, &patched),
            Some(_) => store.rebuild(&mut cx, draws),
            None => store.extend(&mut cx, draws),
        }
        while self.renderer.atlases.make_room() {
            self.sent = 0;
            let (store, mut cx) = self.encoding(baking);
            store.rebuild(&mut cx, draws);
        }
        let stages = self.renderer.atlases.finish();
        self.stats.splits = stages.len() - 1;
        // A split frame can go through its quads only once.
        let areas = self.target.areas(damage, self.stats.splits > 0, &mut self.renderer.visible);
        self.stats.damaged_area = areas.iter().map(|area| area.area()).sum();
        self.paint(&areas, stages)?;

        let Renderer { atlases, resources, .. } = self.renderer;
        let (revision, time) = (self.list.revision(), self.list.time());
        let (textures, epoch) =
            (resources.images.version, (self.stats.splits == 0).then(|| atlases.epoch()));
        self.target.drawn = Some(Drawn { revision, time, textures, baking, epoch });
        resources.images.end_frame();
        resources.pool.end_frame();
        Ok(())
    }

    /// Draws all instalments but the last, so that the device works on one while the next is
    /// encoded. It stops at one that needs a bake, since a frame's bakes share one call to vello.
    fn send_instalments(&mut self) -> Result<(), RenderError> {
        let draws = self.list.draws();
        for end in (1..INSTALMENTS).map(|nth| nth * draws.len() / INSTALMENTS) {
            if is_grouped(&draws[end]) {
                continue;
            }
            // Draws with no fill to bake come out the same, whatever the rest of the list holds.
            let mut baking = self.route(&draws[..end], &[]);
            if self.target.survey.has_fills() {
                baking = self.route(draws, &[]);
            }
            let (store, mut cx) = self.encoding(baking);
            store.extend(&mut cx, &draws[..end]);
            if !self.renderer.atlases.is_ready() {
                break;
            }
            self.paint(&[self.whole], VecDeque::new())?;
            self.sent = end;
        }
        Ok(())
    }

    /// Whether bakes use vello's compute pipeline. A software adapter is far too slow at that.
    fn computes(&self) -> bool {
        let Renderer { gpu, options, .. } = &*self.renderer;
        options.fills == Fills::Vello || (!gpu.is_software() && gpu.has_compute())
    }

    fn route(&mut self, draws: &[Draw], patched: &[u32]) -> Baking {
        let Renderer { options, atlases, .. } = &*self.renderer;
        let budget = Budget {
            fills: options.auto_fills,
            area: (f64::from(options.auto_area) * self.whole.area() as f64) as u64,
            max_side: atlases.max_side(Sheet::Bakes),
        };
        match options.fills {
            Fills::Vello => Baking::Everything,
            Fills::Auto
                if self.computes()
                    && self.target.survey.fits(draws, patched, self.whole.into(), budget) =>
            {
                Baking::Gradients
            }
            Fills::Auto | Fills::Fragment => Baking::Nothing,
        }
    }

    fn encoding(&mut self, baking: Baking) -> (&mut Store, Context<'_>) {
        let cx = Context {
            compute: self.computes(),
            atlases: &mut self.renderer.atlases,
            rasterizer: &mut self.renderer.resources.baker.rasterizer,
            images: &self.renderer.resources.images,
            stats: &mut self.stats,
            target: self.whole,
            baking,
            face: None,
        };
        (&mut self.target.store, cx)
    }

    /// Uploads and draws what has been encoded, less the instalments that have gone before.
    fn paint(&mut self, areas: &[Pixels], stages: VecDeque<Stage>) -> Result<(), RenderError> {
        let Renderer { gpu, resources, visible, .. } = self.renderer;
        let (target, list) = (&mut *self.target, self.list);
        self.stats.bytes_uploaded += target.store.upload(gpu)?;
        let Some(surface) = target.surface().cloned() else { return Ok(()) };
        // In whole levels, so that clearing and erasing round alike.
        let [r, g, b, a] =
            list.background().premultiply().to_rgba8().to_u8_array().map(|c| f64::from(c) / 255.0);
        let (background, is_whole) = (wgpu::Color { r, g, b, a }, areas == [self.whole]);
        let clear = (is_whole && self.sent == 0).then_some(background);
        let base = View { time: list.time(), scale: list.scale(), ..View::default() };
        let layer = Layer { surface, origin: [0; 2], area: self.whole, clear };
        let mut painter = Painter {
            canvas: Canvas::new(gpu, resources.views.clone(), base, layer),
            gpu,
            resources,
            store: &target.store,
            draws: list.draws(),
            sheets: &mut target.sheets,
            stats: &mut self.stats,
            batch: Default::default(),
            baked_until: if stages.is_empty() { u32::MAX } else { 0 },
            stages,
        };
        painter.bake_for(0)?;
        for &area in areas {
            if is_whole {
                target.store.index.scan(self.sent, area, visible);
            } else {
                painter.canvas.erase(area, background, &painter.resources.images.placeholder);
                target.store.index.search(area, visible);
            }
            painter.paint(visible, 0)?;
        }
        painter.bake_for(u32::MAX)?;
        painter.canvas.submit();
        Ok(())
    }
}

/// Whether the draw is in an opacity group, which an instalment must not cut.
fn is_grouped(draw: &Draw) -> bool {
    std::iter::successors(draw.scope.as_deref(), |scope| scope.parent.as_deref())
        .any(|scope| matches!(scope.effect, Effect::Group { .. }))
}
