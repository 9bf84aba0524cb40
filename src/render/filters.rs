//! Runs filters over the picture of a group or a backdrop, and joins the result to a layer.
//!
//! Areas are whole pixels in the coordinates of the picture's layer, and may be negative.

use kurbo::{Affine, Vec2};

use super::pass_recorder::{Layer, PassRecorder, View};
use super::pipelines::Effect;
use super::pixels::Pixels;
use super::texture::{Pool, Surface};
use super::{Gpu, wgpu};
use crate::Shader;
use crate::display::{BlendMode, Bounds, ColorMatrix, Filter, FilterFrame, Join};

/// The most colour matrices that fit in one pass's `View` uniform.
const MATRICES_IN_A_PASS: usize = 5;
/// A narrower blur changes no pixel.
const MIN_SIGMA: f32 = 0.1;

/// Part of a surface, with colour matrices that have yet to be applied.
#[derive(Clone)]
pub(super) struct Patch {
    surface: Surface,
    /// The patch's texels in the surface, as origin and size.
    region: [u32; 4],
    /// The layer pixel at the region's origin.
    corner: [f32; 2],
    /// Pixels per texel. It is above 1 after a downsampled blur.
    stride: f32,
    /// Whether samples outside the region extend its edges, as for a backdrop, or are transparent.
    pub is_endless: bool,
    matrices: Vec<ColorMatrix>,
}

impl Patch {
    /// `pixels` of a layer, which are not empty.
    pub fn of(layer: &Layer, pixels: Pixels) -> Self {
        Self::new(layer.surface.clone(), layer.region(pixels), pixels.origin().map(|at| at as f32))
    }

    fn new(surface: Surface, region: [u32; 4], corner: [f32; 2]) -> Self {
        Self { surface, region, corner, stride: 1.0, is_endless: false, matrices: Vec::new() }
    }

    pub fn moved(self, [x, y]: [f32; 2]) -> Self {
        Self { corner: [self.corner[0] + x, self.corner[1] + y], ..self }
    }

    fn area(&self) -> Bounds {
        let [.., width, height] = self.region.map(|texels| texels as f32 * self.stride);
        Bounds::sized(width, height).translate(self.corner[0], self.corner[1])
    }

    fn view(&self, amount: f32) -> View {
        let mut view = View {
            region: self.region.map(|at| at as i32),
            corner: self.corner,
            stride: self.stride,
            amount,
            is_endless: self.is_endless.into(),
            count: self.matrices.len() as u32,
            ..View::default()
        };
        view.data[..4 * self.matrices.len()].copy_from_slice(self.matrices.as_flattened());
        view
    }
}

/// The input area that `filters` must read to produce `wanted`.
pub(super) fn needed(filters: &[Filter], frame: &FilterFrame, wanted: Bounds) -> Bounds {
    filters.iter().rfold(wanted, |wanted, filter| match filter {
        Filter::Shader(_) => shader_area(frame),
        _ => wanted.inflate(filter.reach()),
    })
}

/// `frame` in the coordinates of a layer with this margin.
pub(super) fn with_margin(frame: FilterFrame, margin: f32) -> FilterFrame {
    FilterFrame { transform: frame.transform.then_translate(Vec2::splat(margin.into())), ..frame }
}

fn shader_area(frame: &FilterFrame) -> Bounds {
    frame.ink.transform(frame.transform).round_out()
}

/// Runs filter passes. Its intermediate surfaces return to the pool when it is dropped.
pub(super) struct Filtering<'a, 'b> {
    gpu: &'a Gpu,
    recorder: &'a mut PassRecorder<'b>,
    pool: &'a mut Pool,
    /// No pass reads or writes outside these bounds.
    limit: Bounds,
    taken: Vec<Surface>,
}

impl Drop for Filtering<'_, '_> {
    fn drop(&mut self) {
        self.taken.drain(..).for_each(|surface| self.pool.give_back(surface));
    }
}

impl<'a, 'b> Filtering<'a, 'b> {
    pub fn new(
        gpu: &'a Gpu,
        recorder: &'a mut PassRecorder<'b>,
        pool: &'a mut Pool,
        limit: Bounds,
    ) -> Self {
        Self { gpu, recorder, pool, limit, taken: Vec::new() }
    }

