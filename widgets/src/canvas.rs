use std::rc::Rc;

use cloisonne_core::{AccessCx, Cx, EventType, PaintCx, Role, Ui, View, Widget};

type Painter = Box<dyn Fn(&mut PaintCx<'_>)>;

/// The widget of [`canvas`] and [`canvas_of`].
pub struct Canvas(Painter);

/// A box to paint shapes in. Its size comes from its style alone. `paint` runs again only when the
/// size or the style changes.
pub fn canvas(paint: impl Fn(&mut PaintCx<'_>) + 'static) -> View<Canvas> {
    View::new(Canvas(Box::new(paint)))
}

/// A [`canvas`] that paints what `read` gives, and again when a signal that it read changes.
#[track_caller]
pub fn canvas_of<T: 'static>(
    read: impl Fn(&Ui) -> T + 'static,
    paint: impl Fn(&mut PaintCx<'_>, &T) + 'static,
) -> View<Canvas> {
    let paint = Rc::new(paint);
    let repaint = move |canvas: &mut Canvas, cx: &mut Cx<'_>, data: T| {
        let paint = paint.clone();
        canvas.0 = Box::new(move |cx| paint(cx, &data));
        cx.request_paint();
    };
    canvas(|_| {}).bind(repaint, read)
}

impl Widget for Canvas {
    fn name(&self) -> &'static str {
        "canvas"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        (self.0)(cx);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Canvas);
    }
}
