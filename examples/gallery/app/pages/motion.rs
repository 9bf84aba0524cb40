use super::*;

pub const SAMPLES: &[Sample] =
    samples!("motion.rs": keyframes, transitions, easings_and_springs, in_and_out);

/// Point at a tile. Gradients, corners, shadows and transforms move, with no layout, and turn back
/// smoothly if you leave early.
fn transitions(_: &mut Ui) -> View<Panel> {
    let smooth = Transition::new(Animated::All, Duration::from_millis(450));
    let tile = |hover| {
        let enamel = Gradient::css_linear(135.0, [LAGOON, COBALT]);
        panel().size(128, 128).radius(14).background(enamel).transition(smooth.clone()).hover(hover)
    };
    row().wrap().gap(24).children([
        tile(Style::new().background(Gradient::css_linear(0.0, [PLUM, GOLD]))),
        tile(Style::new().radius(64).shadow(Shadow::new(0, 10, 24, COBALT))),
        tile(Style::new().rotate(-12.0).scale(1.15).border(4, GOLD)),
    ])
}

/// A spring keeps its velocity when its goal changes. Press the switch again in mid-flight.
fn easings_and_springs(ui: &mut Ui) -> View<Panel> {
    let away = ui.signal(false);
    let timed = Transition::new(Animated::Transform, Duration::from_millis(700));
    let lane = |(name, transition)| {
        let bead = panel().size(20, 20).radius(10).background(ROSE);
        let bead = bead.transition(transition).bind_style(move |ui| {
            let distance = if away.get(ui) { 180 } else { 0 };
            Style::new().translate(distance, 0)
        });
        row().align_items(Align::Center).child(label(name).width(72)).child(bead)
    };
    let lanes = [
        ("Linear", timed.clone().easing(Easing::LINEAR)),
        ("Ease", timed),
        ("Spring", Transition::spring(Animated::Transform, 160.0, 12.0)),
    ];
    column().width(400).gap(12).children(lanes.map(lane)).child(switch("Across").value(away))
}

/// Loops ask for frames only while they are on screen, and hold still for those who ask their
/// system for less motion.
fn keyframes(_: &mut Ui) -> View<Panel> {
    let looped = |from, to, seconds| {
        let frames = Keyframes::new().at(0.0, from).at(1.0, to);
        Animation::new(frames, Duration::from_secs(seconds)).forever()
    };
    let wheel = Gradient::css_conic(0.0, [GOLD, ROSE, COBALT, GOLD]);
    let wire = |turn| Style::new().border(5, wheel.clone().with_degrees(turn));
    let spin = looped(wire(0.0), wire(360.0), 3).easing(Easing::LINEAR);
    let light = Gradient::radial([LAGOON, INK]);
    let glow = |u| Style::new().background(light.clone().with_center(u, 0.5));
    let sweep = looped(glow(0.1), glow(0.9), 2).alternate();
    row()
        .wrap()
        .gap(24)
        .child(panel().size(128, 128).radius(28).background(INK).animation(spin))
        .child(panel().size(240, 128).radius(28).styled(&glow(0.5)).animation(sweep))
}

/// A starting style is where a new widget comes from, and a leaving one where a removed one goes.
fn in_and_out(ui: &mut Ui) -> View<Panel> {
    let (chips, mut count) = (ui.signal(vec![1, 2, 3]), 3);
    let away = Style::new().width(0).margin_x(0).opacity(0.0).scale(0.4);
    let chip = move |_: &mut Ui, &number: &i32| {
        button(number.to_string())
            .css("width: 44px; min-width: 0; padding: 0; margin: 4px; transition: all 250ms")
            .starting_style(away.clone())
            .leaving_style(away.clone())
            .on_click(move |ui| chips.write(ui).retain(|&own| own != number))
    };
    let add = button("Add").on_click(move |ui| {
        count += 1;
        chips.write(ui).push(count);
    });
    column().width(400).gap(12).child(row().wrap().keyed(move |ui| chips.get(ui), chip)).child(add)
}
