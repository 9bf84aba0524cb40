use super::*;

pub const SAMPLES: &[Sample] = samples!("screens.rs": hero, glass, music_player, settings);

/// The medallion is four panels of angle gradients, and its glow is a fifth, blurred. The buttons
/// have capsule borders.
fn hero(ui: &mut Ui) -> View<Panel> {
    let turns = ui.signal(0.0);
    let gold = Gradient::angle([GOLD, WHITE, GOLD, CORAL, GOLD, WHITE, GOLD]);
    let ring = |inset: f32, cells: u8, colors: [Color; 4], way: f32| {
        let enamel = Gradient::angle(colors.into_iter().chain([colors[0]]));
        let step = 1.0 / f32::from(cells);
        let clear = GOLD.with_alpha(0.0);
        let wires = [(0.0, GOLD), (0.004, GOLD), (0.004, clear), (step, INK.with_alpha(0.45))];
        panel()
            .css("position: absolute; border-radius: 50%; box-shadow: 0 0 24px #0009")
            .inset(Length::percent(inset))
            .background_layers([Gradient::angle(wires).repeating(), enamel])
            .border(4, gold.clone())
            .transition(Transition::spring(Animated::Transform, 40.0, 7.0))
            .bind_style(move |ui| Style::new().rotate(turns.get(ui) * 90.0 * way))
    };
    let glow = panel()
        .css("position: absolute; inset: -4%; border-radius: 50%; filter: blur(44px)")
        .background(Gradient::angle([COBALT, LAGOON, ROSE, PLUM, COBALT]));
    let medallion =
        panel().css("width: min(320px, 72cqw); aspect-ratio: 1").child(glow).children([
            ring(0.0, 24, [COBALT, LAGOON, ROSE, PLUM], 1.0),
            ring(14.0, 16, [ROSE, PLUM, COBALT, CORAL], -1.0),
            ring(27.0, 8, [LAGOON, COBALT, LAGOON, GOLD], 1.5),
            ring(40.0, 4, [GOLD, CORAL, ROSE, CORAL], -2.0),
        ]);

    let capsule = |caption, fill: Gradient, turn: f32| {
        button(caption)
            .css("width: 144px; height: 48px; color: white; font-size: 15px; font-weight: 600")
            .css("transition: box-shadow 200ms; &:hover { box-shadow: 0 0 28px #f04e98 }")
            .background(fill)
            .capsule(48.0 / 144.0, 0.07, gold.clone())
            .on_click(move |ui| *turns.write(ui) += turn)
    };
    let actions = [
        capsule("Turn it", Gradient::linear(270.0, [PLUM, ROSE]), 1.0),
        capsule("Turn back", Gradient::linear(0.0, [INK, INK]), -1.0),
    ];
    let title = label("Any panel that a designer can draw")
        .css("font-size: clamp(32px, 5.4cqw, 58px); font-weight: 700; line-height: 1.12")
        .letter_spacing(-1.5)
        .text_fill(Gradient::css_linear(120.0, [(0.3, WHITE), (0.7, GOLD), (1.0, CORAL)]));
    let pitch = "A UI toolkit in Rust that paints on the GPU, and redraws only what changed.";
    let words = column()
        .css("flex: 1 1 300px; max-width: 540px; gap: 20px")
        .child(label("CLOISONNE").font_size(13).font_weight(600).letter_spacing(4).color(GOLD))
        .child(title)
        .child(label(pitch).css("font-size: 18px; line-height: 1.5; color: #c3c8ee"))
        .child(row().gap(12).margin_top(8).children(actions));

    let content = row()
        .css("flex: 1; flex-wrap: wrap; align-items: center; justify-content: space-around")
        .css("gap: 48px; padding: 52px clamp(20px, 4cqw, 48px)")
        .child(words)
        .child(medallion);
    panel()
        .css("width: 100%; overflow: hidden; container-type: inline-size")
        .css("background: radial-gradient(70% 90% at 0 100%, #3a60e055, #0000), #0a0b20")
        .child(content)
}

