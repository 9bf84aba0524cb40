//! A drawing with undo, a context menu and a dialog.

use cloisonne::kurbo::{Circle, Point, Shape, Stroke};
use cloisonne::prelude::*;
use cloisonne::{Event, PaintCx, PointerButton};

#[derive(Default)]
struct Drawing {
    circles: Vec<Circle>,
    /// The circle under the pointer.
    selected: Option<usize>,
    /// The circles after each change that can be undone, oldest first, and those that can be redone.
    done: Vec<Vec<Circle>>,
    undone: Vec<Vec<Circle>>,
}

impl Drawing {
    fn point_at(&mut self, point: Point) {
        let distance = |&index: &usize| self.circles[index].center.distance(point);
        let under = (0..self.circles.len()).filter(|&index| self.circles[index].contains(point));
        self.selected = under.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    }

    fn click(&mut self, point: Point) {
        if self.selected.is_none() {
            self.circles.push(Circle::new(point, 24.0));
            self.point_at(point);
            self.commit();
        }
    }

    fn committed(&self) -> &[Circle] {
        self.done.last().map_or(&[], Vec::as_slice)
    }

    /// Makes one step of all that has changed since the last.
    fn commit(&mut self) {
        if self.circles != self.committed() {
            self.done.push(self.circles.clone());
            self.undone.clear();
        }
    }

    fn undo(&mut self) {
        self.undone.extend(self.done.pop());
        (self.circles, self.selected) = (self.committed().to_vec(), None);
    }

    fn redo(&mut self) {
        self.done.extend(self.undone.pop());
        (self.circles, self.selected) = (self.committed().to_vec(), None);
    }
}

pub fn circles(ui: &mut Ui) -> View<Panel> {
    let (drawing, adjusting) = (ui.signal(Drawing::default()), ui.signal(false));
    // However far the slider has moved, closing the dialog makes one step.
    ui.watch(move |ui| adjusting.get(ui), move |ui, _| drawing.write(ui).commit());

    let picture = move |ui: &Ui| (drawing.read(ui).circles.clone(), drawing.read(ui).selected);
    let paper = canvas_of(picture, |cx, (circles, selected)| paint(cx, circles, *selected))
        .label("Drawing")
        .css("flex: 1; overflow: hidden; color: var(--accent-mark); background: var(--surface)")
        .css("border: 1px solid var(--border); border-radius: 12px")
        .on_event(move |cx, event| {
            if let Event::PointerMove(pointer) | Event::PointerDown(pointer) = event {
                let drawing = drawing.write(cx.ui());
                drawing.point_at(pointer.position);
                if matches!(event, Event::PointerDown(_))
                    && pointer.button == PointerButton::Primary
                {
                    drawing.click(pointer.position);
                }
            }
        })
        .context_menu(move |_| {
            let adjust = menu_item("Adjust diameter…")
                .disabled(move |ui| drawing.read(ui).selected.is_none())
                .on_click(move |ui| adjusting.set(ui, true));
            menu().child(adjust)
        });

    let undo = move |ui: &mut Ui| drawing.write(ui).undo();
    let redo = move |ui: &mut Ui| drawing.write(ui).redo();
    let hint = label("Click to draw. Right-click a circle to resize it.");
    let tools = row()
        .css("gap: 8px; align-items: center")
        .child(button("Undo").on_click(undo).disabled(move |ui| drawing.read(ui).done.is_empty()))
        .child(button("Redo").on_click(redo).disabled(move |ui| drawing.read(ui).undone.is_empty()))
        .child(hint.css("margin-left: auto; color: var(--text-muted)"));
    column().css("flex: 1; gap: 12px").child(tools).child(paper).child(dialog(
        adjusting,
        "Adjust diameter",
        move |ui| adjuster(ui, drawing, adjusting),
    ))
}

fn adjuster(ui: &mut Ui, drawing: Signal<Drawing>, open: Signal<bool>) -> Option<View<Panel>> {
    let index = drawing.read(ui).selected?;
    let diameter = slider(8.0..=320.0)
        .label("Diameter")
        .set(Control::set_value, 2.0 * drawing.read(ui).circles[index].radius)
        .on_change(move |ui, diameter| drawing.write(ui).circles[index].radius = diameter / 2.0);
    let done = button("Done").align_self(Align::End).on_click(move |ui| open.set(ui, false));
    Some(column().gap(16).child(diameter.step(1.0)).child(done))
}

fn paint(cx: &mut PaintCx<'_>, circles: &[Circle], selected: Option<usize>) {
    if let Some(index) = selected {
        cx.fill(&circles[index], cx.color().multiply_alpha(0.3));
    }
    for circle in circles {
        cx.stroke(circle, &Stroke::new(2.0), cx.color());
    }
}
