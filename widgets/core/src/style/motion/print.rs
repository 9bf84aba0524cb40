//! The values of `transition` and `animation` as CSS text that parses to the same values.

use super::easing::Curve;
use super::parse::EASINGS;
use super::*;
use crate::style::css::{Item, identifier, joined, percentage, quoted, to_css};
use crate::style::{Keyword, Wide};

impl Item for Target {}
impl Item for Seconds {}
impl Item for Easing {}
impl Item for Source {}
impl Item for Runs {}
impl Item for PlayDirection {}
impl Item for Fill {}
impl Item for PlayState {}

to_css! {
    Seconds: |seconds| format!("{}s", seconds.0.css());
    Runs: |runs| if runs.0.is_finite() { runs.0.css() } else { "infinite".into() };
    Target: |target| match target {
        Target::All => "all".into(),
        Target::Property(name) => name.as_str().into(),
        Target::Other(name) => identifier(name),
    };
    Easing: |easing| match (EASINGS.iter().find(|known| known.1 == *easing), &easing.0) {
        (Some((word, _)), _) => (*word).into(),
        (_, Curve::Linear) => "linear".into(),
        (_, Curve::Bezier(points)) => format!("cubic-bezier({})", joined(points, ", ")),
        (_, Curve::Steps(count, position)) => format!("steps({count}, {})", position.css()),
        (_, Curve::Spring(s)) => format!("spring({})", joined(&[s.stiffness, s.damping], ", ")),
        (_, Curve::Points(points)) => {
            let point = |[time, progress]: &[f32; 2]| progress.css() + " " + &percentage(*time);
            format!("linear({})", Vec::from_iter(points.iter().map(point)).join(", "))
        }
    };
    Source: |source| match source {
        Source::None => "none".into(),
        Source::Named(name) => {
            let mut taken = Wide::WORDS.iter().map(|wide| wide.0).chain(["none", ""]);
            let is_taken = taken.any(|word| word.eq_ignore_ascii_case(name));
            if is_taken { quoted(name) } else { identifier(name) }
        }
        Source::Own(keyframes) => {
            let frames = keyframes.0.iter().map(|(offset, style)| {
                format!("{} {{ {}}}", percentage(*offset), style.to_css().replace('\n', " "))
            });
            format!("keyframes({})", Vec::from_iter(frames).join(" "))
        }
    };
}
