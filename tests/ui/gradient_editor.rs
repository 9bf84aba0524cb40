use cloisonne::harness::{Harness, Request};
use cloisonne::kurbo::{Point, Rect, Vec2};
use cloisonne::peniko::color::palette::css::{BLUE, LIME, RED};
use cloisonne::peniko::color::{ColorSpaceTag, HueDirection};
use cloisonne::prelude::*;
use cloisonne::{Input, PointerButton};

struct Editor {
    app: Harness,
    value: Signal<Gradient>,
}

impl Editor {
    fn new(first: Gradient) -> Self {
        let mut value = None;
        let app = Harness::new(|ui| {
            let value = *value.insert(ui.signal(first));
            column().padding(20).child(gradient_editor().width(320).value(value))
        });
        Self { app, value: value.unwrap() }
    }

    fn gradient(&self) -> Gradient {
        self.value.get(self.app.ui())
    }

    /// As "0 #ff0000, 100 #0000ff".
    fn stops(&self) -> String {
        let gradient = self.gradient();
        let stops = gradient.offsets(1.0).into_iter().zip(gradient.stops()).map(|(at, stop)| {
            format!("{:.0} {:x}", at * 100.0, stop.color().to_color().unwrap().to_rgba8())
        });
        stops.collect::<Vec<_>>().join(", ")
    }

    fn knob(&self, label: &str) -> WidgetId {
        self.app.find(Role::Slider, label)
    }

    /// The box that is `levels` above a knob.
    fn around(&self, label: &str, levels: usize) -> Rect {
        let ui = self.app.ui();
        ui.bounds((0..levels).fold(self.knob(label), |id, _| ui.parent(id).unwrap())).unwrap()
    }

    fn on_ramp(&self, offset: f64) -> Point {
        let ramp = self.around(&format!("Stop 1 of {}", self.gradient().stops().len()), 1);
        Point::new(ramp.x0 + ramp.width() * offset, ramp.center().y)
    }
}

fn red_to_blue() -> Editor {
    Editor::new(Gradient::css_linear(90.0, [RED, BLUE]))
}

#[test]
fn a_press_on_the_ramp_adds_a_stop_of_the_colour_there_and_drags_it() {
    let mut editor = red_to_blue();
    editor.app.drag(editor.on_ramp(0.2), editor.on_ramp(0.7));
    assert_eq!(editor.stops(), "0 #ff0000, 70 #cc0033, 100 #0000ff");
    assert_eq!(editor.app.focused(), Some(editor.knob("Stop 2 of 3")));
}

#[test]
fn a_stop_passes_others_and_stays_the_one_that_is_edited() {
    let mut editor = Editor::new(Gradient::css_linear(90.0, [RED, LIME, BLUE]));
    let grip = Vec2::new(6.0, 0.0);
    editor.app.drag(editor.on_ramp(0.0) + grip, editor.on_ramp(0.8) + grip);
    editor.app.request(editor.knob("Hue"), Request::SetNumber(60.0));
    assert_eq!(editor.stops(), "50 #00ff00, 80 #ffff00, 100 #0000ff");
}

#[test]
fn a_stop_dragged_off_the_ramp_goes_unless_the_drag_is_cancelled_or_two_are_left() {
    let mut editor = Editor::new(Gradient::css_linear(90.0, [RED, LIME, BLUE]));
    let (middle, end, off) = (editor.on_ramp(0.5), editor.on_ramp(1.0), Vec2::new(0.0, 90.0));
    editor.app.move_to(middle);
    editor.app.input(Input::PointerDown(PointerButton::Primary));
    editor.app.move_to(middle + off);
    editor.app.input(Input::PointerCancelled);
    assert_eq!(editor.gradient().stops().len(), 3);
    editor.app.drag(middle, middle + off);
    editor.app.drag(end, end + off);
    assert_eq!(editor.stops(), "0 #ff0000, 100 #0000ff");
}

#[test]
fn keys_add_move_and_remove_stops() {
    let mut editor = red_to_blue();
    (0..3).for_each(|_| editor.app.press(Key::Tab));
    [Key::Enter, Key::Right, Key::PageUp].into_iter().for_each(|key| editor.app.press(key));
    assert_eq!(editor.stops(), "0 #ff0000, 61 #800080, 100 #0000ff");
    editor.app.press(Key::Delete);
    assert_eq!(editor.app.focused(), Some(editor.knob("Stop 2 of 2")));
    editor.app.press(Key::Delete);
    assert_eq!(editor.stops(), "0 #ff0000, 100 #0000ff");
}

