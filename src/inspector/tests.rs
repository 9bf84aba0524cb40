use std::time::Duration;

use crate::harness::Harness;
use crate::prelude::*;
use crate::{Input, PointerButton};

const F12: Key = Key::Function(12);

/// A card that counts its clicks and is at (10, 10), over so many rows.
fn app(rows: usize) -> (Harness, Signal<u32>) {
    let mut made = None;
    let app = Harness::new(|ui| {
        let clicks = *made.insert(ui.signal(0));
        ui.set_stylesheet(Stylesheet::parse(".card { --gap: 4px; padding: var(--gap) }").0);
        let card =
            panel().id("card").class("card").css("flex: none; margin: 10px; border: 2px solid");
        let card = card.size(700, 50).hover(Style::new().background(Color::WHITE));
        column()
            .overflow(Overflow::Auto)
            .child(card.on_click(move |ui| *clicks.write(ui) += 1))
            .children((0..rows).map(|_| panel().height(10).shrink(0.0)))
    });
    (app, made.unwrap())
}

fn watch(app: &mut Harness) -> &super::Watch {
    &app.host_mut().inspector.open.as_ref().unwrap().watch
}

fn shown(app: &mut Harness, id: &str) -> String {
    let ui = watch(app).host.ui();
    ui.widget(ui.find(id).unwrap().typed::<Label>()).unwrap().text().to_owned()
}

fn title(app: &mut Harness) -> String {
    let watch = watch(app);
    watch.model.title.get(watch.host.ui())
}

#[test]
fn it_describes_the_hovered_widget_and_leaves_the_app_as_it_was() {
    let (mut app, _) = app(3);
    app.move_to((20.0, 20.0));
    let (census, draws) = (app.ui().census(), app.display_list().draws().to_vec());
    app.press(F12);
    assert!(app.display_list().draws().len() > draws.len());
    assert_eq!(app.display_list().draws()[..draws.len()], draws);
    assert_eq!(app.ui().census(), census);
    assert_eq!(title(&mut app), "panel#card.card");
    let css = shown(&mut app, "css");
    assert!(css.contains("padding: 4px;") && css.contains("background: #ffffff;"), "{css}");
    let watch = watch(&mut app);
    let boxes = watch.model.boxes.get(watch.host.ui());
    assert_eq!(boxes.rects.map(|rect| rect.x0), [0.0, 10.0, 12.0, 16.0]);
    assert_eq!(boxes.sides, [[10.0; 4], [2.0; 4], [4.0; 4]]);
    app.press(F12);
    assert_eq!(app.display_list().draws(), draws);
    assert_eq!(Stylesheet::parse(include_str!("panel.css")).1, []);
}

#[test]
fn it_counts_and_flashes_only_the_apps_frames_and_then_rests() {
    let (mut app, _) = app(3);
    app.press(F12);
    app.move_to((20.0, 20.0));
    let window = app.ui().main_window();
    for quads in [7, 99] {
        app.host_mut().report_render(window, &[("Quads", quads)]);
        app.wait(Duration::from_millis(16));
    }
    let open = watch(&mut app);
    let flashes = open.model.flashes.get(open.host.ui());
    assert_eq!(Vec::from_iter(flashes.iter().map(|flash| flash.0.size())), [(700.0, 50.0).into()]);
    app.wait(Duration::from_secs(1));
    assert!(!app.needs_frame());
    assert_eq!(["Styled", "Painted", "Quads"].map(|id| shown(&mut app, id)), ["1", "1", "7"]);
}

#[test]
fn only_input_outside_its_panel_reaches_the_app() {
    let (mut app, clicks) = app(3);
    app.press(F12);
    app.click_at((20.0, 20.0));
    app.click_at((600.0, 55.0));
    app.press(Key::Space);
    assert_eq!(clicks.get(app.ui()), 1);
    assert_eq!(app.focused(), app.ui().find("card"));
    assert_eq!(title(&mut app), "window");

    app.move_to((20.0, 20.0));
    app.input(Input::Modifiers(Modifiers::CONTROL | Modifiers::SHIFT));
    app.press_and_release(PointerButton::Primary);
    app.move_to((20.0, 400.0));
    assert_eq!((title(&mut app).as_str(), clicks.get(app.ui())), ("panel#card.card", 1));
    app.edit(|ui| ui.remove(ui.find("card").unwrap()));
    assert_eq!(title(&mut app), "window");
    let watch = watch(&mut app);
    assert_eq!(watch.model.rows.read(watch.host.ui()).len(), 5);
}

#[test]
fn a_huge_tree_takes_few_widgets_and_the_hovered_row_is_in_view() {
    let (mut app, _) = app(100_000);
    app.press(F12);
    app.move_to((20.0, 300.0));
    app.wheel((0.0, 500_000.0));
    let watch = watch(&mut app);
    let (ui, model) = (watch.host.ui(), watch.model);
    assert_eq!(model.rows.read(ui).len(), 100_003);
    assert_eq!(model.selection.read(ui).first(), Some(50_026));
    assert!(ui.census().widgets < 200);
    let mut all = cloisonne_core::driver::shown_widgets(ui, ui.main_window());
    let selected = all.find(|&id| ui.has_state(id, State::Selected));
    assert!((30.0..400.0).contains(&ui.bounds(selected.unwrap()).unwrap().y0));
}
