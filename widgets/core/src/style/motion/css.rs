//! Reads and prints `transition`, `animation`, their longhands, and keyframes.

use cssparser::Token;

use super::easing::Curve;
use super::*;
use crate::style::css::parse::*;
use crate::style::css::{Errors, Node, block, check, identifier, joined, percent, quoted, to_css};
use crate::style::limits::MAX_LIST;
use crate::style::{Keyword, Part, Style, Wide};

const EASINGS: [(&str, Easing); 7] = [
    ("ease", Easing::EASE),
    ("linear", Easing::LINEAR),
    ("ease-in", Easing::EASE_IN),
    ("ease-out", Easing::EASE_OUT),
    ("ease-in-out", Easing::EASE_IN_OUT),
    ("step-start", Easing::steps(1, StepPosition::Start)),
    ("step-end", Easing::steps(1, StepPosition::End)),
];

pub(crate) fn time(p: &mut Input) -> Parsed<Seconds> {
    Ok(Seconds(quantity(p, "a time", |q| q.is(Unit::Time))?.value()))
}

pub(crate) fn duration(p: &mut Input) -> Parsed<Seconds> {
    Ok(Seconds(quantity(p, "a time", |q| q.is(Unit::Time))?.not_negative()?.value()))
}

pub(crate) fn iteration_count(p: &mut Input) -> Parsed<Runs> {
    Ok(Runs(if p.word("infinite") { f32::INFINITY } else { positive_number(p)? }))
}

pub(crate) fn easing(p: &mut Input) -> Parsed<Easing> {
    if let Some((_, easing)) = EASINGS.into_iter().find(|(word, _)| p.word(word)) {
        return Ok(easing);
    }
    let functions: [(_, fn(&mut Input) -> _); 4] =
        [("cubic-bezier", bezier), ("steps", steps), ("linear", points), ("spring", spring)];
    let found = functions.into_iter().find_map(|(name, read)| p.function(name, read).transpose());
    found.unwrap_or(Err(Fault::Mismatch))
}

fn bezier(p: &mut Input) -> Parsed<Easing> {
    match p.commas(number)?[..] {
        [x1 @ 0.0..=1.0, y1, x2 @ 0.0..=1.0, y2] => Ok(Easing::cubic_bezier(x1, y1, x2, y2)),
        _ => invalid("it takes four numbers, of which the first and third are from 0 to 1"),
    }
}

fn steps(p: &mut Input) -> Parsed<Easing> {
    match (integer(p)?, if p.mark(",") { keyword(p)? } else { StepPosition::End }) {
        (..1, _) | (1, StepPosition::Neither) => invalid("there are too few steps"),
        (count, position) => Ok(Easing::steps(count as u32, position)),
    }
}

fn spring(p: &mut Input) -> Parsed<Easing> {
    match p.commas(positive_number)?[..] {
        [stiffness, damping] => Ok(Easing::spring(stiffness, damping)),
        _ => invalid("it takes a stiffness and a damping, with a comma between them"),
    }
}

/// The points' times are fixed up as the offsets of a gradient's stops are.
fn points(p: &mut Input) -> Parsed<Easing> {
    let given = p.commas(|p| {
        let (mut progress, mut times) = (None, None);
        while p.fill(&mut progress, number)? || p.fill(&mut times, |p| p.several(2, percentage))? {}
        let progress = progress.ok_or(Fault::Mismatch)?;
        let times = times.map_or(vec![None], |times| times.into_iter().map(Some).collect());
        Ok(times.into_iter().map(|time| (time, progress)).collect::<Vec<_>>())
    })?;
    if given.len() < 2 {
        return invalid("it takes at least two points");
    }
    let (given, mut times) = (given.concat(), Vec::<f32>::new());
    within(given.len(), MAX_LIST, "points")?;
    for (index, &(time, _)) in given.iter().enumerate() {
        let end = (index == 0).then_some(0.0).or((index == given.len() - 1).then_some(1.0));
        let Some(time) = time.or(end) else { continue };
        let (from, steps) = (times.last().copied().unwrap_or(time), index + 1 - times.len());
        let to = time.max(from);
        times.extend((1..steps).map(|step| from + (to - from) * step as f32 / steps as f32));
        times.push(to);
    }
    let points = times.into_iter().zip(given).map(|(time, (_, progress))| [time, progress]);
    Ok(Easing(Curve::Points(points.collect())))
}

/// Any word but those that every property takes.
fn custom_word<'a>(node: &'a Node) -> Option<&'a str> {
    node.ident().filter(|_| !Wide::WORDS.iter().any(|(word, _)| node.is_word(word)))
}

pub(crate) fn transition_target(p: &mut Input) -> Parsed<Target> {
    p.take("a property", custom_word).map(Target::named)
}