    /// Applies `filters`. The result is valid only within `wanted`, and is `None` if empty there.
    pub fn run(
        &mut self,
        mut patch: Patch,
        filters: &[Filter],
        frame: &FilterFrame,
        wanted: Bounds,
    ) -> Option<Patch> {
        // The sample grid is anchored to the panel, so a partial redraw matches a full one.
        let anchor = frame.transform.translation().round();
        let anchor = [anchor.x as f32, anchor.y as f32];
        for (index, filter) in filters.iter().enumerate() {
            let mut area = needed(&filters[index + 1..], frame, wanted).intersect(self.limit);
            if !patch.is_endless && !matches!(filter, Filter::Shader(_)) {
                area = area.intersect(patch.area().inflate(filter.reach()).round_out());
            }
            let read = area.inflate(filter.reach()).intersect(self.limit);
            (!area.is_empty()).then_some(())?;
            patch = match *filter {
                Filter::Colors(matrix) => {
                    if patch.matrices.len() == MATRICES_IN_A_PASS {
                        patch = self.settled(patch, area)?;
                    }
                    patch.matrices.push(matrix);
                    patch
                }
                Filter::Blur(sigma) => {
                    let patch = self.settled(patch, read)?;
                    self.blurred(patch, sigma, area, anchor)?
                }
                Filter::Shadow { offset: [x, y], sigma, color } => {
                    let patch = self.settled(patch, read)?;
                    let cast = area.translate(-x, -y).round_out();
                    let mut shadow = self.blurred(patch.clone(), sigma, cast, anchor);
                    let tint = color.components.map(|channel| [0.0, 0.0, 0.0, channel]);
                    shadow.iter_mut().for_each(|shadow| shadow.matrices.push(tint));
                    let shadow = shadow.map(|shadow| shadow.moved([x, y]));
                    let is_endless = patch.is_endless;
                    Patch { is_endless, ..self.stacked(shadow.into_iter().chain([patch]), area) }
                }
                Filter::Shader(ref shader) => {
                    let read = shader_area(frame).intersect(self.limit);
                    let area = Some(area.intersect(read)).filter(|area| !area.is_empty())?;
                    let patch = self.settled(patch, read)?;
                    self.shaded(&patch, shader, frame, area)
                }
            };
        }
        Some(patch)
    }

    /// Composites `patch` onto `area` of the top layer.
    pub fn join(&mut self, mut patch: Patch, opacity: f32, join: Join, area: Pixels) {
        let Join::Over(mode) = join else { return self.recolor(&patch, opacity, join, area) };
        if matches!(mode, BlendMode::Normal | BlendMode::PlusLighter) {
            return self.recolor(&patch, opacity, join, area);
        }
        if !patch.matrices.is_empty() {
            patch = self.stacked([patch], area.into());
        }
        let below = self.stacked([Patch::of(&self.recorder.top, area)], area.into());
        let mut view = View { count: mode as u32, ..patch.view(opacity) };
        view.data[0][..2].copy_from_slice(&below.corner);
        let pipeline = self.gpu.pipelines().effect(Effect::Blend);
        self.recorder.fill(&pipeline, &[&patch.surface.source, &below.surface.source], view, area);
    }

    /// Replaces the area of `layer` with `patch`.
    pub fn write(&mut self, patch: Option<Patch>, layer: Layer, unused: &wgpu::BindGroup) {
        self.recorder.push_erased(layer, unused);
        if let Some(patch) = patch {
            self.recolor(&patch, 1.0, Join::OVER, self.recorder.top.area);
        }
        self.recorder.pop();
    }

    /// A surface of the pool with `area` of `patch` at its top left.
    pub fn into_surface(mut self, patch: Option<Patch>, area: Bounds) -> Surface {
        self.stacked(patch, area);
        self.taken.pop().expect("a surface was just taken")
    }

    fn recolor(&mut self, patch: &Patch, opacity: f32, join: Join, area: Pixels) {
        self.recorder.effect(
            Effect::Recolor(join),
            &patch.surface.source,
            patch.view(opacity),
            area,
        );
    }

    /// Resolves `patch` to full resolution with its colour matrices applied, at least within
    /// `area`.
    fn settled(&mut self, patch: Patch, area: Bounds) -> Option<Patch> {
        if patch.stride == 1.0 && patch.matrices.is_empty() {
            return Some(patch);
        }
        let area = area.intersect(patch.area().inflate(patch.stride).round_out());
        let is_endless = patch.is_endless;
        (!area.is_empty()).then(|| Patch { is_endless, ..self.stacked([patch], area) })
    }

