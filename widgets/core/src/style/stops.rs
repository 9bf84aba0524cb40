//! The list of a gradient's stops, and the form in which the commonest lists are drawn.

use std::cell::OnceCell;
use std::rc::Rc;

use peniko::Color;
use smallvec::SmallVec;

use super::limits::{MAX_STOPS, limited};
use super::{GradientKind, Length, LengthKind, Stop, same};
use crate::display;

/// Clones share their memory.
#[derive(Clone)]
pub(crate) struct Stops {
    /// The stops as declared. If `ready` holds the same information, this is built lazily from it.
    list: OnceCell<Rc<[Stop]>>,
    /// The stops in the display list's sRGB form, if that depends on no size or style.
    pub ready: Option<Rc<[display::Stop]>>,
}

impl Stops {
    pub fn collect(kind: GradientKind, stops: impl IntoIterator<Item: Into<Stop>>) -> Self {
        let (mut stops, mut plain) = (stops.into_iter(), SmallVec::<[display::Stop; 8]>::new());
        let (mut other, mut last) = (None, f32::MIN);
        for stop in stops.by_ref() {
            let stop: Stop = stop.into();
            match opaque(&stop) {
                Some(new) if last < new.offset && plain.len() < MAX_STOPS => {
                    last = new.offset;
                    plain.push(new);
                }
                _ => {
                    other = Some(stop);
                    break;
                }
            }
        }
        let is_whole = other.is_none() && last == 1.0 && plain[0].offset == 0.0;
        if is_whole && varies(&plain) {
            return Self { list: OnceCell::new(), ready: Some(plain[..].into()) };
        }

        let rest = other.map(|first| [first].into_iter().chain(stops.map(Into::into)));
        Self::placed(kind, &plain, &mut rest.into_iter().flatten())
    }

    /// This is not generic, so that an app does not compile it for each type of list.
    fn placed(
        kind: GradientKind,
        plain: &[display::Stop],
        rest: &mut dyn Iterator<Item = Stop>,
    ) -> Self {
        let is_turn = matches!(kind, GradientKind::Angle | GradientKind::CssConic);
        let place = |at: Length| if is_turn { Length::fraction(at.own_fraction()) } else { at };
        let all = plain.iter().map(given).chain(rest);
        let all = all.enumerate().map(|(index, stop)| Stop {
            position: stop.position.map(place),
            hint: stop.hint.filter(|_| index > 0).map(place),
            color: stop.color,
        });
        limited(all, MAX_STOPS, "gradient stops").into()
    }

    /// Whether the two look the same.
    pub fn are_like(&self, other: &Self) -> bool {
        match (&self.ready, &other.ready) {
            (Some(own), Some(other)) => same(own, other),
            _ => self == other,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.get().is_some_and(|list| list.is_empty())
    }

    fn list(&self) -> &Rc<[Stop]> {
        self.list.get_or_init(|| self.ready.iter().flat_map(|all| all.iter()).map(given).collect())
    }
}

impl From<Rc<[Stop]>> for Stops {
    fn from(list: Rc<[Stop]>) -> Self {
        Self { ready: ready(&list), list: list.into() }
    }
}

impl std::ops::Deref for Stops {
    type Target = [Stop];

    fn deref(&self) -> &[Stop] {
        self.list()
    }
}

impl PartialEq for Stops {
    fn eq(&self, other: &Self) -> bool {
        match (self.list.get(), other.list.get()) {
            (None, None) => self.are_like(other),
            _ => same(self.list(), other.list()),
        }
    }
}

impl std::fmt::Debug for Stops {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.list().fmt(f)
    }
}

/// A stop in the display list's form, if [`given`] can convert it back without loss.
#[inline(always)]
fn opaque(stop: &Stop) -> Option<display::Stop> {
    let Length { px: 0.0, count: 0.0, fraction, kind: LengthKind::Relative, .. } = stop.position?
    else {
        return None;
    };
    let color = stop.color.plain()?.components;
    (stop.hint.is_none() && color[3] == 1.0).then_some(display::Stop { offset: fraction, color })
}

fn given(stop: &display::Stop) -> Stop {
    Stop::new(stop.offset, Color::new(stop.color))
}

#[inline]
fn varies(ramp: &[display::Stop]) -> bool {
    ramp.iter().any(|stop| stop.color != ramp[0].color)
}

/// `None` unless the stops are plain colours, not all alike, at rising fractions from 0 to 1.
fn ready(stops: &[Stop]) -> Option<Rc<[display::Stop]>> {
    let (last, is_even) = (stops.len().checked_sub(1)?, stops.iter().all(|s| s.position.is_none()));
    let mut ramp = SmallVec::<[display::Stop; 8]>::new();
    for (index, stop) in stops.iter().enumerate() {
        let offset = match stop.position {
            Some(Length { px: 0.0, count: 0.0, fraction, .. }) => fraction,
            None if is_even || index == 0 || index == last => index as f32 / last as f32,
            _ => return None,
        };
        let rises = ramp.last().map_or(offset >= 0.0, |before| offset > before.offset);
        (rises && offset <= 1.0 && stop.hint.is_none()).then_some(())?;
        let color = stop.color.plain()?.premultiply().components;
        if index == 0 && offset > 0.0 {
            ramp.push(display::Stop { offset: 0.0, color });
        }
        ramp.push(display::Stop { offset, color });
        if index == last && offset < 1.0 {
            ramp.push(display::Stop { offset: 1.0, color });
        }
    }
    varies(&ramp).then(|| ramp[..].into())
}