pub(crate) fn keyframes_name(p: &mut Input) -> Parsed<std::rc::Rc<str>> {
    p.take("a name", |node| match &node.token {
        Token::QuotedString(name) => Some((**name).into()),
        _ => custom_word(node).filter(|_| !node.is_word("none")).map(Into::into),
    })
}

/// `none`, a name, or `keyframes(…)` with what an `@keyframes` rule would hold.
pub(crate) fn animation_source(p: &mut Input) -> Parsed<Source> {
    if p.word("none") {
        return Ok(Source::None);
    }
    let Some(node) = p.peek().filter(|node| node.is_function("keyframes")) else {
        return keyframes_name(p).map(Source::Named);
    };
    p.advance();
    let mut errors = Errors::default();
    let keyframes = keyframes(&node.children, &mut errors);
    match errors.0.first() {
        Some(error) => invalid(format!("in keyframes(): {error}")),
        None => Ok(Source::Own(keyframes)),
    }
}

/// The body of an `@keyframes` rule. A keyframe or declaration that is invalid is left out.
pub(crate) fn keyframes(nodes: &[Node], errors: &mut Errors) -> Keyframes {
    let offset = |p: &mut Input| match p.one_of(&[("from", 0.0), ("to", 1.0)]) {
        Ok(offset) => Ok(offset),
        Err(_) => match percentage(p)? {
            offset @ 0.0..=1.0 => Ok(offset),
            _ => invalid("a keyframe is from 0% to 100%"),
        },
    };
    let mut all = Keyframes::new();
    for rule in nodes.split_inclusive(|node| node.token == Token::CurlyBracketBlock) {
        let read = match rule {
            [only] if only.token == Token::Semicolon => continue,
            [.., body] if body.too_deep => check(rule).map(|()| (Vec::new(), body)),
            [prelude @ .., body] if body.token == Token::CurlyBracketBlock => {
                let start = prelude.iter().take_while(|node| node.text == ";").count();
                Input::entire(&prelude[start..], |p| p.commas(offset)).map(|at| (at, body))
            }
            _ => Err("expected a keyframe such as `50% { … }`".to_owned()),
        };
        match read {
            Ok((offsets, _)) if all.0.len() + offsets.len() > MAX_LIST => {
                errors
                    .add(&rule[0], None, || format!("more than the limit of {MAX_LIST} keyframes"));
                return Keyframes::new();
            }
            Ok((offsets, body)) => {
                let style = block(&body.children, errors);
                all = offsets.into_iter().fold(all, |all, offset| all.at(offset, style.clone()));
            }
            Err(cause) => errors.add(&rule[0], None, || cause),
        }
    }
    all
}

pub(crate) fn transition(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    out.put_transitions(p.commas(|p| {
        let (mut seconds, mut delay, mut curve, mut target) = (None, None, None, None);
        let unread = p.rest().len();
        while p.fill(&mut seconds, duration)?
            || p.fill(&mut delay, time)?
            || p.fill(&mut curve, easing)?
            || p.fill(&mut target, transition_target)?
        {}
        let (seconds, delay) = (seconds.unwrap_or_default(), delay.unwrap_or_default());
        let (targets, easing) = (vec![target.unwrap_or(Target::All)], curve.unwrap_or_default());
        let transition = Transition { targets, seconds, easing, delay };
        (p.rest().len() < unread).then_some(transition).ok_or(Fault::Mismatch)
    })?);
    Ok(())
}

pub(crate) fn animation(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    out.put_animations(p.commas(|p| {
        let (mut seconds, mut delay, mut curve, mut count) = (None, None, None, None);
        let (mut direction, mut fill, mut state, mut source) = (None, None, None, None);
        let unread = p.rest().len();
        while p.fill(&mut seconds, duration)?
            || p.fill(&mut delay, time)?
            || p.fill(&mut curve, easing)?
            || p.fill(&mut count, iteration_count)?
            || p.fill(&mut direction, keyword)?
            || p.fill(&mut fill, keyword)?
            || p.fill(&mut state, keyword)?
            || p.fill(&mut source, animation_source)?
        {}
        let animation = Animation {
            source: source.unwrap_or(Source::None),
            seconds: seconds.unwrap_or_default(),
            easing: curve.unwrap_or_default(),
            delay: delay.unwrap_or_default(),
            count: count.unwrap_or(Runs(1.0)),
            direction: direction.unwrap_or_default(),
            fill: fill.unwrap_or_default(),
            state: state.unwrap_or_default(),
        };
        (p.rest().len() < unread).then_some(animation).ok_or(Fault::Mismatch)
    })?);
    Ok(())
}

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
            let point = |[time, progress]: &[f32; 2]| progress.css() + " " + &percent(*time);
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
                format!("{} {{ {}}}", percent(*offset), style.to_css().replace('\n', " "))
            });
            format!("keyframes({})", Vec::from_iter(frames).join(" "))
        }
    };
}
