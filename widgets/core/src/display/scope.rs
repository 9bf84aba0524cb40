//! The clips and groups that draws are in.

use std::rc::Rc;

use kurbo::{Affine, Vec2};

use super::{Bounds, LayerEffects, Shape, whole_move, whole_translation};

/// The furthest beyond the target's edges that a filter can read its input.
const MAX_MARGIN: f32 = 1024.0;
/// The margin that a shader filter adds, on top of the reach of its group's other filters.
const SHADER_MARGIN: f32 = 256.0;
const EVERYWHERE: Bounds = Bounds::new(f32::MIN, f32::MIN, f32::MAX, f32::MAX);

/// A clip or a group, inside its parent's.
///
/// If a group's filters spread pixels, the outer clips apply to its output, not to its input.
#[derive(Debug)]
pub struct Scope {
    pub parent: Option<Rc<Scope>>,
    pub effect: Effect,
    /// The pixels in this scope that can affect the result, given its clip and all outer ones.
    pub bounds: Bounds,
    /// How far beyond the target's edges pixels can affect the result. It is zero unless a filter
    /// spreads them.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroupId(pub u64, pub u32);

impl Effect {
    #[inline]
    pub fn layer_effects(&self) -> Option<&LayerEffects> {
        match self {
            Self::Group { effects, .. } => effects.as_deref(),
            Self::Clip { .. } => None,
        }
    }

    /// The layer effects, if this is a group whose filters spread pixels, as a blur does.
    #[inline]
    pub fn spreading(&self) -> Option<&LayerEffects> {
        self.layer_effects().filter(|effects| effects.spreads())
    }

    /// Whether this does to pixels that have moved `by` what `old` did to them before.
    pub fn follows(&self, old: &Self, by: Vec2) -> bool {
        match (old, self) {
            (Self::Clip { shape, transform: from }, Self::Clip { shape: new, transform }) => {
                shape == new && whole_move(*from, *transform) == Some(by)
            }
            (
                Self::Group { id, opacity, effects: Some(old) },
                Self::Group { id: new_id, opacity: new_opacity, effects: Some(new) },
            ) => (id, opacity, old.join) == (new_id, new_opacity, new.join) && new.follows(old, by),
            _ => old == self,
        }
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

    /// The damage to the target when `bounds` changes within `scope`, after clips and filters.
    #[inline]
    pub fn cut(scope: Option<&Self>, bounds: Bounds) -> Bounds {
        match scope {
            None => bounds,
            Some(scope) if scope.margin == 0.0 => or_nothing(bounds.intersect(scope.bounds)),
            Some(scope) => scope.carry_out(bounds, usize::MAX),
        }
    }

    /// The damage from a change to `bounds`, spread by the filters of the innermost `groups`
    /// groups.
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

    /// The whole pixels of `target` that no clip of this scope or an outer one cuts, for content that
    /// moves `by`. Returns `None` if a clip is off the pixel grid.
    pub fn unclipped_part(&self, target: Bounds, by: Vec2) -> Option<Bounds> {
        self.lineage().try_fold(target, |part, scope| match &scope.effect {
            Effect::Clip { shape, transform } => {
                let [x, y] = whole_translation(*transform)?;
                Some(part.intersect(core_across(shape, by).translate(x, y)))
            }
            Effect::Group { .. } => Some(part),
        })
    }

    /// Whether this scope's filters may lack some of their input, because it lies too far beyond
    /// the edges of `target`. Their result then depends on where the scope is.
    pub fn is_cropped(&self, target: Bounds) -> bool {
        self.effect.spreading().is_some_and(|effects| {
            self.margin == MAX_MARGIN
                || effects.has_shader() && !target.inflate(self.margin).holds(self.bounds)
        })
    }

    /// Whether a clip on this scope's draws needs anti-aliasing, because it is not a pixel-aligned
    /// rectangle.
    pub(crate) fn has_soft_edge(&self) -> bool {
        let near = self.lineage().take_while(|scope| scope.effect.spreading().is_none());
        near.into_iter().any(|scope| match &scope.effect {
            Effect::Clip { shape, transform } => {
                *shape != shape.rect.round_out().into() || whole_translation(*transform).is_none()
            }
            Effect::Group { .. } => false,
        })
    }

    /// `scope` with its innermost `clips` clips removed.
    pub(crate) fn unclipped(scope: Option<&Rc<Self>>, clips: u16) -> Option<Rc<Self>> {
        let own = scope?;
        match &own.effect {
            _ if clips == 0 => Some(own.clone()),
            Effect::Clip { .. } => Self::unclipped(own.parent.as_ref(), clips - 1),
            group => Some(Self::new(Self::unclipped(own.parent.as_ref(), clips), group.clone())),
        }
    }
}

/// Whole pixels of `shape` that are clear of its corners. Where it can, this leaves out strips at
/// the ends where content that moves `by` comes and goes, since strips along it touch every row.
fn core_across(shape: &Shape, by: Vec2) -> Bounds {
    let [a, b, c, d] = shape.radii;
    let depths = match by.y.abs() >= by.x.abs() {
        true => [a[1].max(b[1]), 0.0, c[1].max(d[1]), 0.0],
        false => [0.0, b[0].max(c[0]), 0.0, a[0].max(d[0])],
    };
    let (across, largest) = (Shape::from(shape.rect).core(depths), shape.core([0.0; 4]));
    if !across.is_empty() && 2.0 * across.area() >= largest.area() { across } else { largest }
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
