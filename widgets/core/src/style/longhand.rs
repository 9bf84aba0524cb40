//! The code that is made from the table of longhand properties.

/// What a declaration says besides its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Head {
    /// A bit for each slot that it sets.
    pub slots: u8,
    pub important: bool,
}

/// The indices of the bits in `slots`.
pub(crate) fn each_slot(slots: u8) -> impl DoubleEndedIterator<Item = usize> {
    (0..4).filter(move |slot| slots & 1 << slot != 0)
}

macro_rules! longhands {
    ($($prop:ident: $type:ty, [$($name:literal),+], $parse:expr, $compute:expr
        => $group:ident $(.$field:ident)+ $([$slot:ident])? $(, $mix:ident)?;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Prop { $($prop),+ }

        /// A property with its declared value.
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum Longhand { $($prop(Head, $type)),+ }

        impl Prop {
            pub const ALL: &[Self] = &[$(Self::$prop),+];

            /// The CSS name of each slot.
            pub const fn names(self) -> &'static [&'static str] {
                match self { $(Self::$prop => &[$($name),+]),+ }
            }

            pub fn parse(self, p: &mut Input, slots: u8) -> Parsed<Longhand> {
                use crate::style::css::parse::*;
                let head = Head { slots, important: false };
                Ok(match self { $(Self::$prop => Longhand::$prop(head, $parse(p)?)),+ })
            }

            pub fn is_inherited(self) -> bool {
                match self { $(Self::$prop => matches!(stringify!($group), "text" | "inherited")),+ }
            }

            pub fn differs(self, slot: usize, a: &Computed, b: &Computed) -> bool {
                match self {$(
                    Self::$prop => !Rc::ptr_eq(&a.$group, &b.$group)
                        && (&a.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?
                            != (&b.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?,
                )+}
            }

            pub fn is_layout(self) -> bool {
                match self { $(Self::$prop => matches!(stringify!($group), "layout")),+ }
            }

            pub fn mixes(self) -> bool {
                match self { $(Self::$prop => if_mixes!($($mix)?, true)),+ }
            }

            /// Writes a value between the two ends of `blend`, and tells whether there is one.
            pub fn mix(self, slot: usize, blend: &mut Blend, to: &mut Computed) -> bool {
                let [a, b] = blend.ends;
                match self {$(
                    Self::$prop => if_mixes!($($mix)?, Mix::mix(
                        (&a.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?,
                        (&b.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?,
                        blend,
                    ).map(|value| {
                        *(&mut Rc::make_mut(&mut to.$group)$(.$field)+)
                            $(.at_mut(slot_of!($slot, slot)))? = value;
                    }).is_some()),
                )+}
            }

            pub fn copy(self, slot: usize, from: &Computed, to: &mut Computed) {
                if self.differs(slot, from, to) {
                    match self {$(
                        Self::$prop => Clone::clone_from(
                            (&mut Rc::make_mut(&mut to.$group)$(.$field)+)
                                $(.at_mut(slot_of!($slot, slot)))?,
                            (&from.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?,
                        ),
                    )+}
                }
            }
        }

        impl Longhand {
            pub fn key(&self) -> (Prop, Head) {
                match self { $(Self::$prop(head, _) => (Prop::$prop, *head)),+ }
            }

            pub fn value(&self) -> &dyn crate::style::css::ToCss {
                match self { $(Self::$prop(_, value) => value),+ }
            }

            pub fn head_mut(&mut self) -> &mut Head {
                match self { $(Self::$prop(head, _))|+ => head }
            }

            pub fn has_same_value(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Self::$prop(_, a), Self::$prop(_, b)) => a == b,)+
                    _ => false,
                }
            }

            /// Writes the computed value to one slot. A group stays shared if it has that value.
            pub fn apply(&self, slot: usize, to: &mut Computed) {
                match self {$(
                    Self::$prop(_, value) => {
                        let value = $compute(value, &*to);
                        if differ((&to.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?, &value) {
                            *(&mut Rc::make_mut(&mut to.$group)$(.$field)+)
                                $(.at_mut(slot_of!($slot, slot)))? = value;
                        }
                    }
                )+}
            }
        }
    };
}

/// The second argument. The first only drives the optional repetition around the call.
macro_rules! slot_of {
    ($marker:ident, $slot:expr) => {
        $slot
    };
}

/// The second argument for a row with `mix`, and `false` for the others.
macro_rules! if_mixes {
    ($marker:ident, $then:expr) => {
        $then
    };
    (, $then:expr) => {
        false
    };
}

pub(super) use {if_mixes, longhands, slot_of};

pub(super) fn differ<T: PartialEq>(a: &T, b: &T) -> bool {
    a != b
}

/// A computed value with one part for each slot.
pub(super) trait Slots<T> {
    fn at(&self, slot: usize) -> &T;
    fn at_mut(&mut self, slot: usize) -> &mut T;
}

impl<T, const N: usize> Slots<T> for [T; N] {
    fn at(&self, slot: usize) -> &T {
        &self[slot]
    }

    fn at_mut(&mut self, slot: usize) -> &mut T {
        &mut self[slot]
    }
}

macro_rules! slots {
    ($($type:ident: $($field:ident)+;)+) => {$(
        impl<T> Slots<T> for taffy::$type<T> {
            fn at(&self, slot: usize) -> &T {
                [$(&self.$field),+][slot]
            }

            fn at_mut(&mut self, slot: usize) -> &mut T {
                [$(&mut self.$field),+].into_iter().nth(slot).expect("a slot for each name")
            }
        }
    )+};
}

slots! {
    Rect: top right bottom left;
    Size: width height;
    Line: start end;
}
