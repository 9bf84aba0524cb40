//! What reading one document may cost.

use super::{Svg, SvgError};

/// The category that a cost is charged to.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Markup,
    Styles,
    Shapes,
    Arcs,
    Markers,
    Gradients,
    Masks,
}

const CAUSES: [&str; 7] = [
    "attributes and entities",
    "styles",
    "shapes",
    "huge arcs",
    "markers",
    "gradients",
    "clip paths and masks",
];

/// Estimated costs, each charged before it is incurred. Counts are `f64`, which cannot overflow.
#[derive(Debug, Default)]
pub struct Budget {
    bytes: [f64; CAUSES.len()],
    steps: [f64; CAUSES.len()],
}

impl Budget {
    /// The steps that it takes to parse a byte. A step is about one comparison.
    pub const STEPS_PER_BYTE: f64 = 8.0;

    pub fn spend_bytes(&mut self, cause: Cause, bytes: f64) -> Result<(), SvgError> {
        self.bytes[cause as usize] += bytes;
        check(&self.bytes, Svg::MAX_MEMORY, "bytes of memory")
    }

    pub fn spend_steps(&mut self, cause: Cause, steps: f64) -> Result<(), SvgError> {
        self.steps[cause as usize] += steps;
        check(&self.steps, Svg::MAX_STEPS, "steps")
    }

    pub fn steps_left(&self) -> f64 {
        Svg::MAX_STEPS as f64 - self.steps.iter().sum::<f64>()
    }
}

fn check(spent: &[f64], limit: usize, unit: &str) -> Result<(), SvgError> {
    if spent.iter().sum::<f64>() <= limit as f64 {
        return Ok(());
    }
    let dearest = spent.iter().zip(CAUSES).max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
    let cause = dearest.map_or("", |(_, cause)| cause);
    Err(SvgError::TooComplex(format!("its {cause} take it past the limit of {limit} {unit}")))
}

pub fn too_deep() -> SvgError {
    SvgError::Parse(format!("it is past the limit of {} nested elements", Svg::MAX_DEPTH))
}
