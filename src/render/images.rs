//! Images on the device: uploaded when first drawn, and dropped when unused or over budget.

use peniko::WeakBlob;
use rustc_hash::FxHashMap;

use super::texture::{FORMAT, is_linear, texels};
use super::{Gpu, RenderError, RenderStats, Renderer, wgpu};
use crate::Image;

pub(super) struct Images {
    entries: FxHashMap<u64, Entry>,
    /// Grey. It stands for a texture that another renderer registered.
    pub placeholder: wgpu::BindGroup,
    budget: usize,
    frame: u64,
    grown: bool,
    /// Counts the changes to apps' own textures.
    pub version: u64,
}

struct Entry {
    owner: WeakBlob<u8>,
    source: wgpu::BindGroup,
    /// Zero for an app's own texture, which is never evicted.
    bytes: usize,
    linear: bool,
    used: u64,
}

impl Images {
    pub fn new(gpu: &Gpu, budget: usize) -> Self {
        let (placeholder, _) = upload(gpu, [1, 1], &[128; 4]);
        Self {
            entries: FxHashMap::default(),
            placeholder,
            budget,
            frame: 0,
            grown: false,
            version: 0,
        }
    }

    pub fn is_linear(&self, image: &Image) -> bool {
        self.entries.get(&image.pixels().id()).is_some_and(|entry| entry.linear)
    }

    pub fn source(&mut self, gpu: &Gpu, image: &Image, stats: &mut RenderStats) -> wgpu::BindGroup {
        let pixels = image.pixels();
        if !pixels.is_empty() && !self.entries.contains_key(&pixels.id()) {
            let (source, bytes) = upload(gpu, [image.width(), image.height()], pixels.data());
            stats.bytes_uploaded += bytes;
            self.insert(image, source, bytes, false);
        }
        let Some(entry) = self.entries.get_mut(&pixels.id()) else {
            return self.placeholder.clone();
        };
        entry.used = self.frame;
        entry.source.clone()
    }

    fn insert(&mut self, image: &Image, source: wgpu::BindGroup, bytes: usize, linear: bool) {
        let entry =
            Entry { owner: image.pixels().downgrade(), source, bytes, linear, used: self.frame };
        self.entries.insert(image.pixels().id(), entry);
        self.grown = true;
    }

    pub fn end_frame(&mut self) {
        if std::mem::take(&mut self.grown) {
            self.entries.retain(|_, entry| entry.owner.upgrade().is_some());
            let mut by_age: Vec<_> =
                self.entries.iter().map(|(&id, e)| (e.used, e.bytes, id)).collect();
            by_age.sort_unstable();
            let mut total = 0;
            for (used, bytes, id) in by_age.into_iter().rev() {
                total += bytes;
                if total > self.budget && bytes > 0 && used < self.frame {
                    self.entries.remove(&id);
                }
            }
        }
        self.frame += 1;
    }
}

/// Premultiplies, and makes every smaller level. Levels too large for the device are left out.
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
