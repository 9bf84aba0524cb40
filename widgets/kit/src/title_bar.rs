//! A title bar of the app's own, for a window with no decorations.

use cloisonne_core::kurbo::{BezPath, Insets, Point, Shape, Stroke};
use cloisonne_core::{Cx, Event, EventType, PaintCx, PointerButton, Ui, View, Widget};
use cloisonne_core::{WidgetId, WindowId, WindowMode, WindowOptions};

use cloisonne_widgets::authoring::part;
use cloisonne_widgets::controls::{Button, Content, button};

/// How far a press moves before it drags the window. A double click must not start a drag.
const SLACK: f64 = 3.0;

/// The widget of [`title_bar`].
#[derive(Debug)]
pub struct TitleBar {
    pressed_at: Option<Point>,
}

/// A bar that drags its window, and ends in buttons that minimise, maximise and close it. A double
/// click maximises too. The content may hold controls, which keep their own presses.
pub fn title_bar(content: impl Into<Content>) -> View<TitleBar> {
    View::new(TitleBar { pressed_at: None })
        .default_stylesheet(include_str!("title_bar.css"))
        .child(part("title").children(content.into().into_view()))
}

fn toggle_maximized(ui: &mut Ui, window: WindowId) {
    ui.change_window(window, |options: WindowOptions| match options.mode {
        WindowMode::Normal if !options.resizable => options,
        WindowMode::Normal => options.mode(WindowMode::Maximized),
        _ => options.mode(WindowMode::Normal),
    });
}

/// Acts on the window that the bar is in at the time.
fn window_button(bar: WidgetId, sign: Sign, label: &str) -> View<Button> {
    let view = button(View::new(sign)).class("ghost").class("window-button").label(label);
    let view = if sign == Sign::Close { view.class("close") } else { view };
    // Like the system's own window buttons, these are not tab stops.
    view.unfocusable().on_click(move |ui| {
        let Some(window) = ui.window_of(bar) else { return };
        match sign {
            Sign::Minimize => ui.change_window(window, |now| now.mode(WindowMode::Minimized)),
            Sign::Maximize | Sign::Restore => toggle_maximized(ui, window),
            Sign::Close => ui.request_close(window),
        }
    })
}

fn add_buttons(ui: &mut Ui, bar: WidgetId) {
    let buttons = part("window-buttons").keyed(
        move |ui| {
            let options = ui.window_of(bar).and_then(|window| ui.window_options(window));
            let middle =
                options.filter(|options| options.resizable).map(|options| match options.mode {
                    WindowMode::Maximized | WindowMode::FullScreen => Sign::Restore,
                    _ => Sign::Maximize,
                });
            let signs = [Some(Sign::Minimize), middle, Some(Sign::Close)];
            signs.into_iter().flatten().map(|sign| (sign, ui.translate(sign.name()))).collect()
        },
        move |_, (sign, label)| window_button(bar, *sign, label),
    );
    ui.append(bar, buttons);
}

impl Widget for TitleBar {
    fn name(&self) -> &'static str {
        "title-bar"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let id = cx.id();
        let Some(window) = cx.ui().window_of(id) else { return };
        match event {
            Event::Mounted => add_buttons(cx.ui(), id),
            Event::PointerDown(pointer)
                if pointer.button == PointerButton::Primary && !cx.is_over_control() =>
            {
                if pointer.clicks == 2 {
                    return toggle_maximized(cx.ui(), window);
                }
                self.pressed_at = Some(pointer.window_position);
                cx.capture_pointer();
            }
            Event::PointerMove(pointer) => {
                let has_left = |from: &mut Point| from.distance(pointer.window_position) > SLACK;
                if self.pressed_at.take_if(has_left).is_some() {
                    cx.ui().drag_window(window);
                }
            }
            Event::PointerUp(_) | Event::PointerCancel => self.pressed_at = None,
            _ => {}
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sign {
    Minimize,
    Maximize,
    Restore,
    Close,
}

impl Sign {
    fn name(self) -> &'static str {
        match self {
            Self::Minimize => "Minimize",
            Self::Maximize => "Maximize",
            Self::Restore => "Restore",
            Self::Close => "Close",
        }
    }
}

impl Widget for Sign {
    fn name(&self) -> &'static str {
        "sign"
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        // Lines of one pixel are sharp half a pixel in.
        let square = cx.content_box().inset(-0.5);
        let (left, top, right, bottom) = (square.x0, square.y0, square.x1, square.y1);
        let mut path = BezPath::new();
        let mut line = |points: &[(f64, f64)]| {
            path.move_to(points[0]);
            points[1..].iter().for_each(|&point| path.line_to(point));
        };
        match self {
            Self::Minimize => line(&[(left, top + 5.0), (right, top + 5.0)]),
            Self::Maximize => path = square.to_path(1.0),
            Self::Restore => {
                line(&[(left + 2.0, top), (right, top), (right, bottom - 2.0)]);
                path.extend((square + Insets::new(0.0, -2.0, -2.0, 0.0)).to_path(1.0));
            }
            Self::Close => {
                line(&[(left, top), (right, bottom)]);
                line(&[(right, top), (left, bottom)]);
            }
        }
        cx.stroke(&path, &Stroke::new(1.0), cx.color());
    }
}
