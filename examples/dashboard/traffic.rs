//! Made-up measurements, and the thread that takes them.

use std::thread;
use std::time::{Duration, SystemTime};

use cloisonne::prelude::*;

const PERIOD: Duration = Duration::from_millis(250);
/// Thirty seconds of samples.
const KEPT: u32 = 120;

/// The state of the servers at one moment.
#[derive(Clone, Copy)]
pub struct Sample {
    pub requests: f64,
    pub latency: f64,
    pub cache_hits: f64,
    pub errors: f64,
}

impl Sample {
    /// The sample with this serial number.
    pub fn at(tick: u32) -> Self {
        let wave = |period: f64| (f64::from(tick) / period).sin();
        let load = 0.55 * wave(13.0) + 0.3 * wave(4.3) + 0.15 * wave(1.3);
        Self {
            requests: 2400.0 + 1300.0 * load,
            latency: 42.0 + 9.0 * load + 2.0 * wave(2.9),
            cache_hits: 93.0 + 3.0 * wave(21.0),
            errors: 0.4 + 0.25 * load,
        }
    }
}

/// The latest sample, and the requests of those that are kept.
pub struct Traffic {
    pub latest: Sample,
    pub requests: Points,
    /// When the latest sample was taken, in seconds since 1970.
    time: f64,
}

impl Traffic {
    pub fn new() -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as f64;
        let time = now - (PERIOD * KEPT).as_secs_f64();
        let mut traffic = Self { latest: Sample::at(0), requests: Points::new(), time };
        (0..KEPT).for_each(|tick| traffic.push(Sample::at(tick)));
        traffic
    }

    pub fn push(&mut self, sample: Sample) {
        (self.latest, self.time) = (sample, self.time + PERIOD.as_secs_f64());
        self.requests.push(self.time, sample.requests);
        self.requests.remove_before(self.time - (PERIOD * KEPT).as_secs_f64());
    }
}

/// Starts a thread that adds samples to `traffic` until the app ends.
pub fn start_feed(ui: &Ui, traffic: Signal<Traffic>) {
    let poster = ui.poster();
    thread::spawn(move || {
        for sample in (KEPT..).map(Sample::at) {
            thread::sleep(PERIOD);
            if !poster.post(move |ui| traffic.write(ui).push(sample)) {
                break;
            }
        }
    });
}
