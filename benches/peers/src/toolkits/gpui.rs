//! GPUI in its headless context. Where one card changes, each line of cards is a cached view, so
//! that the other lines are not built, laid out or painted again.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use gpui::prelude::*;
use gpui::{
    BoxShadow, DevicePixels, Div, Entity, HeadlessAppContext, PlatformAtlas,
    PlatformHeadlessRenderer, PlatformTextSystem, Rgba, Size, StyleRefinement, UniformList,
    UniformListScrollHandle, Window, WindowHandle, div, linear_color_stop, linear_gradient, point,
    px, relative, size, svg, uniform_list,
};
use gpui_wgpu::{CosmicTextSystem, WgpuHeadlessRenderer};

use crate::Result;
use crate::measure::Subject;
use crate::scene::words::word;
use crate::scene::{self, Grid, HEIGHT, Rgb, Scene, WIDTHS, page, rows};

pub struct Gpui {
    app: HeadlessAppContext,
    window: WindowHandle<Root>,
    renderer: Rc<RefCell<WgpuHeadlessRenderer>>,
    /// On the same queue. Reading its one pixel back is the only way to wait for the GPU.
    fence: WgpuHeadlessRenderer,
}

/// The window's renderer, of which the window needs the atlas. Only a platform's own frames reach
/// it.
struct Shared(Rc<RefCell<WgpuHeadlessRenderer>>);

impl PlatformHeadlessRenderer for Shared {
    fn render_scene_to_image(
        &mut self,
        scene: &gpui::Scene,
        size: Size<DevicePixels>,
    ) -> gpui::Result<image::RgbaImage> {
        self.0.borrow_mut().render_scene_to_image(scene, size)
    }

    fn render_scene(&mut self, scene: &gpui::Scene, size: Size<DevicePixels>) -> gpui::Result<()> {
        self.0.borrow_mut().render_scene(scene, size)
    }

    fn sprite_atlas(&self) -> Arc<dyn PlatformAtlas> {
        self.0.borrow().sprite_atlas()
    }
}

fn color([r, g, b]: Rgb) -> Rgba {
    gpui::rgb(u32::from_be_bytes([0, r, g, b]))
}

fn pixels(window: usize) -> Size<DevicePixels> {
    size(DevicePixels(WIDTHS[window] as i32), DevicePixels(HEIGHT as i32))
}

fn card(grid: Grid, word: &'static str) -> Div {
    let sized = div().w(px(grid.size[0])).h(px(grid.size[1])).flex_none();
    let centred = sized.flex().items_center().justify_center();
    let edged = centred.rounded(px(grid.radius)).border(px(scene::CARD_BORDER));
    edged.border_color(color(scene::BORDER)).bg(color(scene::CARD)).child(word)
}

struct Line {
    grid: Grid,
    cards: Range<usize>,
    words: Vec<&'static str>,
    marked: Option<usize>,
}

impl Render for Line {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        let mark = || div().size(px(2.0)).flex_none().bg(color(scene::INK));
        let cards = self.cards.clone().zip(&self.words).map(|(index, &word)| {
            card(self.grid, word).children((self.marked == Some(index)).then(mark))
        });
        div().flex().gap(px(self.grid.gap)).children(cards)
    }
}

struct Root {
    scene: Scene,
    grid: Grid,
    /// `None` while the window is empty.
    frame: Option<usize>,
    lines: Vec<Entity<Line>>,
    scroll: UniformListScrollHandle,
}

impl Root {
    fn new(scene: Scene, grid: Grid, cx: &mut Context<Self>) -> Self {
        let columns = grid.columns(WIDTHS[0]);
        let cached = if matches!(scene, Scene::Label | Scene::Mount) { grid.n } else { 0 };
        let line = |first: usize| {
            let cards = first..grid.n.min(first + columns);
            cx.new(|_| Line { grid, words: cards.clone().map(word).collect(), cards, marked: None })
        };
        let lines = (0..cached).step_by(columns).map(line).collect();
        Self { scene, grid, frame: None, lines, scroll: UniformListScrollHandle::new() }
    }

    fn change(&mut self, frame: usize, cx: &mut Context<Self>) {
        let (grid, columns) = (self.grid, self.grid.columns(WIDTHS[0]));
        self.frame = Some(frame);
        match self.scene {
            Scene::Label => {
                let (index, word) = grid.change(frame);
                self.lines[index / columns].update(cx, |line, cx| {
                    line.words[index % columns] = word;
                    cx.notify();
                });
            }
            Scene::Mount => {
                let index = grid.marked(frame).or(grid.marked(frame - 1)).unwrap_or(0);
                self.lines[index / columns].update(cx, |line, cx| {
                    line.marked = grid.marked(frame);
                    cx.notify();
                });
            }
            Scene::Scroll => {
                let offset = point(px(0.0), px(-(rows::offset(grid.n, frame) as f32)));
                self.scroll.0.borrow().base_handle.set_offset(offset);
            }
            _ => {}
        }
        cx.notify();
    }

    fn lines(&self) -> Div {
        let style = StyleRefinement::default().w_full().h(px(self.grid.size[1])).flex_none();
        let lines = self.lines.iter().map(|line| line.clone().cached(style.clone()));
        div().flex().flex_col().gap(px(self.grid.gap)).children(lines)
    }