    /// Composites `area` of the patches into a new one, each over the one before.
    fn stacked(&mut self, patches: impl IntoIterator<Item = Patch>, area: Bounds) -> Patch {
        self.draw(area, |this, all| {
            for patch in patches {
                this.recolor(&patch.moved([-area.x0, -area.y0]), 1.0, Join::OVER, all);
            }
        })
    }

    /// A new patch of `area`, which `paint` draws from the origin.
    fn draw(&mut self, area: Bounds, paint: impl FnOnce(&mut Self, Pixels)) -> Patch {
        let size = [area.width(), area.height()].map(|n| (n as u32).clamp(1, self.gpu.max_side()));
        let (surface, all) = (self.pool.take(self.gpu, size), Pixels::sized(size));
        self.recorder.push(Layer::new(surface, all, 0.0));
        paint(self, all);
        let surface = self.recorder.pop().surface;
        self.taken.push(surface.clone());
        Patch::new(surface, [0, 0, size[0], size[1]], [area.x0, area.y0])
    }

    /// Blurs horizontally and then vertically. `patch` must have been through `settled`.
    fn blurred(
        &mut self,
        patch: Patch,
        sigma: f32,
        area: Bounds,
        anchor: [f32; 2],
    ) -> Option<Patch> {
        if sigma <= MIN_SIGMA {
            return Some(patch);
        }
        let (stride, reach, own) =
            (Filter::blur_stride(sigma), Filter::blur_reach(sigma), patch.area());
        // The start and the number of the samples along an axis, with one to spare at each end.
        let samples = |from: f32, to: f32, anchor: f32| {
            let start = from - (from - anchor).rem_euclid(stride) - stride;
            (start, ((to - start) / stride).ceil() + 1.0)
        };
        let (x, columns) = samples(area.x0, area.x1, anchor[0]);
        let (y, rows) = samples(area.y0, area.y1, anchor[1]);
        let [top, bottom] = match patch.is_endless {
            true => [own.y0, own.y1],
            false => [own.y0.max(area.y0 - reach), own.y1.min(area.y1 + reach)],
        };
        (top < bottom).then_some(())?;
        let is_endless = patch.is_endless;
        let mut pass = |source: &Patch, axis: [f32; 2], corner: [f32; 2], size: Bounds| {
            let mut view =
                View { corner, stride, is_endless: is_endless.into(), ..source.view(sigma) };
            view.data[0][..2].copy_from_slice(&axis);
            self.draw(size, |this, all| {
                this.recorder.effect(Effect::Blur, &source.surface.source, view, all);
            })
        };
        let size = Bounds::sized(columns, bottom - top);
        let across = pass(&patch, [1.0, 0.0], [x - own.x0, top - own.y0], size);
        let size = Bounds::sized(across.region[2] as f32, rows);
        let down = pass(&across, [0.0, 1.0], [0.0, y - top], size);
        Some(Patch { corner: [x, y], stride, is_endless, ..down })
    }

    fn shaded(
        &mut self,
        patch: &Patch,
        shader: &Shader,
        frame: &FilterFrame,
        area: Bounds,
    ) -> Patch {
        let (View { time, scale, .. }, rect) = (self.recorder.base, frame.shape.rect);
        let [width, height] = [rect.width(), rect.height()].map(|side| side.max(1.0));
        let from_uv = Affine::new([width, 0.0, 0.0, height, rect.x0, rect.y0].map(f64::from));
        let corner = (-f64::from(area.x0), -f64::from(area.y0));
        let to_pixels = (frame.transform * from_uv).then_translate(corner.into());
        let [[a, b, c, d, x, y], [e, f, g, h, ..]] =
            [to_pixels, to_pixels.inverse()].map(|map| map.as_coeffs().map(|value| value as f32));
        let time = if shader.is_animated() { time } else { 0.0 };
        let mut view = View { time, ..patch.clone().moved([-area.x0, -area.y0]).view(1.0) };
        let radii = frame.shape.radii.map(|[x, y]| x.min(y) / scale);
        let head = [[a, b, c, d], [e, f, g, h], [x, y, width / scale, height / scale], radii];
        let data = head.iter().chain(shader.uniform_values());
        view.data.iter_mut().zip(data).for_each(|(slot, value)| *slot = *value);
        let pipeline = self.gpu.pipelines().filter(self.gpu, shader.program());
        let result = self.draw(area, |this, all| {
            this.recorder.fill(&pipeline, &[&patch.surface.source], view, all);
        });
        Patch { is_endless: patch.is_endless, ..result }
    }
}
