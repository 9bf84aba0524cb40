//! A style as a list of declarations.

use std::cell::Cell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{
    Head, Keyword, LOGICAL, Longhand, Name, Paint, Part, Prop, Shared, State, States, Template,
    Variable, keywords,
};

/// Values for some properties, to be set on a view. Its methods are those of [`Styled`].
///
/// A later value for a property replaces an earlier one. Clones share their memory.
///
/// [`Styled`]: super::Styled
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style(Option<Shared<Declarations>>);

type Declarations = SmallVec<[Declaration; 3]>;

thread_local! {
    /// An empty list that nothing else holds. A binding builds a style on each run, and builds it
    /// in the memory of the last one.
    static SPARE: Cell<Option<Shared<Declarations>>> = const { Cell::new(None) };
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Declaration {
    Set(Longhand),
    Wide {
        name: Name,
        keyword: Wide,
        important: bool,
    },
    /// A value with `var()` in it, which is parsed once the variables are known.
    Pending {
        name: Name,
        value: Rc<Template>,
        important: bool,
    },
    Custom {
        variable: Rc<Variable>,
        important: bool,
    },
    When(State, Style),
}

// Styles are kept on every node, so their size counts.
const _: () = assert!(size_of::<Declaration>() <= 24);

keywords! {
    /// The keywords that every property takes.
    pub(crate) enum Wide { Initial = "initial", Inherit = "inherit", #[default] Unset = "unset" }
}

impl Declaration {
    pub fn reset(name: Name) -> Self {
        Self::Wide { name, keyword: Wide::Initial, important: false }
    }

    pub fn longhand(&self) -> Option<&Longhand> {
        match self {
            Self::Set(longhand) => Some(longhand),
            _ => None,
        }
    }

    pub fn is_important(&self) -> bool {
        match self {
            Self::Set(longhand) => longhand.key().1.important,
            Self::Wide { important, .. }
            | Self::Pending { important, .. }
            | Self::Custom { important, .. } => *important,
            Self::When(..) => false,
        }
    }

    pub fn make_important(&mut self) {
        match self {
            Self::Set(longhand) => longhand.head_mut().important = true,
            Self::Wide { important, .. }
            | Self::Pending { important, .. }
            | Self::Custom { important, .. } => *important = true,
            Self::When(..) => {}
        }
    }

    /// The longhands that this sets.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        let (one, name) = match self {
            Self::Set(longhand) => (Some((longhand.key().0, longhand.key().1.slots)), None),
            Self::Wide { name, .. } | Self::Pending { name, .. } => (None, Some(*name)),
            Self::Custom { .. } | Self::When(..) => (None, None),
        };
        one.into_iter().chain(name.into_iter().flat_map(Name::parts))
    }

    #[inline]
    pub fn touches(&self, prop: Prop) -> bool {
        match self {
            Self::Set(longhand) => longhand.key().0 == prop,
            Self::Wide { name, .. } | Self::Pending { name, .. } => {
                name.parts().any(|part| part.0 == prop)
            }
            Self::Custom { .. } | Self::When(..) => false,
        }
    }

    /// Whether it sets only [standalone](super::Prop::is_standalone) properties, at normal rank,
    /// and to values that need no parent.
    #[inline]
    pub fn is_standalone(&self) -> bool {
        match self {
            Self::Set(longhand) => {
                matches!(longhand.key(), (prop, head) if !head.important && prop.is_standalone())
            }
            Self::Wide { name, keyword: Wide::Initial, important: false } => {
                matches!(name.standalone_parts(), [_, true])
            }
            _ => false,
        }
    }

    /// Whether any property that it sets is standalone.
    pub fn touches_standalone(&self) -> bool {
        match self {
            Self::Set(longhand) => longhand.key().0.is_standalone(),
            Self::Wide { name, .. } | Self::Pending { name, .. } => {
                matches!(name.standalone_parts(), [true, _])
            }
            Self::Custom { .. } | Self::When(..) => false,
        }
    }

    /// Whether [`Style::push`] would simply replace this declaration with `later`.
    #[inline]
    fn is_replaced_by(&self, later: &Self) -> bool {
        match (self, later) {
            (Self::Set(old), Self::Set(new)) => {
                let (prop, head) = new.key();
                old.key() == (prop, head) && head.slots == prop.all_slots()
            }
            (
                Self::Wide { name, keyword, important },
                Self::Wide { name: new_name, keyword: new_keyword, important: is_important },
            ) => (name, keyword, important) == (new_name, new_keyword, is_important),
            _ => false,
        }
    }

    /// Removes the slots that `later` overrides, and returns whether any of the declaration is
    /// left.
    pub fn survives(&mut self, later: &Self) -> bool {
        let overridden = |prop: Prop| match later {
            Self::Set(later) if later.key().0 == prop => prop.hiding(later.key().1.slots),
            Self::Wide { name, .. } | Self::Pending { name, .. } => {
                name.parts().find(|part| part.0 == prop).map_or(0, |part| prop.hiding(part.1))
            }
            _ => 0,
        };
        match self {
            _ if self.is_important() && !later.is_important() => true,
            Self::Set(longhand) => {
                longhand.head_mut().slots &= !overridden(longhand.key().0);
                longhand.key().1.slots != 0
            }
            Self::Wide { name, .. } | Self::Pending { name, .. } => {
                name.parts().any(|(prop, slots)| slots & !overridden(prop) != 0)
            }
            Self::Custom { variable: old, .. } => {
                !matches!(later, Self::Custom { variable, .. } if variable.name == old.name)
            }
            Self::When(..) => true,
        }
    }
}

