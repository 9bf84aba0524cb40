//! The state and the views of an app, for each scene of widgets.

use cloisonne::prelude::*;

use super::{color, documents};
use crate::scene::words::word;
use crate::scene::{self, Content, Grid, OFFSETS, Scene, TURN_TIME, line, page, rows};

/// What an app would keep, and change.
pub struct Model {
    pub view: WidgetId,
    frame: Signal<usize>,
    /// For each card, in the scene that changes them.
    words: Vec<Signal<&'static str>>,
    marks: Vec<Signal<bool>>,
    points: Signal<Points>,
    viewport: Signal<Viewport>,
}

impl Model {
    pub fn mount(
        ui: &mut Ui,
        scene: Scene,
        grid: Grid,
        content: &Content,
        icon: &Svg,
        frame: usize,
    ) -> Self {
        let root = ui.root(ui.main_window()).expect("the window is open");
        let cards_in = |wanted| 0..if scene == wanted { grid.n } else { 0 };
        let words = cards_in(Scene::Label).map(|index| ui.signal(word(index))).collect();
        let marks = cards_in(Scene::Mount).map(|_| ui.signal(false)).collect();
        let points = ui.signal(line::first_points(scene, grid.n).collect());
        let viewport = ui.signal(Viewport::Latest(grid.n as f64 - 1.0));
        let mut model =
            Self { view: root, frame: ui.signal(frame), words, marks, points, viewport };
        let view = match scene {
            Scene::Scroll => list(grid.n).any(),
            Scene::Page => cards_of_prose(grid.n, icon).any(),
            Scene::Board => documents::board(&content.cards, model.frame).any(),
            Scene::Table => documents::table(ui, &content.rows, frame).any(),
            Scene::Prose => documents::prose(content.prose.paragraphs(frame)).any(),
            Scene::Live | Scene::Pan => line_chart(points).value(viewport).any(),
            _ => model.cards(scene, grid).any(),
        };
        model.view = ui.insert(root, usize::MAX, view.color(color(scene.ink())));
        model
    }

    fn cards(&self, scene: Scene, grid: Grid) -> View<cloisonne::Panel> {
        let style = Style::new()
            .size(grid.size[0], grid.size[1])
            .shrink(0.0)
            .align_items(Align::Center)
            .justify_content(Justify::Center)
            .radius(grid.radius)
            .border(scene::CARD_BORDER, color(scene::BORDER))
            .background(color(scene::CARD));
        let frame = self.frame;
        let gradient = |index, frame, turned: f32| {
            let stop = |at: usize| (OFFSETS[at], color(Grid::color(index, at, frame)));
            Style::new()
                .background(Gradient::css_linear(Grid::degrees(index) + turned, (0..5).map(stop)))
        };
        let card = |index: usize| {
            let card = panel().styled(&style);
            let card = if scene == Scene::Label {
                let word = self.words[index];
                card.child(text(move |ui| word.get(ui).to_owned()))
            } else {
                card.child(word(index))
            };
            match scene {
                Scene::Mount => {
                    let (is_marked, mark) = (self.marks[index], |_: &mut Ui| {
                        panel().size(2, 2).shrink(0.0).background(color(scene::INK))
                    });
                    card.child_if(move |ui| is_marked.get(ui), mark)
                }
                Scene::Colours => card.bind_style(move |ui| {
                    Style::new().background(color(Grid::color(index, 2, frame.get(ui))))
                }),
                Scene::Gradients => card.bind_style(move |ui| gradient(index, frame.get(ui), 0.0)),
                Scene::Motion => {
                    let turn = Keyframes::new()
                        .at(0.0, gradient(index, 0, 0.0))
                        .at(1.0, gradient(index, 0, 360.0));
                    card.animation(Animation::new(turn, TURN_TIME).easing(Easing::LINEAR).forever())
                }
                _ => card,
            }
        };
        let all = row().wrap().gap(grid.gap).align_content(Justify::Start);
        all.font_size(grid.font_size).children((0..grid.n).map(card))
    }

    pub fn change(&self, ui: &mut Ui, scene: Scene, grid: Grid, frame: usize) {
        match scene {
            Scene::Label => {
                let (index, word) = grid.change(frame);
                self.words[index].set(ui, word);
            }
            Scene::Mount => {
                for (frame, is_marked) in [(frame - 1, false), (frame, true)] {
                    grid.marked(frame).inspect(|&index| self.marks[index].set(ui, is_marked));
                }
            }
            Scene::Scroll => ui.scroll_to(self.view, (0.0, rows::offset(grid.n, frame) as f64)),
            Scene::Colours | Scene::Gradients => self.frame.set(ui, frame),
            Scene::Live => {
                let points = self.points.write(ui);
                points.extend(line::arrivals(grid.n, frame));
                points.remove_before(line::in_view(scene, grid.n, frame).start as f64);
            }
            Scene::Pan => {
                let view = line::in_view(scene, grid.n, frame);
                self.viewport.set(ui, Viewport::Between(view.start as f64, (view.end - 1) as f64));
            }
            _ => {}
        }
    }
}

fn line_chart(points: Signal<Points>) -> View<Chart> {
    let [r, g, b] = line::COLOR;
    chart([Series::line("Signal", move |ui| points.read(ui))])
        .y_axis(ChartAxis::number().range(line::Y_AXIS))
        .font_size(line::FONT_SIZE)
        .css(&format!("flex: 1; height: auto; --chart-1: rgb({r} {g} {b}); --chart-grid: #444"))
}

fn list(n: usize) -> View<VirtualList> {
    let style = Style::new().height(rows::HEIGHT as f32).shrink(0.0).align_items(Align::Center);
    let line = move |_: &mut Ui, at| {
        row().styled(&style).background(color(rows::color(at))).child(rows::text(at))
    };
    virtual_list(move |_| 0..n, line).grow(1.0).font_size(rows::FONT_SIZE)
}

fn cards_of_prose(n: usize, star: &Svg) -> View<ScrollView> {
    let style = Style::new()
        .width(page::WIDTH)
        .padding(page::SPACE)
        .gap(8)
        .radius(8)
        .background(color(scene::CARD))
        .css("box-shadow: 0 4px 12px rgb(0 0 0 / 50%)");
    let card = |at| {
        let head = row().gap(8).child(icon(star.clone()).size(24, 24)).child(page::title(at));
        let open = button("Open").align_self(Align::Start);
        column().styled(&style).child(head).child(page::prose(at)).child(open)
    };
    let all = row().wrap().gap(page::SPACE).padding(page::SPACE).align_items(Align::Start);
    let font = format!("font: {}px/1.3 '{}'", page::FONT_SIZE, page::FAMILY);
    scroll_view(all.children(page::cards(n).map(card))).css(&font)
}
