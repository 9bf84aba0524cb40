//! The results, and the table that shows them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::measure::Timing;
use crate::scene::Scene;
use crate::toolkits::Toolkit;

/// Later work of fewer milliseconds than this is only a toolkit finding that it has none.
const NEGLIGIBLE_MS: f64 = 0.05;

/// The parts of a [`Timing`], in milliseconds.
#[derive(Serialize, Deserialize)]
pub struct Row {
    scene: Scene,
    n: usize,
    toolkit: Toolkit,
    ms: f64,
    cpu_ms: f64,
    later_ms: f64,
}

impl Row {
    pub fn new(scene: Scene, n: usize, toolkit: Toolkit, timing: Timing) -> Self {
        let [ms, cpu_ms, later_ms] = [timing.shown, timing.submitted, timing.later]
            .map(|time: Duration| time.as_secs_f64() * 1e3);
        Self { scene, n, toolkit, ms, cpu_ms, later_ms }
    }
}

/// What the command line and the JSON call a scene or a toolkit.
pub fn name(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

/// Each cell is a figure and a remark on it.
fn print_line(first: &str, n: &str, cells: impl Iterator<Item = [String; 2]>) {
    let cells: String = cells.map(|[figure, remark]| format!("{figure:>11}{remark:>10}")).collect();
    println!("{first:10}{n:>7}{}", cells.trim_end());
}

pub fn print_heads(toolkits: &[Toolkit]) {
    print_line("scene", "n", toolkits.iter().map(|&toolkit| [name(toolkit), String::new()]));
}

/// Prints a peer's time beside how many times as fast Cloisonne is, and below it the later work.
pub fn print_rows(scene: Scene, n: usize, toolkits: &[Toolkit], rows: &[Row]) {
    let row = |toolkit| rows.iter().find(|row| row.toolkit == toolkit);
    let figure = |ms: Option<f64>| ms.map_or("-".into(), |ms| format!("{ms:.2}"));
    let shown = |&toolkit: &Toolkit| {
        let ours = row(Toolkit::Cloisonne).filter(|_| toolkit != Toolkit::Cloisonne);
        let ratio =
            row(toolkit).zip(ours).map(|(peer, ours)| format!("({:.1}x)", peer.ms / ours.ms));
        [figure(row(toolkit).map(|row| row.ms)), ratio.unwrap_or_default()]
    };
    print_line(&name(scene), &n.to_string(), toolkits.iter().map(shown));
    if rows.iter().any(|row| row.later_ms >= NEGLIGIBLE_MS) {
        let later =
            |&toolkit: &Toolkit| [figure(row(toolkit).map(|row| row.later_ms)), String::new()];
        print_line("  later", "", toolkits.iter().map(later));
    }
}
