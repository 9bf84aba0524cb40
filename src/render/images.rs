//! Images on the device: uploaded when first drawn, and kept while shown or within the budget.

use peniko::color::{PremulColor, PremulRgba8, Srgb};
use peniko::{Color, WeakBlob};
use rustc_hash::FxHashMap;

use super::bake::Rasterizer;
use super::lease::{Clock, Lease, Usage};
use super::texture::{FORMAT, is_linear, texels};
use super::{Gpu, RenderError, RenderStats, Renderer, wgpu};
use crate::Image;
use crate::display::{Bounds, PlacedArtwork};

/// The number of entries checked in each frame for images that the app has dropped.
const CHECKS: usize = 64;

/// The longest side at which an artwork is rasterised, and the pixel budget of the cached results.
const MAX_DRAWN_SIDE: f32 = 4096.0;
const MAX_DRAWN_PIXELS: u32 = 1 << 24;

pub(super) struct Images {
    /// Rasterised artworks, keyed by image id and size.
    drawn: FxHashMap<(u64, [u32; 2]), Image>,
    drawn_pixels: u32,
    entries: FxHashMap<u64, Entry>,
    /// A grey texture, bound in place of one that was registered with another renderer.
    pub placeholder: wgpu::BindGroup,
    budget: usize,
    clock: Clock,
    /// The total bytes of all entries.
    bytes: usize,
    /// The clock at the last scan for idle images, or `None` if an image has been added since.
    trimmed: Option<u64>,
    /// The entries that the current sweep for dropped images has yet to check.
    unchecked: Vec<u64>,
    /// Counts the changes to apps' own textures.
    pub version: u64,
}

struct Entry {
    owner: WeakBlob<u8>,
    source: wgpu::BindGroup,
    /// Zero for an app's own texture, which is never evicted.
    bytes: usize,
    linear: bool,
    usage: Usage,
}

impl Images {
    pub fn new(gpu: &Gpu, budget: usize) -> Self {
        let (placeholder, _) = upload(gpu, [1, 1], &[128; 4]);
        let (entries, clock, unchecked, drawn, drawn_pixels) = Default::default();
        Self {
            drawn,
            drawn_pixels,
            entries,
            placeholder,
            budget,
            clock,
            bytes: 0,
            trimmed: None,
            unchecked,
            version: 0,
        }
    }

    pub fn is_linear(&self, image: &Image) -> bool {
        self.entries.get(&image.pixels().id()).is_some_and(|entry| entry.linear)
    }

    /// Returns `image`, or if it is vector artwork, a rasterisation for `size`.
    pub fn in_pixels(
        &mut self,
        image: &Image,
        size: [f32; 2],
        rasterizer: &mut Rasterizer,
    ) -> Image {
        let Some(artwork) = image.artwork() else { return image.clone() };
        let sides = size.map(|side| side.round().clamp(1.0, MAX_DRAWN_SIDE));
        let size @ [width, height] = sides.map(|side| side as u32);
        if let Some(known) = self.drawn.get(&(image.pixels().id(), size)) {
            return known.clone();
        }
        let area = Bounds::sized(sides[0], sides[1]);
        let placed = PlacedArtwork {
            artwork: artwork.clone(),
            area,
            shape: area.into(),
            color: Color::BLACK,
        };
        let mut rgba = rasterizer.artwork(size, &placed, kurbo::Affine::IDENTITY);
        for texel in rgba.as_chunks_mut().0 {
            let color = PremulColor::<Srgb>::from(PremulRgba8::from_u8_array(*texel));
            *texel = color.un_premultiply().to_rgba8().to_u8_array();
        }
        let Ok(drawn) = Image::from_rgba(width, height, rgba) else { return image.clone() };
        if self.drawn_pixels > MAX_DRAWN_PIXELS {
            (self.drawn, self.drawn_pixels) = Default::default();
        }
        self.drawn_pixels += (width * height).max(1024);
        self.drawn.insert((image.pixels().id(), size), drawn.clone());
        drawn
    }

    /// Uploads `image` if the device lacks it, and keeps it there while the lease lasts.
    pub fn lease(&mut self, gpu: &Gpu, image: &Image, stats: &mut RenderStats) -> Option<Lease> {
        let pixels = image.pixels();
        if !pixels.is_empty() && !self.entries.contains_key(&pixels.id()) {
            let (source, bytes) = upload(gpu, [image.width(), image.height()], pixels.data());
            stats.bytes_uploaded += bytes;
            self.insert(image, source, bytes, false);
        }
        self.entries.get(&pixels.id()).map(|entry| entry.usage.lease())
    }

    pub fn source(&self, image: &Image) -> Option<wgpu::BindGroup> {
        self.entries.get(&image.pixels().id()).map(|entry| entry.source.clone())
    }

