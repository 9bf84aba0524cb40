//! Walks draws in paint order, and records draw calls for their quads.

use std::collections::VecDeque;

use super::atlas::Stage;
use super::batch::Batch;
use super::encode::Binding;
use super::layer_cache::LayerCache;
use super::pass_recorder::{PassRecorder, Tools};
use super::renderer::Resources;
use super::store::Store;
use super::{Gpu, RenderError, RenderStats, wgpu};
use crate::display::{DisplayList, Scroller};

/// A software adapter is sent about this many quads at a time. It allocates some hundreds of bytes
/// for each quad of a submission, and far more than this would be paged in anew for every frame.
const SOFTWARE_QUADS: usize = 16_384;

/// The two tables and the two atlases, with their bind group.
pub(super) type Sheets = Option<([wgpu::TextureView; 4], wgpu::BindGroup)>;

pub(super) struct Painter<'a> {
    pub gpu: &'a Gpu,
    pub resources: &'a mut Resources,
    pub store: &'a Store,
    pub list: &'a DisplayList,
    /// The list's scroller, except while its content is being painted.
    pub scroller: Option<&'a Scroller>,
    pub layers: &'a mut LayerCache,
    pub sheets: &'a mut Sheets,
    pub stats: &'a mut RenderStats,
    pub recorder: PassRecorder<'a>,
    pub batch: Batch<'a>,
    /// The atlas stages that are not yet baked. `baked_until` is the first quad that needs one.
    pub stages: VecDeque<Stage>,
    pub baked_until: u32,
}

impl<'a> Painter<'a> {
    /// Paints `visible`, all of which are in the same groups down to `depth`.
    pub fn paint(&mut self, mut visible: &[u32], depth: u16) -> Result<(), RenderError> {
        if let Some((before, content, after)) = self.split_at_scroller(visible, depth) {
            self.paint(before, depth)?;
            self.paint_scroller(content, depth)?;
            visible = after;
        }
        while let [first, ..] = *self.skim(&mut visible, depth) {
            if self.store.spans[first as usize].groups > depth {
                self.paint_leading_groups(&mut visible, depth)?;
            } else {
                self.draw(first)?;
                visible = &visible[1..];
            }
        }
        self.flush();
        Ok(())
    }

    /// The fast path: adds leading draws to the current batch while they fit, and returns the rest.
    fn skim<'b>(&mut self, visible: &mut &'b [u32], depth: u16) -> &'b [u32] {
        let (store, software) = (self.store, self.resources.software);
        let (mut batch, mut fills) = (std::mem::take(&mut self.batch), [0; 2]);
        while let [draw, rest @ ..] = *visible
            && let span = &store.spans[*draw as usize]
            && span.groups == depth
            && !span.has_bindings
            && span.quads.end <= self.baked_until
            && batch.extend_by_span(span, software)
        {
            fills[0] += usize::from(span.vello_fills);
            fills[1] += usize::from(span.fragment_fills);
            *visible = rest;
        }
        self.batch = batch;
        self.stats.vello_fills += fills[0];
        self.stats.fragment_fills += fills[1];
        visible
    }

    /// Bakes the atlas stages up to and including the one that `quad` samples.
    pub fn bake_for(&mut self, quad: u32) -> Result<(), RenderError> {
        while quad >= self.baked_until
            && let Some(stage) = self.stages.pop_front()
        {
            if self.baked_until > 0 {
                self.flush();
                self.recorder.submit();
            }
            self.baked_until = stage.end;
            self.resources.baker.run(self.gpu, stage, self.stats)?;
        }
        let [glyphs, bakes] = self.resources.baker.textures.clone();
        let stream = &self.store.stream;
        if let Some(records) = stream.record_table.texture.clone()
            && let Some(paints) = stream.paint_table.texture.clone()
            && let views = [records, glyphs, bakes, paints]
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

    #[inline]
    fn draw(&mut self, draw: u32) -> Result<(), RenderError> {
        let (store, software) = (self.store, self.resources.software);
        let span = store.spans[draw as usize];
        self.stats.vello_fills += usize::from(span.vello_fills);
        self.stats.fragment_fills += usize::from(span.fragment_fills);
        let mut bindings = store.bindings_of(draw);
        for index in span.quads.indices() {
            if index >= self.baked_until {
                self.bake_for(index)?;
            }
            let quad = &store.stream.quads[index as usize];
            let own = bindings.first().is_some_and(|(owner, _)| span.quads.start + owner == index);
            let binding =
                if own { bindings.split_off_first().map(|(_, binding)| binding) } else { None };
            if let Some(Binding::Backdrop) = binding {
                self.flush();
                self.paint_backdrop(draw, index);
            } else if !self.batch.extend(index, quad, binding, software) {
                self.flush();
                self.batch = Batch::new(index, quad, binding);
            }
        }
        Ok(())
    }

    pub fn flush(&mut self) {
        let batch = std::mem::take(&mut self.batch);
        if !batch.quads.is_empty() {
            self.submit_batch(batch, None);
        }
    }

    pub fn submit_batch(&mut self, batch: Batch<'_>, mut source: Option<wgpu::BindGroup>) {
        let (Some(buffer), Some((_, sheets))) = (&self.store.stream.buffer, &self.sheets) else {
            return;
        };
        let images = &self.resources.images;
        let mut program = None;
        match batch.binding {
            Some(Binding::Image(image)) => source = images.source(image),
            Some(Binding::Shader { program: own, image, .. }) => {
                program = Some(&**own);
                source = image.as_ref().and_then(|image| images.source(image));
            }
            _ => {}
        }
        let pipeline =
            self.gpu.pipelines().quads(self.gpu, batch.pipeline(self.resources.software), program);
        let source = source.unwrap_or_else(|| images.placeholder.clone());
        self.stats.quads += batch.quads.len();
        let most = if self.resources.software { SOFTWARE_QUADS } else { usize::MAX };
        let tools = Tools { pipeline, source };
        for start in batch.quads.clone().step_by(most) {
            let end = start + most.min((batch.quads.end - start) as usize) as u32;
            if self.recorder.unsent_quads >= most {
                self.recorder.submit();
            }
            self.stats.draw_calls += 1;
            self.recorder.quads(tools.clone(), buffer, sheets, start..end);
        }
    }
}
