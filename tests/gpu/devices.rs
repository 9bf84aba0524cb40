//! What a device is asked for, an adapter without compute shaders, and apps' own textures.

use cloisonne::kurbo::Circle;
use cloisonne::prelude::*;
use cloisonne::render::{Composite, Fills, Gpu, RenderError, Renderer, wgpu};

use crate::screen::*;

#[test]
fn a_frame_with_no_bake_pays_for_neither_vello_nor_unused_pipelines() {
    let card = || {
        styled("margin: 9px; background: gold; border: 1px solid; border-radius: 6px")
            .child(label("Hi"))
    };
    let gpu = own_gpu();
    let mut screen = Screen::new(Fills::Auto, [120, 80], card()).on(&gpu);
    assert_eq!(gpu.pipelines_compiled(), 0);
    assert_eq!(screen.draw().vello_calls, 0);
    assert_eq!(gpu.pipelines_compiled(), 1);

    assert!(mebibytes(&gpu).is_none_or(|plain| plain < 8), "{:?} MiB", mebibytes(&gpu));
}

/// A device with no more than WebGL 2 has: no compute shaders and no storage buffers.
#[cfg(target_os = "linux")]
fn opengl() -> Gpu {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::GL,
        flags: wgpu::InstanceFlags::empty(),
        ..descriptor
    });
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
        .expect("this needs OpenGL: install libegl1, libegl-mesa0 and libgl1-mesa-dri");
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    let gpu = Gpu::from_wgpu(instance, adapter, device, queue);
    if let Err(error) = Renderer::new(&gpu, Fills::Auto) {
        panic!(
            "{error}\nTo test Mesa's OpenGL, set __EGL_VENDOR_LIBRARY_FILENAMES to its 50_mesa.json"
        );
    }
    gpu
}

#[cfg(target_os = "linux")]
#[test]
fn opengl_draws_everything_without_compute_shaders() {
    let gpu = opengl();
    assert!(matches!(Renderer::new(&gpu, Fills::Vello), Err(RenderError::NoCompute { .. })));
    let looks = [
        "background: linear-gradient(red, blue); border-radius: 9px",
        "background: repeating-conic-gradient(red 0 10%, gold 0 20%); border: 3px dashed",
        "background: gold; box-shadow: 0 3px 6px black, inset 0 0 4px red; opacity: 0.7",
        "backdrop-filter: blur(2px); margin-left: -20px; overflow: hidden; border-radius: 50%",
    ];
    let shader = Shader::new(
        "fn paint(uv: vec2f, size: vec2f, time: f32) -> vec4f { return vec4f(uv, 0, 1); }",
    );
    let image = Image::from_rgba(2, 2, [RED, LIME, BLUE, BLACK].concat());
    let paints = [Paint::from(shader.unwrap()), image.unwrap().into()]
        .map(|paint| Style::new().background(paint));
    let cell = |look: Style| row().size(40, 40).styled(&look).child(label("Ag").id("words"));
    let view =
        (row().padding(8).gap(4).children(looks.map(css).into_iter().chain(paints).map(cell)))
            .child(sketch(|cx| cx.fill(&Circle::new((15.0, 15.0), 14.0), Color::BLACK)));
    let mut screen = Screen::new(Fills::Auto, [300, 60], view).on(&gpu);
    assert_eq!(screen.draw().cpu_bakes, 1);
    screen.reword("words", "Qj");
    let picture = screen.picture();
    // The other device may bake the circle with vello's compute pipeline.
    let reference = screen.afresh(Fills::Fragment);
    pixels(&reference).for_each(|(at, pixel)| {
        assert_pixel(&picture, at, pixel, if at[0] < 250 { 3 } else { 64 })
    });
}

fn texture(format: wgpu::TextureFormat, texel: [u8; 4]) -> wgpu::Texture {
    use wgpu::TextureUsages as Usages;
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 2, height: 2, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::TEXTURE_BINDING | Usages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    let order = wgpu::util::TextureDataOrder::default();
    wgpu::util::DeviceExt::create_texture_with_data(
        GPU.device(),
        GPU.queue(),
        &descriptor,
        order,
        &texel.repeat(4),
    )
}

/// One screen is presented to a texture, which a second shows in a round panel.
#[test]
fn a_picture_passes_unchanged_through_plain_and_srgb_textures() {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    let mut source =
        Screen::new(Fills::Auto, [2, 2], panel().child(styled("width: 1px; background: #204080")));
    let page = source.host.ui().root(source.window).unwrap();
    source.ui().merge_style(page, &css("background: transparent"));
    source.draw();
    for format in [Rgba8Unorm, Bgra8Unorm, Rgba8UnormSrgb, Bgra8UnormSrgb] {
        for (how, behind) in [(Composite::Replace, WHITE), (Composite::Over, LIME)] {
            let texture = texture(format, LIME);
            let mut screen = Screen::new(Fills::Auto, [40, 40], panel().id("frame").radius(12));
            let (image, frame) =
                (screen.renderer.register_texture(&texture).unwrap(), screen.id("frame"));
            screen.ui().merge_style(frame, &Style::new().background(image));
            assert_pixel(&screen.picture(), [3, 20], LIME, 0);

            source
                .renderer
                .present(&source.target, &texture.create_view(&Default::default()), format, how)
                .unwrap();
            screen.renderer.textures_changed();
            let picture = screen.picture();
            assert_pixel(&picture, [3, 20], [0x20, 0x40, 0x80, 255], 1);
            assert_pixel(&picture, [36, 20], behind, 0);
            assert_pixel(&picture, [0, 0], WHITE, 0);
        }
    }
}