/// Two panels blur and saturate the picture behind them. The slider sets by how much.
fn glass(ui: &mut Ui) -> View<Panel> {
    let dusk = Svg::parse(
        r##"<svg viewBox="0 0 400 480"><linearGradient id="sky" x2="0" y2="1">
        <stop stop-color="#2a2a86"/><stop offset=".3" stop-color="#c2479b"/>
        <stop offset=".6" stop-color="#ffb25c"/></linearGradient>
        <path fill="url(#sky)" d="M0 0h400v480H0z"/>
        <path fill="#b5508f" d="M0 270l70-70 50 44 56-84 84 110 50-30 90 60v180H0z"/>
        <circle cx="120" cy="322" r="46" fill="#ffe08a"/>
        <path fill="#6a3391" d="M0 330l50-36 70 50 90-74 70 62 60-40 60 30v158H0z"/>
        <path fill="#30236e" d="M0 370l90 40 70-44 100 56 80-50 60 20v88H0z"/>
        <path fill="#14173a" d="M0 450l80-24 110 34 120-22 90 18v24H0z"/></svg>"##,
    );
    let frost = ui.signal(14.0);
    let rim = [0.7, 0.1, 0.5, 0.1, 0.7].map(|alpha| WHITE.with_alpha(alpha));
    let pane = || {
        column()
            .css("padding: 18px 20px; border-radius: 24px; background: #14173a30")
            .border(1, Gradient::angle(rim))
            .bind_style(move |ui| {
                Style::new().backdrop_filter([Filter::blur(frost.get(ui)), Filter::Saturate(1.5)])
            })
    };
    let hours = [("19:00", 18), ("20:00", 16), ("21:00", 15), ("22:00", 13)].map(|(hour, heat)| {
        column()
            .align_items(Align::Center)
            .child(label(hour).font_size(12).opacity(0.85))
            .child(label(format!("{heat}°")).font_size(17).font_weight(600))
    });
    let weather = pane()
        .child(label("Western Hills").font_size(16).font_weight(600))
        .child(label("19°").css("font-size: 72px; line-height: 1.1"))
        .child(label("Clear until morning").margin_bottom(20))
        .child(row().justify_content(Justify::SpaceBetween).children(hours));
    let dial =
        slider(0.0..=32.0).label("Frost").value(frost).css("--accent-mark: white; width: auto");
    column()
        .css("width: 100%; height: 460px; padding: 24px; justify-content: space-between")
        .css("color: white; --track: #fff4")
        .background(dusk.expect("valid SVG").to_image())
        .child(weather.margin_top(36))
        .child(pane().padding([10, 20]).child(dial))
}