impl Style {
    /// A style that sets nothing.
    pub const fn new() -> Self {
        Self(None)
    }

    /// Whether it sets nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Adds the declarations of `other`, which replace those for the same properties.
    pub fn merge(&mut self, other: &Self) {
        if self.is_empty() {
            self.clone_from(other);
        } else {
            other.declarations().iter().for_each(|declaration| self.push(declaration.clone()));
        }
    }

    /// The paints of the background that it sets, top first, and last any colour.
    pub fn background_paints(&self) -> Vec<Paint> {
        let (mut paints, mut color) = (Vec::new(), None);
        for longhand in self.declarations().iter().filter_map(Declaration::longhand) {
            match longhand {
                Longhand::BackgroundImage(_, layers) => paints = layers.to_vec(),
                Longhand::BackgroundColor(_, value) => color = Some(Paint::Color(value.clone())),
                _ => {}
            }
        }
        paints.into_iter().chain(color).filter(|paint| *paint != Paint::NONE).collect()
    }

    /// Merges, and tells whether that changed anything. A binding mostly gives the same properties
    /// each time, and then their values are replaced where they are.
    pub(crate) fn merge_changes(&mut self, other: &Self) -> bool {
        self.replace_tail(other).unwrap_or_else(|| {
            let old = self.clone();
            self.merge(other);
            *self != old
        })
    }

    /// Whether this style ends with the same declarations as `other`, ignoring their values.
    #[inline]
    fn has_tail_like(&self, other: &Self) -> bool {
        let (own, new) = (self.declarations(), other.declarations());
        let is_like =
            |start: usize| own[start..].iter().zip(new).all(|(old, new)| old.is_replaced_by(new));
        own.len().checked_sub(new.len()).is_some_and(is_like)
    }

    /// Whether its last declarations are those of `other`, and their values can be replaced.
    pub(crate) fn ends_with(&self, other: &Self) -> bool {
        self.has_tail_like(other) && self.declarations().ends_with(other.declarations())
    }

    /// Copies the values of `other` into this style's last declarations, and returns whether any
    /// changed. `None` unless they are for the same properties.
    #[inline]
    pub(crate) fn replace_tail(&mut self, other: &Self) -> Option<bool> {
        if !self.has_tail_like(other) {
            return None;
        }
        let new = other.declarations();
        let changes = !self.declarations().ends_with(new);
        if changes && let Some(list) = &mut self.0 {
            let start = list.len() - new.len();
            list[start..].clone_from_slice(new);
        }
        Some(changes)
    }

