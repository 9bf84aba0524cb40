use super::*;

pub const SAMPLES: &[Sample] = samples!("forms.rs": fields, searching, ranges, sections, popovers);

/// Enter submits. An error shows once you have left its field, or tried to submit.
fn fields(ui: &mut Ui) -> View<FormPanel> {
    let (form, name, sent) = (Form::new(ui), ui.signal(String::new()), ui.signal(String::new()));
    let missing = move |ui: &Ui| name.read(ui).is_empty().then(|| "It needs one".into());
    let send = move |ui: &mut Ui| {
        let piece = std::mem::take(name.write(ui));
        sent.set(ui, format!("{piece} is in the kiln"));
        form.discard_drafts(ui);
    };
    let due = date_picker().value(ui.signal(Date::new(2027, 3, 14)));
    let foot = row().gap(12).align_items(Align::Center).child(submit_button("Fire"));
    form_panel(form, send)
        .width(400)
        .child(form_field("Name", text_input().value(name)).validate(missing))
        .child(form_field("Due", due).hint("Type it, or pick it"))
        .child(form_field("Count", integer_input().range(1..=50).value(ui.signal(12))))
        .child(foot.child(text(move |ui| sent.get(ui))))
}

/// A combo box narrows its options as you type. Options can also be disabled.
fn searching(ui: &mut Ui) -> View<Panel> {
    let names = ["Amber", "Celadon", "Cobalt", "Coral", "Ochre", "Turquoise"];
    let options = move |_: &Ui| names.map(|name| (name, name.to_owned())).into();
    let metals = radio_group([(0, "Copper"), (1, "Gold"), (2, "Silver")]);
    column()
        .width(400)
        .gap(12)
        .child(combo_box(ui.signal(None), options).label("Enamel").placeholder("Enamel"))
        .child(metals.label("Wire").disabled_options(|_, &metal| metal == 1))
}

/// A slider may have two thumbs, and may stand upright.
fn ranges(ui: &mut Ui) -> View<Panel> {
    let heat = ui.signal(750.0..=850.0);
    let range = range_slider(600.0..=1000.0).step(10.0).label("Heat").value(heat);
    row()
        .wrap()
        .gap(24)
        .align_items(Align::Center)
        .child(slider(0.0..=1.0).vertical().label("Air").value(ui.signal(0.6)))
        .child(range)
        .child(text(move |ui| format!("{} to {} °C", heat.read(ui).start(), heat.read(ui).end())))
}

/// What a section hides keeps its state.
fn sections(ui: &mut Ui) -> View<Accordion> {
    accordion([
        disclosure("Wire", "Bend it to the drawing.").value(ui.signal(true)),
        disclosure("Enamel", checkbox("Washed")),
        disclosure("Firing", "Three minutes at 800 °C."),
    ])
    .exclusive()
    .width(400)
}

/// A popover is a small form beside its button.
fn popovers(ui: &mut Ui) -> View<Popover> {
    popover(ui.signal(false), "Filter", |_| {
        column().gap(8).child(switch("Fired")).child(switch("Polished"))
    })
}
