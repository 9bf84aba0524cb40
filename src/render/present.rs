//! Copies a target to a window or to a texture of the app's.

use super::texture::{begin_pass, extent, size_of_view, texels};
use super::{Gpu, RenderError, Renderer, Target, wgpu};

/// What becomes of the pixels that a destination already has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Composite {
    /// They are replaced, with premultiplied alpha.
    #[default]
    Replace,
    /// They show through. An sRGB or floating-point destination blends in linear light.
    Over,
}

impl Renderer {
    /// Copies `target`, pixel for pixel, to the top left of `view`, whose format is `format`.
    ///
    /// The view's texture needs the `RENDER_ATTACHMENT` usage. Replacing is quicker if it is BGRA
    /// and has `COPY_DST` too. The work is submitted at once, so submit what lies under it first.
    pub fn present(
        &self,
        target: &Target,
        view: &wgpu::TextureView,
        format: wgpu::TextureFormat,
        how: Composite,
    ) -> Result<(), RenderError> {
        let gpu = self.gpu();
        gpu.guard(|| {
            let Some(surface) = target.surface() else { return Ok(()) };
            let room = size_of_view(view);
            let size = [0, 1].map(|axis| room[axis].min(target.size()[axis]));
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            if how == Composite::Replace && size == room && takes_copy(gpu, view.texture()) {
                let (from, to) = (texels(&surface.view, [0; 2]), texels(view, [0; 2]));
                encoder.copy_texture_to_texture(from, to, extent(size));
            } else {
                let clear = (how == Composite::Replace).then_some(wgpu::Color::TRANSPARENT);
                let mut pass = begin_pass(&mut encoder, view, clear.filter(|_| size != room));
                pass.set_pipeline(&gpu.pipelines().present(format, how));
                pass.set_bind_group(0, &surface.source, &[]);
                pass.set_scissor_rect(0, 0, size[0], size[1]);
                pass.draw(0..3, 0..1);
            }
            gpu.queue().submit([encoder.finish()]);
            Ok(())
        })
    }
}

/// Whether a plain copy can present to `texture`: it is a copy destination in the surfaces' format,
/// with one mip level and one layer.
fn takes_copy(gpu: &Gpu, texture: &wgpu::Texture) -> bool {
    texture.usage().contains(wgpu::TextureUsages::COPY_DST)
        && texture.format().remove_srgb_suffix() == gpu.pipelines().format
        && [texture.mip_level_count(), texture.depth_or_array_layers()] == [1; 2]
}