    fn insert(&mut self, image: &Image, source: wgpu::BindGroup, bytes: usize, linear: bool) {
        let (owner, usage) = (image.pixels().downgrade(), Usage::new(&self.clock));
        self.entries.insert(image.pixels().id(), Entry { owner, source, bytes, linear, usage });
        (self.bytes, self.trimmed) = (self.bytes + bytes, None);
    }

    fn remove(&mut self, id: u64) {
        self.bytes -= self.entries.remove(&id).map_or(0, |entry| entry.bytes);
    }

    /// Drops images that the app has dropped, and then idle ones until the rest fit the budget.
    pub fn trim(&mut self) {
        if self.unchecked.is_empty() {
            self.unchecked.extend(self.entries.keys());
        }
        for id in self.unchecked.split_off(self.unchecked.len().saturating_sub(CHECKS)) {
            if self.entries.get(&id).is_some_and(|entry| entry.owner.upgrade().is_none()) {
                self.remove(id);
            }
        }
        let now = self.clock.now();
        if self.bytes <= self.budget || self.trimmed.replace(now) == Some(now) {
            return;
        }
        let uploaded = self.entries.iter().filter(|(_, entry)| entry.bytes > 0);
        let idle = uploaded.filter_map(|(&id, entry)| {
            Some((entry.owner.upgrade().is_some(), entry.usage.idle_since()?, id))
        });
        let mut idle: Vec<_> = idle.collect();
        idle.sort_unstable();
        for (is_alive, _, id) in idle {
            if self.bytes > self.budget || !is_alive {
                self.remove(id);
            }
        }
    }
}

/// Premultiplies and uploads an image with its mip chain, less levels too large for the device.
fn upload(gpu: &Gpu, mut size: [u32; 2], straight: &[u8]) -> (wgpu::BindGroup, usize) {
    let premultiply = |&[r, g, b, a]: &[u8; 4]| {
        let scale = |channel: u8| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8;
        [scale(r), scale(g), scale(b), a]
    };
    let mut level: Vec<_> = straight.as_chunks().0.iter().map(premultiply).collect();
    while size[0].max(size[1]) > gpu.max_side() {
        (size, level) = halve(size, &level);
    }
    let levels = size[0].max(size[1]).ilog2() + 1;
    let view = gpu.texture(size, FORMAT, levels, wgpu::TextureUsages::COPY_DST);
    let mut bytes = 0;
    for mip_level in 0..levels {
        let to = wgpu::TexelCopyTextureInfo { mip_level, ..texels(&view, [0; 2]) };
        bytes += gpu.write(to, size, level.as_flattened());
        (size, level) = halve(size, &level);
    }
    (gpu.bind_source(&view), bytes)
}

/// Each new texel is the mean of those that it covers: two or three along each axis.
fn halve(size: [u32; 2], texels: &[[u8; 4]]) -> ([u32; 2], Vec<[u8; 4]>) {
    let half = size.map(|side| (side / 2).max(1));
    let covered = |axis: usize, index: u32| {
        let (from, to) =
            (index * size[axis] / half[axis], ((index + 1) * size[axis]).div_ceil(half[axis]));
        from as usize..to as usize
    };
    let columns: Vec<_> = (0..half[0]).map(|x| covered(0, x)).collect();
    let mut halved = Vec::with_capacity(columns.len() * half[1] as usize);
    for rows in (0..half[1]).map(|y| covered(1, y)) {
        for columns in &columns {
            let mut sum = [0; 4];
            for row in rows.clone() {
                for &[r, g, b, a] in &texels[row * size[0] as usize..][columns.clone()] {
                    sum = [
                        sum[0] + r as u32,
                        sum[1] + g as u32,
                        sum[2] + b as u32,
                        sum[3] + a as u32,
                    ];
                }
            }
            let count = (rows.len() * columns.len()) as u32;
            halved.push(sum.map(|sum| ((sum + count / 2) / count) as u8));
        }
    }
    (half, halved)
}

impl Renderer {
    /// An image that shows the app's own texture, for as long as a clone of the image lives.
    ///
    /// The texture is two-dimensional and filterable, has the `TEXTURE_BINDING` usage, and holds
    /// premultiplied alpha. Another renderer draws the image grey.
    pub fn register_texture(&mut self, texture: &wgpu::Texture) -> Result<Image, RenderError> {
        let gpu = self.gpu();
        let source =
            gpu.guard(|| Ok(gpu.bind_source(&texture.create_view(&Default::default()))))?;
        let image = Image::external(texture.width(), texture.height());
        self.resources.images.insert(&image, source, 0, is_linear(texture.format()));
        Ok(image)
    }

    /// Says that the app has drawn to its registered textures, so that panels show them anew.
    pub fn textures_changed(&mut self) {
        self.resources.images.version += 1;
    }
}