#[test]
fn a_screen_reader_does_all_of_it() {
    let mut editor = red_to_blue();
    let remove = editor.app.find(Role::Button, "Remove stop");
    assert!(editor.app.describe(remove).disabled);
    editor.app.request(editor.app.find(Role::Button, "Add stop"), Request::Click);
    editor.app.request(editor.knob("Stop 1 of 3"), Request::SetNumber(10.0));
    editor.app.request(editor.knob("Stop 3 of 3"), Request::Focus);
    editor.app.request(remove, Request::Click);
    assert_eq!(editor.stops(), "10 #ff0000, 50 #800080");
    editor.app.request(editor.app.find(Role::RadioButton, "Angle"), Request::Click);
    editor.app.request(editor.knob("Angle"), Request::SetNumber(-30.0));
    editor.app.request(editor.knob("Centre up"), Request::SetNumber(25.0));
    let gradient = editor.gradient();
    assert_eq!(
        (gradient.kind(), gradient.degrees(), gradient.center()),
        (GradientKind::CssConic, Some(330.0), Some((0.5, 0.25)))
    );
}

#[test]
fn the_angle_follows_the_pointer_in_each_kinds_own_direction() {
    for (kind, rightward) in [(GradientKind::CssLinear, 90.0), (GradientKind::Linear, 270.0)] {
        let mut editor = Editor::new(Gradient::new(kind, [RED, BLUE]));
        let middle = editor.around("Angle", 2).center();
        editor.app.drag(editor.around("Angle", 0).center(), middle + Vec2::new(100.0, 0.0));
        assert_eq!(editor.gradient().degrees(), Some(rightward));
        let knob = editor.around("Angle", 0).center() - middle;
        assert!(knob.x > 20.0 && knob.y.abs() < 1.0, "{knob:?}");
    }
}

#[test]
fn the_centre_is_dragged_on_the_preview_and_the_rest_is_kept() {
    let stops = [Stop::at(4, RED), Stop::at(40, ColorValue::CURRENT).with_hint(10)];
    let first = Gradient::css_radial(stops).circle(Extent::ClosestSide).repeating();
    let first = first.in_space(ColorSpaceTag::Oklch, HueDirection::Longer);
    let mut editor = Editor::new(first.clone());
    editor.app.click(editor.knob("Stop 2 of 2"));
    assert_eq!(editor.gradient(), first);
    let preview = editor.around("Centre across", 2);
    editor.app.drag(preview.center(), (preview.x0 + preview.width() / 4.0, preview.y0 - 30.0));
    assert_eq!(editor.gradient(), first.with_center(0.25, 1.0));
}

#[test]
fn it_follows_any_gradient_from_the_app_and_leaves_nothing_behind() {
    let mut editor = red_to_blue();
    let (before, value) = (editor.app.ui().census(), editor.value);
    for count in [0, 1, 40] {
        editor.app.edit(|ui| value.set(ui, Gradient::angle(vec![LIME; count])));
        editor.app.click(editor.app.find(Role::Button, "Add stop"));
        assert_eq!(editor.gradient().stops().len(), count + 1);
    }
    editor.app.edit(|ui| value.set(ui, Gradient::linear(0.0, [RED, BLUE])));
    assert_eq!(editor.app.ui().census(), before);
}

#[test]
fn an_edit_keeps_hints_and_units() {
    let read = |stops: &str| match Style::parse(&format!("background: linear-gradient({stops})"))
        .0
        .background_paints()
        .pop()
    {
        Some(Paint::Gradient(gradient)) => gradient,
        other => panic!("{other:?}"),
    };
    for (first, stop, moves, expected) in [
        ("red, 20%, blue", "Stop 1 of 2", &[10.0][..], "red 10%, 20%, blue 100%"),
        // The hint is pushed along, and comes back.
        ("red, 20%, blue", "Stop 1 of 2", &[60.0], "red 60%, 60%, blue 100%"),
        ("red, 20%, blue", "Stop 1 of 2", &[60.0, 5.0], "red 5%, 20%, blue 100%"),
        ("red, 80%, blue", "Stop 2 of 2", &[50.0], "red 0%, 50%, blue 50%"),
        ("red, blue 120px", "Stop 1 of 2", &[10.0], "red 10%, blue 120px"),
        ("red, blue 120px", "Stop 2 of 2", &[25.0], "red 0%, blue 64px"),
        ("red, lime, blue 2000px", "Stop 1 of 3", &[10.0], "red 10%, lime 1000px, blue 2000px"),
        ("red, lime 4em, blue", "Stop 3 of 3", &[90.0], "red 0%, lime 4em, blue 90%"),
        ("red 40%, blue 0", "Stop 1 of 2", &[25.0], "red 25%, blue 40%"),
    ] {
        let mut editor = Editor::new(read(first));
        moves.iter().for_each(|&to| editor.app.request(editor.knob(stop), Request::SetNumber(to)));
        assert_eq!(editor.gradient().to_string(), read(expected).to_string(), "{first}");
    }
    let mut editor = Editor::new(read("red, 20%, blue 400px"));
    editor.app.click_at(editor.on_ramp(0.5));
    editor
        .app
        .request(editor.app.find(Role::SpinButton, "Stop position"), Request::SetNumber(300.0));
    let stops = editor.gradient().stops().to_vec();
    assert_eq!(
        (stops[1].position(), stops[1].hint(), stops[2].hint()),
        (Some(300.into()), Some(Length::percent(20.0)), None)
    );
}