    /// Exchanges the values of this style's last declarations with those of `other`, if they are
    /// for the same properties, and says whether they were.
    #[inline]
    pub(crate) fn swap_tail(&mut self, other: &mut Self) -> bool {
        let is_like = self.has_tail_like(other);
        if is_like && let (Some(own), Some(new)) = (&mut self.0, &mut other.0) {
            match own.len() - new.len() {
                0 => std::mem::swap(own, new),
                start => own[start..].swap_with_slice(new),
            }
        }
        is_like
    }

    /// Drops the style, and keeps its memory for the next one that is built.
    #[inline]
    pub(crate) fn recycle(self) {
        if let Some(mut shared) = self.0
            && let Some(list) = Rc::get_mut(&mut shared.0).filter(|list| !list.spilled())
        {
            list.clear();
            SPARE.try_with(|spare| spare.set(Some(shared))).ok();
        }
    }

    /// The caller must leave a declaration in the list, or the style would not count as empty.
    #[inline]
    fn list_mut(&mut self) -> &mut Declarations {
        let new = || SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        self.0.get_or_insert_with(new)
    }

    /// Its last `len` declarations.
    pub(crate) fn tail(&self, len: usize) -> Self {
        let all = self.declarations();
        Self::of_list(all[all.len() - len..].iter().cloned())
    }

    /// The declarations of this style that `later` does not override.
    pub(crate) fn left_by(&self, later: &Self) -> Self {
        Self::of_list(self.surviving(later))
    }

    /// Whether this style overrides every declaration of `earlier`.
    pub(crate) fn overrides_all_of(&self, earlier: &Self) -> bool {
        earlier.surviving(self).next().is_none()
    }

    fn surviving(&self, later: &Self) -> impl Iterator<Item = Declaration> {
        self.declarations().iter().cloned().filter_map(|mut own| {
            later.declarations().iter().all(|new| own.survives(new)).then_some(own)
        })
    }

