use super::*;

pub const SAMPLES: &[Sample] =
    samples!("data.rs": editable_grid, formats, people_and_tags, loading);

/// Move with the arrows and type. Ranges copy to and paste from a spreadsheet.
fn editable_grid(ui: &mut Ui) -> View<Table> {
    let names = ["Amber", "Celadon", "Cobalt", "Coral", "Ochre", "Turquoise"];
    let record = |(name, number): (&str, u8)| {
        let grams = CellValue::Number(f64::from(number) * 412.5);
        let day = Date::new(2027, number, 14).map_or(CellValue::Empty, CellValue::Date);
        [CellValue::Text(name.into()), grams, day]
    };
    let stock = ui.signal(Vec::from_iter(names.into_iter().zip(1..).map(record)));
    let weight = CellEditor::Formatted(NumberFormat::new().decimals(1).unit("g"), 0.0..=1e4);
    let kinds = [("Enamel", CellEditor::Text), ("Stock", weight), ("Ground", CellEditor::Date)];
    let columns = kinds.into_iter().enumerate().map(|(at, (title, editor))| {
        TableColumn::values(title, editor, move |ui, row| stock.read(ui)[row][at].clone()).grow(1.0)
    });
    table(|_| 0..6, columns).label("Stock").size(400, 228).on_edit(move |ui, edit| {
        for cell in &edit.cells {
            stock.write(ui)[cell.row][cell.column] = cell.new.clone();
        }
    })
}

/// Fields and labels follow the locale. This choice sets it for the whole gallery.
fn formats(ui: &mut Ui) -> View<Panel> {
    let format = NumberFormat::new().decimals(2).unit("kg");
    let (weight, day) = (ui.signal(Some(1234.5)), ui.signal(Date::new(2027, 3, 14)));
    let locale = |tag| cloisonne::text::Locale::new(tag).unwrap_or_default();
    let locales = ["ISO 8601", "en-US", "de-DE", "fr-FR"].map(|tag| (locale(tag), tag));
    let choice = radio_group(locales).class("segmented").label("Locale");
    let spelt = move |ui: &Ui| day.get(ui).map(|day| DateFormat::Long.format(ui, day));
    column()
        .width(400)
        .gap(12)
        .child(choice.controlled(|ui| ui.locale(), |ui, &locale| ui.set_locale(locale)))
        .child(form_field("Weight", number_field(format).value(weight)))
        .child(form_field("Day", date_picker().value(day)))
        .child(text(move |ui| spelt(ui).unwrap_or_default()))
}

/// Avatars, badges and chips are little more than rules of the theme.
fn people_and_tags(ui: &mut Ui) -> View<Panel> {
    let tags = ui.signal(vec!["Copper", "Opaque", "Lead-free", "Fired twice"]);
    let tag = move |_: &mut Ui, &tag: &&'static str| {
        removable_chip(tag, move |ui| tags.write(ui).retain(|&own| own != tag))
    };
    let order = |(name, status, tone)| {
        let line = row().gap(10).align_items(Align::Center).child(avatar(name));
        line.child(label(name).grow(1.0)).child(badge(status).class(tone))
    };
    let orders = [
        ("Maison Azur", "Paid", "success"),
        ("Casa Ocre", "Due", "warning"),
        ("Harbour Museum", "Late", "danger"),
    ];
    let chips = row().wrap().gap(6).keyed(move |ui| tags.get(ui), tag);
    column().width(400).gap(10).children(orders.map(order)).child(chips)
}

/// Skeletons stand in while `spawn_blocking` works off the UI's thread.
fn loading(ui: &mut Ui) -> View<Panel> {
    let (answer, is_busy) = (ui.signal("Nothing is counted yet".to_owned()), ui.signal(false));
    let is_prime = |n: &u32| (2..=n.isqrt()).all(|by| !n.is_multiple_of(by));
    let count = move |ui: &mut Ui| {
        is_busy.set(ui, true);
        let work = move || (2..2_000_000).filter(is_prime).count();
        ui.spawn_blocking(work, move |ui, count| {
            answer.set(ui, format!("{count} primes are under two million"));
            is_busy.set(ui, false);
        });
    };
    let bones = |_: &mut Ui| column().gap(8).child(skeleton()).child(skeleton().width(180));
    let shown = (column().height(40).child_if(move |ui| is_busy.get(ui), bones))
        .child_if(move |ui| !is_busy.get(ui), move |_| text(move |ui| answer.get(ui)));
    let start = button("Count primes").disabled(move |ui| is_busy.get(ui)).on_click(count);
    column().width(400).gap(12).child(shown).child(start)
}
