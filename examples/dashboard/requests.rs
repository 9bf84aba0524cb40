//! A table of a million made-up requests, which a thread sorts.

use std::thread;

use cloisonne::prelude::*;

const COUNT: u32 = 1_000_000;
/// Both are in alphabetical order, so their indices sort as they do.
const PATHS: [&str; 6] =
    ["/api/cart", "/api/orders", "/api/search", "/assets/app.js", "/checkout", "/login"];
const REGIONS: [&str; 5] = ["Frankfurt", "Mumbai", "Oregon", "São Paulo", "Tokyo"];

/// Worked out from its id, so that the rows take no memory.
struct Request {
    id: u32,
    path: usize,
    region: usize,
    status: u16,
    micros: u32,
}

impl Request {
    fn new(id: u32) -> Self {
        let seed = u64::from(id + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let noise = ((seed ^ seed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32;
        let status = match noise % 23 {
            0 => 500,
            1..4 => 404,
            _ => 200,
        };
        let (path, region) = (noise as usize % PATHS.len(), noise as usize % REGIONS.len());
        Self { id, path, region, status, micros: 3000 + noise % 90_001 }
    }

    fn sort_key(&self, column: usize) -> u32 {
        [self.id, self.path as u32, self.region as u32, self.status.into(), self.micros][column]
    }
}

fn sorted_ids(sort: Sort) -> Vec<u32> {
    let mut ids = Vec::from_iter(0..COUNT);
    ids.sort_by_cached_key(|&id| Request::new(id).sort_key(sort.column));
    if sort.order == SortOrder::Descending {
        ids.reverse();
    }
    ids
}

pub fn requests(ui: &mut Ui) -> View<Table> {
    let (sort, selection) = (ui.signal(None), ui.signal(Selection::new()));
    // The id of the request in each row, once the user has sorted.
    let ids = ui.signal(None::<Vec<u32>>);
    let request = move |ui: &Ui, row: usize| {
        Request::new(ids.read(ui).as_ref().map_or(row as u32, |ids| ids[row]))
    };

    let start_sorting = move |ui: &mut Ui, &wanted: &Sort| {
        let poster = ui.poster();
        thread::spawn(move || {
            let sorted = sorted_ids(wanted);
            poster.post(move |ui| {
                // The user may have asked for another order since.
                if sort.get(ui) == Some(wanted) {
                    *ids.write(ui) = Some(sorted);
                    selection.set(ui, Selection::new());
                }
            });
        });
    };

    let column = |title, show: fn(Request) -> String| {
        TableColumn::text(title, move |ui, row| show(request(ui, row)))
    };
    let columns = [
        column("Id", |request| format!("{:06}", request.id)).width(96),
        column("Path", |request| PATHS[request.path].into()).grow(2.0),
        column("Region", |request| REGIONS[request.region].into()).width(100).grow(1.0),
        TableColumn::new("Status", move |_, row| badge(move |ui| request(ui, row).status))
            .width(96),
        column("Latency", |request| format!("{:.1} ms", f64::from(request.micros) / 1000.0))
            .align_end(),
    ];
    table(|_| 0..COUNT as usize, columns.map(TableColumn::sortable))
        .label("Requests")
        .selection_mode(SelectionMode::Multiple)
        .value(selection)
        .sorted_by(sort)
        .on(start_sorting)
        .css("flex: 1; border-width: 1px 0 0; border-radius: 0")
}

fn badge(status: impl Fn(&Ui) -> u16 + Copy + 'static) -> View<Label> {
    let tint = move |ui: &Ui| {
        let color = match status(ui) {
            200 => Color::from_rgb8(48, 164, 108),
            404 => Color::from_rgb8(255, 178, 36),
            _ => Color::from_rgb8(229, 72, 77),
        };
        Style::new().background(color.with_alpha(0.25))
    };
    text(move |ui| status(ui).to_string()).padding_x(8).radius(10).font_size(12).bind_style(tint)
}