    /// Whether it may matter in which order the two are merged.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        use Declaration::{Custom, When};
        let meet = |a: &Declaration, b: &Declaration| match (a, b) {
            (Custom { .. }, Custom { .. }) | (When(..), When(..)) => true,
            _ => a.parts().any(|(prop, _)| b.parts().any(|part| part.0 == prop)),
        };
        self.declarations().iter().any(|a| other.declarations().iter().any(|b| meet(a, b)))
    }

    /// Builds a style from `declarations`, none of which may override an earlier one.
    fn of_list(declarations: impl Iterator<Item = Declaration>) -> Self {
        let mut style = Self::new();
        declarations.for_each(|each| style.append(each));
        style
    }

    pub(crate) fn of(declaration: Declaration) -> Self {
        let mut style = Self::new();
        style.push(declaration);
        style
    }

    #[inline]
    pub(crate) fn declarations(&self) -> &[Declaration] {
        self.0.as_ref().map_or(&[], |list| list)
    }

    pub(crate) fn push(&mut self, new: Declaration) {
        if let Declaration::Set(longhand) = &new
            && let prop = longhand.key().0
            && !self.declarations().iter().any(|old| old.touches(prop))
        {
            return self.append(new);
        }
        let is_of_sides =
            |each: &Declaration| each.parts().next().is_some_and(|part| part.1 & LOGICAL != 0);
        let mut may_regroup = self.declarations().iter().any(is_of_sides);
        self.push_once(new);
        // An overridden declaration may have kept two equal values from merging. Regrouping keeps
        // the style in its canonical form.
        while may_regroup {
            let old = std::mem::take(self);
            old.declarations().iter().for_each(|each| self.push_once(each.clone()));
            may_regroup = self.declarations().len() < old.declarations().len();
        }
    }

    fn push_once(&mut self, mut new: Declaration) {
        if matches!(&new, Declaration::When(_, block) if block.is_empty()) {
            return;
        }
        let list = self.list_mut();
        if let Declaration::When(state, block) = &new {
            for old in list.iter_mut() {
                match old {
                    Declaration::When(known, old) if known == state => return old.merge(block),
                    _ => {}
                }
            }
        }
        // Slots with equal values share one declaration, however they were given. But order decides
        // between a logical and a physical side, so neither is moved past the other.
        if let Declaration::Set(new) = &mut new {
            let (prop, mut passed) = (new.key().0, 0);
            let may_meet =
                |a: u8, b: u8| (a | b) & LOGICAL != 0 && (a | b) & !LOGICAL != 0 && b != 0;
            for old in list.iter().rev() {
                match old {
                    Declaration::Set(old) if old.key().0 != prop => {}
                    Declaration::Set(old)
                        if old.has_same_value(new)
                            && old.key().1.important == new.key().1.important
                            && !may_meet(old.key().1.slots, passed) =>
                    {
                        new.head_mut().slots |= old.key().1.slots;
                    }
                    _ if prop.all_slots() != 0b1111 => {}
                    _ => {
                        old.parts().filter(|part| part.0 == prop).for_each(|part| passed |= part.1)
                    }
                }
            }
        }
        list.retain_mut(|old| old.survives(&new));
        self.append(new);
    }

    /// Pushes two declarations. The second must not override all of the first.
    #[inline]
    pub(crate) fn push_pair(&mut self, pair: [Declaration; 2]) {
        if self.is_empty() {
            let (list, [first, second]) = (self.list_mut(), pair);
            list.push(first);
            list.push(second);
        } else {
            pair.into_iter().for_each(|declaration| self.push(declaration));
        }
    }

    /// Adds a declaration that is known to override none.
    pub(crate) fn append(&mut self, new: Declaration) {
        let list = self.list_mut();
        if list.len() == list.capacity() {
            list.reserve_exact((list.len() / 4).max(3));
        }
        list.push(new);
    }

    /// Sets some slots of a longhand.
    pub(crate) fn put<T>(&mut self, longhand: fn(Head, T) -> Longhand, slots: u8, value: T) {
        self.push(Declaration::Set(longhand(Head { slots, important: false }, value)));
    }

    /// Sets every slot of a longhand, with one declaration for each distinct value.
    pub(crate) fn put_each<T: Clone + PartialEq>(
        &mut self,
        longhand: fn(Head, T) -> Longhand,
        values: &[T],
    ) {
        if let [first, rest @ ..] = values
            && rest.iter().all(|value| value == first)
        {
            return self.put(longhand, (1 << values.len()) - 1, first.clone());
        }
        for (last, value) in values.iter().enumerate() {
            if !values[last + 1..].contains(value) {
                let equal = (0..=last).filter(|&slot| values[slot] == *value);
                self.put(longhand, equal.map(|slot| 1 << slot).sum(), value.clone());
            }
        }
    }

    /// Visits the declarations that hold in `states`, weakest first.
    pub(crate) fn visit<'a>(&'a self, states: States, visit: &mut impl FnMut(&'a Declaration)) {
        let mut has_blocks = false;
        for declaration in self.declarations() {
            match declaration {
                Declaration::When(..) => has_blocks = true,
                _ => visit(declaration),
            }
        }
        if has_blocks {
            for (_, state) in State::WORDS.iter().filter(|(_, state)| states.has(*state)) {
                for (_, block) in self.blocks().filter(|(known, _)| known == state) {
                    block.visit(states, visit);
                }
            }
        }
    }

    /// Whether it sets a property in any state.
    pub(crate) fn may_set(&self, prop: Prop) -> bool {
        self.declarations().iter().flat_map(Declaration::parts).any(|part| part.0 == prop)
            || self.blocks().any(|(_, block)| block.may_set(prop))
    }

    pub(crate) fn depends_on(&self, state: State) -> bool {
        self.blocks().any(|(known, block)| known == state || block.depends_on(state))
    }

    /// Whether any of the style's state blocks, such as `&:hover`, applies in `states`.
    #[inline]
    pub(crate) fn has_block_for(&self, states: States) -> bool {
        states != States::default() && self.blocks().any(|(state, _)| states.has(state))
    }

    fn blocks(&self) -> impl Iterator<Item = (State, &Self)> {
        self.declarations().iter().filter_map(|declaration| match declaration {
            Declaration::When(state, block) => Some((*state, block)),
            _ => None,
        })
    }
}