/// The record's sheen is an angle gradient. It turns, and asks for frames, only while it plays.
fn music_player(ui: &mut Ui) -> View<Panel> {
    let (is_playing, seconds) = (ui.signal(false), ui.signal(74.0));
    let skip = move |ui: &mut Ui, by: f64| seconds.set(ui, (seconds.get(ui) + by + 212.0) % 212.0);
    ui.watch(
        move |ui| is_playing.get(ui),
        move |ui, plays| {
            if plays {
                ui.every(Duration::from_secs(1), move |ui| skip(ui, 1.0));
            }
        },
    );

    let sheen = [0.0, 0.3, 0.0, 0.0, 0.0, 0.3, 0.0, 0.0, 0.0].map(|alpha| WHITE.with_alpha(alpha));
    let grooves = [Stop::at(0, INK), Stop::at(4, Color::BLACK)];
    let grooves = Gradient::css_radial(grooves).repeating();
    let spin = Keyframes::new().at(1.0, Style::new().rotate(360.0));
    let spin = Animation::new(spin, Duration::from_secs(6)).easing(Easing::LINEAR).forever();
    let centre = panel()
        .css("width: 76px; height: 76px; margin: auto; border-radius: 50%")
        .background(Gradient::angle([ROSE, GOLD, LAGOON, PLUM, ROSE]))
        .child(panel().size(8, 8).margin(Length::AUTO).radius(4).background(INK));
    let record = panel()
        .css("align-self: center; width: 204px; height: 204px; border-radius: 50%")
        .background_layers([Gradient::angle(sheen), grooves])
        .shadow(Shadow::new(0, 0, 56, ROSE.with_alpha(0.55)))
        .bind_style(move |ui| Style::new().animation(spin.clone().paused(!is_playing.get(ui))))
        .child(centre);

    let sign = |path: &str| {
        let svg = format!(r#"<svg viewBox="0 0 24 24"><path d="{path}" fill="white"/></svg>"#);
        icon(&*svg).size(22, 22)
    };
    let play = panel().child_for(
        move |ui| is_playing.get(ui),
        move |_, &plays| sign(if plays { "M6 5h4v14H6zm8 0h4v14h-4z" } else { "M8 5l12 7-12 7z" }),
    );
    let play = button(play)
        .bind_label(move |ui| if is_playing.get(ui) { "Pause" } else { "Play" })
        .size(96, 48)
        .background(Gradient::linear(270.0, [PLUM, ROSE]))
        .capsule(0.5, 0.07, Gradient::angle([GOLD, WHITE, GOLD, CORAL, GOLD]))
        .on_click(move |ui| *is_playing.write(ui) ^= true);
    let jump = |name, path, by| {
        button(sign(path)).label(name).class("ghost").on_click(move |ui| skip(ui, by))
    };
    let buttons = row()
        .css("justify-content: center; align-items: center; gap: 16px")
        .child(jump("Back", "M12 6v12l-9-6zm9 0v12l-9-6z", -15.0))
        .child(play)
        .child(jump("Forward", "M12 6v12l9-6zM3 6v12l9-6z", 15.0));

    let time = move |ui: &Ui| {
        format!("{}:{:02}", seconds.get(ui) as u32 / 60, seconds.get(ui) as u32 % 60)
    };
    let progress = row()
        .css("align-items: center; gap: 10px; margin: 8px 0; font-size: 12px")
        .child(text(time).width(28))
        .child(slider(0.0..=212.0).step(1.0).label("Position").value(seconds).grow(1.0))
        .child(label("3:32"));
    column()
        .css(
            "width: 100%; height: 460px; padding: 32px 24px 24px; color: white; text-align: center",
        )
        .css("--accent-mark: #ffcf5c; --track: #fff3; --hover: #fff2; --pressed: #fff3")
        .css("background: radial-gradient(110% 70% at 50% 0, #5b2a9e, #0a0b20)")
        .child(record)
        .child(
            label("Eight Hundred Degrees").margin_top(Length::AUTO).font_size(19).font_weight(600),
        )
        .child(label("Kiln Songs").opacity(0.7))
        .child(progress)
        .child(buttons)
}

/// Standard controls, which follow the scheme and the accent that you choose.
fn settings(ui: &mut Ui) -> View<Panel> {
    let name = ui.signal(String::from("Enamel studio"));
    let (unit, warns, heat) = (ui.signal('C'), ui.signal(true), ui.signal(820.0));
    let all = move |ui: &Ui| (name.get(ui), unit.get(ui), warns.get(ui), heat.get(ui));
    let saved = ui.signal(all(ui));
    let is_saved = move |ui: &Ui| all(ui) == saved.get(ui);

    let initial = text(move |ui| String::from_iter(name.read(ui).chars().take(1)));
    let badge = panel()
        .css("width: 56px; height: 56px; border-radius: 50%; place-items: center")
        .css("justify-content: center; color: white; font-size: 22px; font-weight: 700")
        .background(Gradient::linear(30.0, [INK, COBALT]))
        .border(3, Gradient::angle([ROSE, GOLD, LAGOON, COBALT, ROSE]))
        .child(initial);
    let state = text(move |ui| if is_saved(ui) { "All saved" } else { "Not yet saved" });
    let title = column()
        .child(label("Workshop").font_size(19).font_weight(600))
        .child(state.color(ColorValue::var("--text-muted")));

    let line = |name: &str, control: AnyView| {
        row()
            .css("align-items: center; justify-content: space-between; gap: 12px; height: 60px")
            .css("border-top: 1px solid var(--border)")
            .child(label(name).shrink(0.0))
            .child(control)
    };
    let degrees = move |ui: &Ui| match unit.get(ui) {
        'C' => format!("{} °C", heat.get(ui)),
        _ => format!("{} °F", heat.get(ui) * 9.0 / 5.0 + 32.0),
    };
    let dial = slider(600.0..=1000.0).step(10.0).label("Kiln").value(heat).width(120);
    let units = radio_group([('C', "Celsius"), ('F', "Fahrenheit")]).class("segmented");
    let lines = [
        line("Units", units.label("Units").value(unit).any()),
        line(
            "Kiln",
            row().gap(10).align_items(Align::Center).child(text(degrees)).child(dial).any(),
        ),
        line("Warn when it is hot", switch("").label("Warn when it is hot").value(warns).any()),
    ];
    let save = button("Save changes").class("primary").height(40).margin_top(Length::AUTO);
    column()
        .css("width: 100%; height: 460px; padding: 24px; gap: 18px")
        .css("background: linear-gradient(var(--accent-soft), #0000 40%), var(--surface)")
        .child(row().gap(14).align_items(Align::Center).child(badge).child(title))
        .child(form_field("Name", text_input().value(name)))
        .child(column().children(lines))
        .child(save.on_click(move |ui| saved.set(ui, all(ui))))
}