    fn cards(&self, frame: usize) -> Div {
        let grid = self.grid;
        // Its gradients have two stops and no more.
        let gradient = |index, frame, turned: f32| {
            let stop =
                |at| linear_color_stop(color(Grid::color(index, at, frame)), at as f32 / 4.0);
            linear_gradient(Grid::degrees(index) + turned, stop(2), stop(4))
        };
        let cards = (0..grid.n).map(|index| {
            let card = card(grid, word(index));
            match self.scene {
                Scene::Colours => card.bg(color(Grid::color(index, 2, frame))),
                Scene::Gradients => card.bg(gradient(index, frame, 0.0)),
                Scene::Motion => card.bg(gradient(index, 0, scene::turned(frame))),
                _ => card,
            }
        });
        div().flex().flex_wrap().content_start().gap(px(grid.gap)).children(cards)
    }

    fn list(&self) -> UniformList {
        let line = |at| {
            let line = div().w_full().h(px(rows::HEIGHT as f32)).flex().items_center();
            line.bg(color(rows::color(at))).child(rows::text(at))
        };
        let lines =
            uniform_list("rows", self.grid.n, move |in_view, _, _| in_view.map(line).collect());
        lines.size_full().track_scroll(&self.scroll)
    }

    fn cards_of_prose(&self) -> Div {
        let shadow = BoxShadow::new(px(0.0), px(4.0), gpui::black().opacity(0.5));
        let shadow = BoxShadow { blur_radius: px(12.0), ..shadow };
        let card = |at: usize| {
            let icon =
                svg().data(page::ICON.as_bytes()).size(px(24.0)).text_color(color(page::GOLD));
            let head = div().flex().gap_2().child(icon).child(page::title(at));
            let open = div().id(at).px_3().py_1().rounded_md().bg(color(scene::BORDER));
            let open = open.hover(|style| style.opacity(0.9)).on_click(|_, _, _| {}).child("Open");
            let all = div().w(px(page::WIDTH)).p(px(page::SPACE)).flex().flex_col().gap_2();
            let all = all.rounded(px(8.0)).bg(color(scene::CARD)).shadow(vec![shadow.clone()]);
            all.child(head).child(page::prose(at)).child(div().flex().child(open))
        };
        let all = div().flex().flex_wrap().items_start().gap(px(page::SPACE)).p(px(page::SPACE));
        let all = all.font_family(page::FAMILY);
        all.children(page::cards(self.grid.n).map(card))
    }
}

impl Render for Root {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        let content = self.frame.map(|frame| match self.scene {
            Scene::Label | Scene::Mount => self.lines().into_any_element(),
            Scene::Scroll => self.list().into_any_element(),
            Scene::Page => self.cards_of_prose().into_any_element(),
            _ => self.cards(frame).into_any_element(),
        });
        let all = div().id("all").size_full().overflow_y_scroll();
        let all = all.bg(color(scene::BACKGROUND)).text_color(color(scene::INK));
        let all = all.font_family("Noto Sans").text_size(px(self.scene.font_size(self.grid)));
        all.line_height(relative(1.3)).children(content)
    }
}

impl Gpui {
    pub fn new(scene: Scene, grid: Grid) -> Result<Self> {
        let text = Arc::new(CosmicTextSystem::new_without_system_fonts("Noto Sans"));
        text.add_fonts(vec![ttf_noto_sans::REGULAR.into(), page::font().into()])?;
        let renderer = Rc::new(RefCell::new(WgpuHeadlessRenderer::new()?));
        let shared = renderer.clone();
        let mut app = HeadlessAppContext::with_platform(text, Arc::new(()), move || {
            Ok(Some(Box::new(Shared(shared.clone()))))
        });
        let window = app.open_window(pixels(0).to_pixels(1.0), |_, cx| {
            cx.new(|cx| Root::new(scene, grid, cx))
        })?;
        app.simulate_window_scale_factor_change(window.into(), 1.0);
        Ok(Self { app, window, renderer, fence: WgpuHeadlessRenderer::new()? })
    }
}

impl Subject for Gpui {
    /// This context lays out and paints a changed window as each update ends.
    fn draw(&mut self, frame: usize, width: usize) -> Result<()> {
        self.window.update(&mut self.app, |root, window, cx| {
            if window.viewport_size() != pixels(width).to_pixels(1.0) {
                window.resize(pixels(width).to_pixels(1.0));
                window.bounds_changed(cx);
            }
            root.change(frame, cx);
        })?;
        let renderer = &self.renderer;
        Ok(self.app.update_window(self.window.into(), |_, window, _| {
            renderer.borrow_mut().render_scene(window.rendered_scene(), pixels(width))
        })??)
    }

    fn wait(&mut self) -> Result<()> {
        let pixel = size(DevicePixels(1), DevicePixels(1));
        self.fence.render_scene_to_image(&gpui::Scene::default(), pixel)?;
        Ok(())
    }

    /// Shaped text is kept for one frame more.
    fn forget(&mut self) -> Result<()> {
        for _ in 0..2 {
            self.window.update(&mut self.app, |root, _, cx| {
                root.frame = None;
                cx.notify();
            })?;
        }
        Ok(())
    }

    /// GPUI's own screenshot, which draws the frame's primitives once more.
    fn read(&mut self, _: usize) -> Result<Vec<Rgb>> {
        let image = self.app.capture_screenshot(self.window.into())?;
        Ok(image.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect())
    }
}
