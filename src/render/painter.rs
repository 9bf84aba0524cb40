//! Walks draws in paint order, and puts their quads, groups and blurs on the canvas.

use std::collections::VecDeque;

use super::atlas::Stage;
use super::batch::Batch;
use super::canvas::{Canvas, Layer, Tools, View};
use super::encode::Binding;
use super::pipelines::Effect;
use super::pixels::Pixels;
use super::renderer::Resources;
use super::store::Store;
use super::texture::Surface;
use super::{Gpu, RenderError, RenderStats, wgpu};
use crate::display::{self, Draw};

/// The records and atlases, and the group that binds them.
pub(super) type Sheets = Option<([wgpu::TextureView; 3], wgpu::BindGroup)>;

/// The most groups in one layer. Each is checked against all the others.
const MAX_SHARING: usize = 128;

/// Draws that are blended as one picture.
struct Group<'a> {
    members: &'a [u32],
    area: Pixels,
    opacity: f32,
}

pub(super) struct Painter<'a> {
    pub gpu: &'a Gpu,
    pub resources: &'a mut Resources,
    pub store: &'a Store,
    pub draws: &'a [Draw],
    pub sheets: &'a mut Sheets,
    pub stats: &'a mut RenderStats,
    pub canvas: Canvas<'a>,
    pub batch: Batch<'a>,
    /// Those that have yet to be baked, and the first quad that needs one of them.
    pub stages: VecDeque<Stage>,
    pub baked_until: u32,
}

impl<'a> Painter<'a> {
    /// Paints `visible`, all of which are in the same groups down to `depth`.
    pub fn paint(&mut self, mut visible: &[u32], depth: u16) -> Result<(), RenderError> {
        while let [first, ..] = *self.skim(&mut visible) {
            if self.group(first, depth).is_some() {
                let groups = self.take_groups(&mut visible, depth);
                self.paint_groups(&groups, depth)?;
            } else {
                self.draw(first)?;
                visible = &visible[1..];
            }
        }
        self.flush();
        Ok(())
    }

