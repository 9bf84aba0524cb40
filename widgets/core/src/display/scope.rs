//! The clips and groups that draws are in.

use std::rc::Rc;

use kurbo::Affine;

use super::{Bounds, LayerEffects, Shape};

/// How far beyond the target's edges a filter still sees its picture.
const MAX_MARGIN: f32 = 1024.0;
/// A shader sees this far, whatever else its group does.
const SHADER_MARGIN: f32 = 256.0;
const EVERYWHERE: Bounds = Bounds::new(f32::MIN, f32::MIN, f32::MAX, f32::MAX);

/// A clip or a group, inside its parent's.
///
/// A group whose filters spread pixels takes its picture uncut: the clips around it cut the result.
#[derive(Debug)]
pub struct Scope {
    pub parent: Option<Rc<Scope>>,
    pub effect: Effect,
    /// The pixels within it that can count, given its clip and all outer ones.
    pub bounds: Bounds,
    /// How far beyond the target's edges pixels can count. It is zero unless a filter spreads them.
    pub margin: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Clip {
        shape: Shape,
        transform: Affine,
    },
    /// The draws of one `id`, which are always consecutive, are blended as one picture.
    Group {
        id: GroupId,
        opacity: f32,
        effects: Option<Rc<LayerEffects>>,
    },
}

/// A widget, and one of its groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupId(pub u64, pub u32);

impl Effect {
    #[inline]
    pub fn layer_effects(&self) -> Option<&LayerEffects> {
        match self {
            Self::Group { effects, .. } => effects.as_deref(),
            Self::Clip { .. } => None,
        }
    }

    /// That of a group which spreads pixels.
    #[inline]
    pub fn spreading(&self) -> Option<&LayerEffects> {
        self.layer_effects().filter(|effects| effects.spreads())
    }
}

/// The pixels that `own` touches under `transform`. Off the pixel grid, anti-aliasing adds one.
#[inline(always)]
pub(super) fn touched(own: Bounds, transform: Affine) -> Bounds {
    match transform.as_coeffs() {
        _ if own.is_empty() => Bounds::NOTHING,
        [1.0, 0.0, 0.0, 1.0, x, y] => own.translate(x as f32, y as f32).round_out(),
        _ => own.transform(transform).inflate(1.0).round_out(),
    }
}

impl Scope {
    pub fn new(parent: Option<Rc<Self>>, effect: Effect) -> Rc<Self> {
        let mut margin = parent.as_ref().map_or(0.0, |parent| parent.margin);
        let mut bounds = parent.as_ref().map_or(EVERYWHERE, |parent| parent.bounds);
        if let Effect::Clip { shape, transform } = &effect {
            bounds = bounds.intersect(touched(shape.rect, *transform));
        } else if let Some(effects) = effect.spreading() {
            let (reach, frame) = (effects.reach(), effects.frame);
            let more = if effects.has_shader() { SHADER_MARGIN } else { 0.0 };
            margin = (margin + reach + more).min(MAX_MARGIN);
            bounds = match effects.has_shader() {
                _ if bounds.is_empty() => bounds,
                true => touched(frame.ink, frame.transform).inflate(reach),
                false => bounds.inflate(reach),
            };
        }
        Rc::new(Self { bounds: or_nothing(bounds), margin, parent, effect })
    }

    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scope| scope.parent.as_deref())
    }

    /// The target's pixels that change with `bounds` within `scope`.
    #[inline]
    pub fn cut(scope: Option<&Self>, bounds: Bounds) -> Bounds {
        match scope {
            None => bounds,
            Some(scope) if scope.margin == 0.0 => or_nothing(bounds.intersect(scope.bounds)),
            Some(scope) => scope.carry_out(bounds, usize::MAX),
        }
    }

    /// The pixels that change with `bounds`, outside the innermost so many `groups`.
    #[inline(never)]
    pub fn carry_out(&self, bounds: Bounds, groups: usize) -> Bounds {
        let passed = self.lineage().filter(|scope| matches!(scope.effect, Effect::Group { .. }));
        passed.take(groups).fold(or_nothing(bounds.intersect(self.bounds)), |inside, scope| {
            let Some(effects) = scope.effect.spreading().filter(|_| !inside.is_empty()) else {
                return inside;
            };
            let spread =
                if effects.has_shader() { scope.bounds } else { inside.inflate(effects.reach()) };
            or_nothing(scope.parent.as_ref().map_or(spread, |outer| spread.intersect(outer.bounds)))
        })
    }

    /// Whether the clips on what is drawn in it take more than whole rows and columns of pixels.
    pub(crate) fn has_soft_edge(&self) -> bool {
        let near = self.lineage().take_while(|scope| scope.effect.spreading().is_none());
        near.into_iter().any(|scope| match &scope.effect {
            Effect::Clip { shape, transform } => {
                *shape != shape.rect.round_out().into()
                    || super::whole_translation(*transform).is_none()
            }
            Effect::Group { .. } => false,
        })
    }

    /// This scope without its innermost so many clips.
    pub(crate) fn unclipped(scope: Option<&Rc<Self>>, clips: u16) -> Option<Rc<Self>> {
        let own = scope?;
        match &own.effect {
            _ if clips == 0 => Some(own.clone()),
            Effect::Clip { .. } => Self::unclipped(own.parent.as_ref(), clips - 1),
            group => Some(Self::new(Self::unclipped(own.parent.as_ref(), clips), group.clone())),
        }
    }
}

#[inline]
fn or_nothing(bounds: Bounds) -> Bounds {
    if bounds.is_empty() { Bounds::NOTHING } else { bounds }
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.effect == other.effect && self.parent == other.parent)
    }
}
