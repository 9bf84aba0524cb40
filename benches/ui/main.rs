//! What layout, input and memory cost as an app grows. docs/performance.md explains the figures.

mod app;
#[cfg(feature = "charts")]
mod charts;
#[cfg(all(feature = "dates", feature = "markdown", feature = "svg"))]
mod chat;
#[cfg(feature = "charts")]
#[allow(dead_code, unused_imports, reason = "the example's own `main` is not run")]
#[path = "../../examples/dashboard/main.rs"]
mod dashboard;
#[cfg(all(feature = "charts", feature = "currencies"))]
mod data;
mod effects;
mod growth;
mod layout;
#[cfg(feature = "charts")]
mod redraw;
mod resources;
mod scaling;

use std::alloc::System;
use std::time::{Duration, Instant};

use cap::Cap;
use criterion::{BenchmarkId, Criterion, SamplingMode};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// Criterion, and the lines to print after its own.
struct Suite {
    criterion: Criterion,
    summary: Vec<String>,
}

impl Suite {
    /// Times a step at each size, and notes how the sizes compare. `prepare` runs only for the
    /// benchmarks that are asked for, and each step says how long its timed part took.
    fn compare<Step: FnMut(usize) -> Duration>(
        &mut self,
        name: &str,
        sizes: &[usize],
        prepare: impl Fn(usize) -> Step,
    ) {
        let (mut group, mut medians) = (self.criterion.benchmark_group(name), Vec::new());
        group.sampling_mode(SamplingMode::Flat);
        for &size in sizes {
            let (mut step, mut times) = (None, Vec::new());
            group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
                let step = step.get_or_insert_with(|| prepare(size));
                bencher.iter_custom(|count| {
                    let first = times.len();
                    times.extend((first..first + count as usize).map(&mut *step));
                    times[first..].iter().sum()
                });
            });
            times.sort_unstable();
            medians.extend(times.get(times.len() / 2).map(|&median| (size, median)));
        }
        group.finish();
        let each: Vec<_> = medians.iter().map(|(n, time)| format!("{time:.2?} at {n}")).collect();
        match medians[..] {
            [] => {}
            [_] => self.summary.push(format!("{name}: {}", each[0])),
            [(_, small), .., (_, large)] => {
                let ratio = large.div_duration_f64(small);
                self.summary.push(format!("{name}: {} ({ratio:.2}x)", each.join(", ")));
            }
        }
    }

    /// Notes a figure that is counted rather than timed, if the filter asks for its name.
    fn count(&mut self, name: &str, figure: impl FnOnce() -> String) {
        let is_filter = |word: &String| word.starts_with(char::is_alphabetic);
        let mut filters = std::env::args().skip(1).filter(is_filter).peekable();
        if filters.peek().is_none() || filters.any(|filter| name.contains(&filter)) {
            self.summary.push(format!("{name}: {}", figure()));
        }
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The bytes of heap that the result of `build` holds.
fn weigh<T>(build: impl FnOnce() -> T) -> usize {
    let before = HEAP.allocated();
    let _kept = build();
    HEAP.allocated().saturating_sub(before)
}

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(700))
        .configure_from_args();
    let mut suite = Suite { criterion, summary: Vec::new() };
    layout::run(&mut suite);
    scaling::run(&mut suite);
    #[cfg(feature = "charts")]
    redraw::run(&mut suite);
    #[cfg(feature = "charts")]
    charts::run(&mut suite);
    #[cfg(all(feature = "charts", feature = "currencies"))]
    data::run(&mut suite);
    effects::run(&mut suite);
    growth::run(&mut suite);
    #[cfg(all(feature = "dates", feature = "markdown", feature = "svg"))]
    chat::run(&mut suite);
    resources::run(&mut suite);
    println!("\nMedians, on {}", app::GPU.name());
    suite.summary.iter().for_each(|line| println!("{line}"));
}