    /// Takes the leading draws that simply go on with the batch, as most do, and gives the rest.
    fn skim<'b>(&mut self, visible: &mut &'b [u32]) -> &'b [u32] {
        let (store, software) = (self.store, self.resources.software);
        let (mut batch, mut fills) = (std::mem::take(&mut self.batch), [0; 2]);
        while let [draw, rest @ ..] = *visible
            && let span = &store.spans[*draw as usize]
            && span.groups == 0
            && !span.has_bindings
            && span.end <= self.baked_until
        {
            let (mut grown, mut quads) = (batch.clone(), span.first..span.end);
            if !quads.all(|at| grown.extend(at, &store.stream.quads[at as usize], None, software)) {
                break;
            }
            fills[0] += usize::from(span.vello_fills);
            fills[1] += usize::from(span.fragment_fills);
            (batch, *visible) = (grown, rest);
        }
        self.batch = batch;
        self.stats.vello_fills += fills[0];
        self.stats.fragment_fills += fills[1];
        visible
    }

    /// Bakes every stage up to that of `quad`.
    pub fn bake_for(&mut self, quad: u32) -> Result<(), RenderError> {
        while quad >= self.baked_until
            && let Some(stage) = self.stages.pop_front()
        {
            if self.baked_until > 0 {
                self.flush();
                self.canvas.submit();
            }
            self.baked_until = stage.end;
            self.resources.baker.run(self.gpu, stage, self.stats)?;
        }
        let [glyphs, bakes] = self.resources.baker.textures.clone();
        if let Some(views) =
            self.store.stream.texture.clone().map(|records| [records, glyphs, bakes])
            && self.sheets.as_ref().is_none_or(|(bound, _)| *bound != views)
        {
            let pipelines = self.gpu.pipelines();
            let group = pipelines.bind(
                &pipelines.sheets_layout,
                views.each_ref().map(wgpu::BindingResource::TextureView),
            );
            *self.sheets = Some((views, group));
        }
        Ok(())
    }

    /// The id and opacity of the draw's group that has `depth` others around it.
    #[inline]
    fn group(&self, draw: u32, depth: u16) -> Option<(u64, f32)> {
        let inner = self.store.spans[draw as usize].groups.checked_sub(depth)?.checked_sub(1)?;
        let scopes = std::iter::successors(self.draws[draw as usize].scope.as_deref(), |s| {
            s.parent.as_deref()
        });
        let mut groups = scopes.filter_map(|scope| match scope.effect {
            display::Effect::Group { id, opacity } => Some((id, opacity)),
            display::Effect::Clip { .. } => None,
        });
        groups.nth(inner.into())
    }

    #[inline]
    fn draw(&mut self, draw: u32) -> Result<(), RenderError> {
        let (store, software) = (self.store, self.resources.software);
        let span = store.spans[draw as usize];
        self.stats.vello_fills += usize::from(span.vello_fills);
        self.stats.fragment_fills += usize::from(span.fragment_fills);
        let mut bindings = store.bindings_of(draw);
        for index in span.first..span.end {
            if index >= self.baked_until {
                self.bake_for(index)?;
            }
            let quad = &store.stream.quads[index as usize];
            let own = bindings.first().is_some_and(|(owner, _)| span.first + owner == index);
            let binding =
                if own { bindings.split_off_first().map(|(_, binding)| binding) } else { None };
            if let Some(&Binding::Backdrop { sigma, stride }) = binding {
                self.flush();
                let blurred = self.blur(quad.bounds, sigma, stride);
                self.submit_batch(Batch::new(index, quad, None), Some(blurred.source.clone()));
                self.resources.pool.give_back(blurred);
            } else if !self.batch.extend(index, quad, binding, software) {
                self.flush();
                self.batch = Batch::new(index, quad, binding);
            }
        }
        Ok(())
    }

    fn flush(&mut self) {
        let batch = std::mem::take(&mut self.batch);
        if !batch.quads.is_empty() {
            self.submit_batch(batch, None);
        }
    }

    fn submit_batch(&mut self, batch: Batch<'_>, mut source: Option<wgpu::BindGroup>) {
        let (Some(buffer), Some((_, sheets))) = (&self.store.stream.buffer, &self.sheets) else {
            return;
        };
        let images = &self.resources.images;
        let mut program = None;
        match batch.binding {
            Some(Binding::Image(image)) => source = images.source(image),
            Some(Binding::Shader { program: own, .. }) => program = Some(&**own),
            _ => {}
        }
        let pipeline =
            self.gpu.pipelines().quads(self.gpu, batch.pipeline(self.resources.software), program);
        let source = source.unwrap_or_else(|| images.placeholder.clone());
        self.stats.quads += batch.quads.len();
        self.stats.draw_calls += 1;
        self.canvas.quads(Tools { pipeline, source }, buffer, sheets, batch.quads);
    }

    /// Takes the leading groups that can share a layer: they lie close, and do not overlap.
    fn take_groups<'v>(&self, visible: &mut &'v [u32], depth: u16) -> Vec<Group<'v>> {
        let (mut groups, mut whole, mut used) = (Vec::<Group>::new(), Pixels::NONE, 0);
        while let Some((id, opacity)) = visible.first().and_then(|&draw| self.group(draw, depth)) {
            let inside = |&&draw: &&u32| self.group(draw, depth).is_some_and(|group| group.0 == id);
            let (members, rest) = visible.split_at(visible.iter().take_while(inside).count());
            let bounds = members.iter().map(|&draw| self.store.index.draws[draw as usize]);
            let area = bounds.fold(Pixels::NONE, Pixels::union).intersect(self.canvas.top.area);
            (whole, used) = (whole.union(area), used + area.area());
            if groups.len() == MAX_SHARING
                || whole.area() > 4 * used
                || groups.iter().any(|group| group.area.overlaps(area))
            {
                break;
            }
            groups.push(Group { members, area, opacity });
            *visible = rest;
        }
        groups
    }

    fn paint_groups(&mut self, groups: &[Group<'_>], depth: u16) -> Result<(), RenderError> {
        self.flush();
        let whole = groups.iter().map(|group| group.area).fold(Pixels::NONE, Pixels::union);
        self.push_layer(whole);
        groups.iter().try_for_each(|group| self.paint(group.members, depth + 1))?;
        let layer = self.canvas.pop().surface;
        let [x, y, ..] = self.canvas.top.region(whole);
        let region = [-(x as i32), -(y as i32), 0, 0];
        for &Group { area, opacity, .. } in groups {
            let view = View { region, amount: opacity, ..View::default() };
            self.canvas.effect(Effect::BlendGroup, &layer.source, view, area);
        }
        self.resources.pool.give_back(layer);
        self.stats.layers += 1;
        Ok(())
    }

    /// Blurs `area` of the top surface across and then down, to one texel for `stride` pixels.
    fn blur(&mut self, area: Pixels, sigma: f32, stride: f32) -> Surface {
        let (top, top_region) = (self.canvas.top.surface.clone(), self.canvas.top.region(area));
        let mut pass = |source: &Surface, region: [u32; 4], axis: [i32; 2]| {
            let size = [0, 1]
                .map(|i| region[2 + i].div_ceil(if axis[i] == 1 { stride as u32 } else { 1 }));
            self.push_layer(Pixels::sized(size));
            let view = View {
                region: region.map(|at| at as i32),
                axis,
                stride,
                amount: sigma,
                ..View::default()
            };
            self.canvas.effect(Effect::Blur, &source.source, view, Pixels::sized(size));
            (self.canvas.pop().surface, [0, 0, size[0], size[1]])
        };
        let (across, region) = pass(&top, top_region, [1, 0]);
        let (blurred, _) = pass(&across, region, [0, 1]);
        self.resources.pool.give_back(across);
        self.stats.layers += 1;
        blurred
    }

    fn push_layer(&mut self, area: Pixels) {
        let surface = self.resources.pool.take(self.gpu, area.size());
        self.canvas.push(Layer {
            surface,
            origin: area.origin(),
            area,
            clear: Some(wgpu::Color::TRANSPARENT),
        });
    }
}
