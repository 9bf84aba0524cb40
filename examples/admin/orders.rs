//! The orders, and what is worked out from them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use cloisonne::prelude::*;

pub const EUROS: NumberFormat = NumberFormat::currency("EUR").unwrap();
pub const ITEMS: [&str; 4] = ["Vase", "Bowl", "Brooch", "Tile"];
pub const STATUSES: [&str; 4] = ["New", "In the kiln", "Shipped", "Late"];
pub const PIECES: NumberFormat = NumberFormat::new().decimals(0);
const CUSTOMERS: [&str; 5] =
    ["Atelier Weiß", "Maison Azur", "دار الزخرفة", "Harbour Museum", "Casa Ocre"];

/// The values of an order's cells: its customer, item, status, day, quantity and price.
#[derive(PartialEq)]
pub struct Order(pub [CellValue; 6]);

impl Order {
    pub fn new(customer: &str, choices: [usize; 2], day: Date, amounts: [f64; 2]) -> Self {
        let [item, status] = choices.map(CellValue::Choice);
        let [count, price] = amounts.map(CellValue::Number);
        Self([CellValue::Text(customer.into()), item, status, CellValue::Date(day), count, price])
    }

    /// A cell as a number, for sums and sorting.
    pub fn number(&self, column: usize) -> f64 {
        match self.0[column] {
            CellValue::Number(number) => number,
            CellValue::Choice(index) => index as f64,
            CellValue::Date(day) => day.utc_seconds(),
            _ => 0.0,
        }
    }

    pub fn day(&self) -> f64 {
        self.number(3)
    }

    pub fn total(&self) -> f64 {
        self.number(4) * self.number(5)
    }
}

/// Made-up orders over the half year up to `last`.
pub fn examples(count: usize, last: Date) -> Vec<Order> {
    let order = |number: usize| {
        let dice = |salt: f64, sides| ((number as f64 * salt).sin().abs() * 9e4) as usize % sides;
        let (age, item) = (180 * (count - 1 - number) / count, dice(1.7, 4));
        let status = if age > 12 { 2 } else { dice(4.1, 4) };
        let demand = 14.0 - age as f64 / 25.0 + 3.0 * (age as f64 / 6.0).sin();
        let amounts = [1 + dice(2.3, demand as usize), [189, 64, 42, 18][item]].map(|n| n as f64);
        let day = last.plus_days(-(age as i32)).unwrap_or(last);
        Order::new(CUSTOMERS[dice(3.1, 5)], [item, status], day, amounts)
    };
    (0..count).map(order).collect()
}

#[derive(Clone, Copy)]
pub struct Book {
    /// An order's number is its index, for none is ever removed.
    pub orders: Signal<Vec<Order>>,
    pub viewport: Signal<Viewport>,
    /// The days that the charts show, which are also those that the grid lists.
    pub period: Memo<RangeInclusive<f64>>,
}

impl Book {
    pub fn new(ui: &mut Ui) -> Self {
        let (orders, viewport) = (ui.signal(Vec::<Order>::new()), ui.signal(Viewport::All));
        let period = ui.memo(move |ui: &Ui| match viewport.get(ui) {
            Viewport::Between(from, to) => from..=to,
            Viewport::Latest(length) => {
                orders.read(ui).iter().map(Order::day).fold(f64::MIN, f64::max) - length..=f64::MAX
            }
            _ => f64::MIN..=f64::MAX,
        });
        Self { orders, viewport, period }
    }

    /// The revenue and the pieces of each day.
    pub fn daily_sums(self, ui: &Ui) -> [Points; 2] {
        let mut days = BTreeMap::<i64, [f64; 2]>::new();
        for order in self.orders.read(ui) {
            let sums = days.entry(order.day() as i64).or_default();
            *sums = [sums[0] + order.total(), sums[1] + order.number(4)];
        }
        [0, 1].map(|at| days.iter().map(|(&day, sums)| (day as f64, sums[at])).collect())
    }
}
