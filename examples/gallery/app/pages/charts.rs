use super::*;

pub const SAMPLES: &[Sample] =
    samples!("charts.rs": areas, bars, lines_and_gaps, scatter, a_million_points, linked_charts);

/// Ticks and read-outs follow the locale, and an axis can have a format of its own.
fn areas(ui: &mut Ui) -> View<Chart> {
    let takings =
        |day: f64| 900.0 + 12.0 * day + 260.0 * (day / 9.0).sin() + 60.0 * (day * day).sin();
    let days = (0..150).map(f64::from);
    let sales = days.map(|day| (1_798_761_600.0 + day * 86_400.0, takings(day).round()));
    let sales = ui.signal(Points::from_iter(sales));
    let euros = NumberFormat::new().unit("€{}");
    chart([Series::area("Sales", move |ui| sales.read(ui))])
        .x_axis(ChartAxis::utc())
        .y_axis(ChartAxis::number().format(move |ui, sum| euros.format(ui, sum)))
        .label("Daily sales")
        .grow(1.0)
}

/// The bars of several series stand side by side, under a legend.
fn bars(ui: &mut Ui) -> View<Chart> {
    let fired = ui.signal(Points::from_values([32.0, 45.0, 28.0, 51.0, 38.0]));
    let sold = ui.signal(Points::from_values([24.0, 39.0, 31.0, 42.0, 47.0]));
    let fired = Series::bar("Fired", move |ui| fired.read(ui));
    chart([fired, Series::bar("Sold", move |ui| sold.read(ui))])
        .x_axis(ChartAxis::categories(["Vases", "Bowls", "Plates", "Boxes", "Pins"]))
        .label("Pieces")
        .grow(1.0)
}

/// NaN is a gap, and a value between two gaps is a dot. The arrow keys read each point.
fn lines_and_gaps(ui: &mut Ui) -> View<Chart> {
    let kiln = |name, peak: f64, lost: &[u32]| {
        let heat = |minute| match lost.contains(&minute) {
            true => f64::NAN,
            false => (20.0 + peak * (1.0 - (f64::from(minute) / -11.0).exp())).round(),
        };
        (name, Points::from_values((0..=40).map(heat)))
    };
    let kilns = [kiln("North", 830.0, &[]), kiln("South", 660.0, &[21, 22, 24, 25])];
    let lines = kilns.map(|(name, points)| {
        let points = ui.signal(points);
        Series::line(name, move |ui| points.read(ui))
    });
    let unit = |unit| move |ui: &Ui, value| NumberFormat::new().unit(unit).format(ui, value);
    chart(lines)
        .x_axis(ChartAxis::number().format(unit("min")))
        .y_axis(ChartAxis::number().format(unit("°C")))
        .label("Kilns")
        .grow(1.0)
}

/// The read-out tells of the dot that is nearest to the pointer.
fn scatter(ui: &mut Ui) -> View<Chart> {
    let clouds = [("Copper", 1.0), ("Silver", 1.7), ("Gold", 2.4)].map(|(name, middle)| {
        let dot = |nth: f64| {
            let (reach, (sin, cos)) = ((nth / 60.0).powf(0.8), (nth * 2.4 + middle).sin_cos());
            (middle + 0.6 * reach * cos, middle * 3.0 + reach * (1.2 * cos + 1.6 * sin))
        };
        let dots = ui.signal(Points::from_iter((0..60).map(f64::from).map(dot)));
        Series::scatter(name, move |ui| dots.read(ui))
    });
    chart(clouds).label("Weight against thickness").grow(1.0)
}

/// No spike is lost. Pinch, press + or turn the wheel with Ctrl to zoom, and drag to pan.
fn a_million_points(ui: &mut Ui) -> View<Chart> {
    let level = |x: f64| (x / 7e4).sin() + 0.3 * (x / 6e3).sin() + 0.1 * (x / 9.0).sin();
    let spiked = |x: u32| level(x.into()) + if x % 300_007 == 250_000 { 1.5 } else { 0.0 };
    let signal = ui.signal(Points::from_values((0..1_000_000).map(spiked)));
    chart([Series::line("Signal", move |ui| signal.read(ui))]).label("Signal").grow(1.0)
}

/// Charts that share a viewport move together. Drag one, or double-click it to see everything.
fn linked_charts(ui: &mut Ui) -> View<Panel> {
    let hourly = |value: fn(f64) -> f64| {
        let hours = (0..240).map(f64::from);
        Points::from_iter(hours.map(|hour| (1_804_982_400.0 + hour * 3600.0, value(hour))))
    };
    let heat =
        ui.signal(hourly(|hour| 45.0 + 22.0 * (hour / 3.8).sin() + 9.0 * (hour / 9.0).sin()));
    let power = ui.signal(hourly(|hour| 40.0 + 30.0 * (hour / 3.8 + 1.0).sin()));
    let viewport = ui.signal(Viewport::Latest(48.0 * 3600.0));
    let linked = |name, series| {
        let axis = ChartAxis::number().range(0.0..=100.0);
        chart([series])
            .x_axis(ChartAxis::utc())
            .y_axis(axis)
            .value(viewport)
            .label(name)
            .height(120)
    };
    let power = linked("Power", Series::area("Power", move |ui| power.read(ui)));
    column()
        .grow(1.0)
        .child(linked("Heat", Series::area("Heat", move |ui| heat.read(ui))))
        .child(power.css("--chart-1: light-dark(#0d9488, #3cc9b5)"))
}
