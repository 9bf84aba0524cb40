//! The macros that turn the tables into code. The parent module says how to write a row.

/// Declares a group of the computed style and its properties, and a macro named after the table
/// that hands them to [`gather`].
macro_rules! properties {
    (
        table $table:ident in $group:ident $(.$part:ident)?: $Group:ident
        $({ $(#[$about:meta])+ $($derived:ident: $kind:ty = $start:expr => $then:ident,)* })?;
        $(
            $prop:ident($type:ty) $names:tt
            => $field:ident $(.$inner:ident)? $(: $stored:ty = $initial:expr)?,
            parse: $parse:expr, compute: $compute:expr, mix: $animated:ident $(in $range:expr)?,
            affects: $affects:ident, rust: $rust:expr;
            $($(#[doc = $doc:tt])* .$setter:ident($($inputs:tt)*) $([$slots:tt])? = $value:expr;)*
        )+
        $(--- $($methods:tt)+)?
    ) => {
        group_struct! { $Group [$($(#[$about])+)?]
            [$($($derived: $kind = $start,)*)? $($($field: $stored = $initial,)?)+] }

        fn group(style: &Computed) -> &$Group {
            &style.$group$(.$part)?
        }

        #[inline]
        fn group_mut(style: &mut Computed) -> &mut $Group {
            &mut (*Rc::make_mut(&mut style.$group))$(.$part)?
        }

        pub(super) fn add_changes(old: &Computed, new: &Computed, all: &mut Changes) {
            let (a, b) = (group(old), group(new));
            if !std::ptr::eq(a, b) {
                $(all.add_if(Affects::$affects, || a.$field$(.$inner)? != b.$field$(.$inner)?);)+
                $($(all.add_if(Affects::$then, || a.$derived != b.$derived);)*)?
            }
        }

        #[allow(non_upper_case_globals, reason = "each is named as its `Prop` is")]
        impl Property {$(
            pub(super) const $prop: Self = {
                const RUST: Printer<$type> = $rust;
                const SETTERS: &[(&str, Sets)] = &[$((stringify!($setter), sets!($($slots)?))),*];
                assert!(!SETTERS.is_empty() || matches!(RUST, WithOthers), "it needs a setter");
                macro_rules! field {
                    (mut $s:expr, $i:expr) => {
                        *slot!($names &mut group_mut($s).$field$(.$inner)?, at_mut $i)
                    };
                    ($s:expr, $i:expr) => { *slot!($names &group($s).$field$(.$inner)?, at $i) };
                }
                Self {
                    names: names!($names),
                    is_inherited: matches!(stringify!($group).as_bytes(), b"text" | b"inherited"),
                    affects: Affects::$affects,
                    setters: SETTERS,
                    parse: |p, head| Ok(p.maybe($parse)?.map(|value| Longhand::$prop(head, value))),
                    apply: |longhand, slots, to| {
                        let Longhand::$prop(_, value) = longhand else { return false };
                        let compute: fn(&$type, &Computed) -> _ = $compute;
                        let value = compute(value, to);
                        $(let value = Mix::clamped(value, $range);)?
                        let differs = |_i: &usize| !PartialEq::eq(&field!(to, *_i), &value);
                        let Some(first) = each_slot(slots).find(differs) else { return false };
                        let _own = group_mut(to);
                        for _i in each_slot(slots & !1 << first) {
                            *slot!($names &mut _own.$field$(.$inner)?, at_mut _i) = Clone::clone(&value);
                        }
                        *slot!($names &mut _own.$field$(.$inner)?, at_mut first) = value;
                        true
                    },
                    differs: |_i, a, b| {
                        !std::ptr::eq(group(a), group(b)) && field!(a, _i) != field!(b, _i)
                    },
                    copy: |_i, from, to| field!(mut to, _i) = Clone::clone(&field!(from, _i)),
                    mixing: mixing!($animated $(in $range)?, |_i, blend, to| {
                        let [a, b] = blend.ends;
                        let mixed = Mix::mix(&field!(a, _i), &field!(b, _i), blend);
                        mixed.map(|value| field!(mut to, _i) = value).is_some()
                    }),
                    rust: |value, slot| RUST.print(value.downcast_ref()?, slot),
                }
            };
        )+}

        macro_rules! $table {
            ($tables:tt $found:tt) => {
                gather! { $tables $found { $table [$($prop($type))+] [
                    $($(
                        #[doc = setter_doc!($names [$($slots)?] $($doc)*)]
                        fn $setter(mut self, $($inputs)*) -> Self {
                            put!(self.style_mut(), $prop $($slots)?, $value);
                            self
                        }
                    )*)+
                    $($($methods)+)?
                ] } }
            };
        }
    };
}

/// A table with no description only adds rows to a group that another declares.
macro_rules! group_struct {
    ($Group:ident [] []) => {};
    ($Group:ident [$($about:tt)+] [$($field:ident: $type:ty = $initial:expr,)+]) => {
        $($about)+
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $Group { $(pub $field: $type),+ }

        #[allow(clippy::derivable_impls, reason = "only some groups' initial values are defaults")]
        impl Default for $Group {
            fn default() -> Self {
                Self { $($field: $initial),+ }
            }
        }
    };
}

macro_rules! names {
    ([$($name:literal $(| $alias:literal)*),+]) => { &[$(&[$name $(, $alias)*]),+] };
}

/// The field of a property with one slot is not indexed.
#[rustfmt::skip]
macro_rules! slot {
    ([$($name:literal)|+] $field:expr, $at:ident $slot:expr) => { $field };
    ($names:tt $field:expr, $at:ident $slot:expr) => { $field.$at($slot) };
}

/// A setter of one slot that has no description is described by that slot's name.
#[rustfmt::skip]
macro_rules! setter_doc {
    ($names:tt $slots:tt $($doc:literal)+) => { concat!($($doc, "\n"),+) };
    ([$name:literal $(| $alias:literal)*] []) => { concat!("`", $name, "`.") };
    ([$name:literal $($rest:tt)*] [0b01]) => { setter_doc!([$name] []) };
    ([$name:literal $($rest:tt)*] [0b0001]) => { setter_doc!([$name] []) };
    ([$($a:literal)|+, $($rest:tt)+] [0b10]) => { setter_doc!([$($rest)+] [0b01]) };
    ([$($a:literal)|+, $($rest:tt)+] [0b0010]) => { setter_doc!([$($rest)+] [0b01]) };
    ([$($a:literal)|+, $($rest:tt)+] [0b0100]) => { setter_doc!([$($rest)+] [0b0010]) };
    ([$($a:literal)|+, $($rest:tt)+] [0b1000]) => { setter_doc!([$($rest)+] [0b0100]) };
}

#[rustfmt::skip]
macro_rules! mixing {
    (never, $mix:expr) => { None };
    ($animated:ident in $range:expr, $mix:expr) => {
        Some(Mixing { animated: Animated::$animated, range: $range, mix: $mix })
    };
}

#[rustfmt::skip]
macro_rules! sets {
    () => { Sets::All };
    (each) => { Sets::Each };
    ($slots:literal) => { Sets::Only($slots) };
}

macro_rules! put {
    ($style:expr, $prop:ident each, $values:expr) => { $style.put_each(Longhand::$prop, &$values) };
    ($style:expr, $prop:ident $($slots:literal)?, $value:expr) => {
        $style.put(Longhand::$prop, const { slots_of!($prop $($slots)?) }, $value)
    };
}

/// The slots that are given, or else all that are not logical.
#[rustfmt::skip]
macro_rules! slots_of {
    ($prop:ident) => { Prop::$prop.all_slots() };
    ($prop:ident $slots:literal) => { $slots };
}

/// Asks each table in turn for its rows, then declares what needs them all.
macro_rules! gather {
    ([$next:ident $($tables:ident)*] [$($found:tt)*] $($last:tt)?) => {
        $next! { [$($tables)*] [$($found)* $($last)?] }
    };
    ([] [$($found:tt)*] $last:tt) => { gather! { @all $($found)* $last } };
    (@all $({ $table:ident [$($prop:ident($type:ty))+] [$($setters:tt)*] })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Prop { $($($prop,)+)+ }

        /// A property with its declared value. Its layout is fixed, so that `key` is two loads.
        #[derive(Clone, Debug, PartialEq)]
        #[repr(u8)]
        pub(crate) enum Longhand { $($($prop(Head, $type),)+)+ }

        static ROWS: [Property; Prop::ALL.len()] = [$($(Property::$prop,)+)+];

        impl Prop {
            pub const ALL: &[Self] = &[$($(Self::$prop,)+)+];
        }

        impl Longhand {
            #[inline]
            pub fn key(&self) -> (Prop, Head) {
                match self { $($(Self::$prop(head, _) => (Prop::$prop, *head),)+)+ }
            }

            pub fn value(&self) -> &dyn ToCss {
                match self { $($(Self::$prop(_, value) => value,)+)+ }
            }

            /// Writes the computed value to some slots. A group stays shared if it has that value,
            /// and this then gives false.
            #[inline]
            pub fn apply(&self, slots: u8, to: &mut Computed) -> bool {
                slots != 0 && (self.key().0.row().apply)(self, slots, to)
            }

            pub fn head_mut(&mut self) -> &mut Head {
                match self { $($(Self::$prop(head, _))|+)|+ => head }
            }

            pub fn has_same_value(&self, other: &Self) -> bool {
                match (self, other) {
                    $($((Self::$prop(_, a), Self::$prop(_, b)) => a == b,)+)+
                    _ => false,
                }
            }
        }

        impl Changes {
            pub fn between(old: &Computed, new: &Computed) -> Self {
                let mut changes = Self::default();
                $($table::add_changes(old, new, &mut changes);)+
                changes
            }
        }

        /// The methods that the tables add to `Styled`.
        macro_rules! typed_setters { () => { $($($setters)*)+ } }
    };
}

/// Declares functions from our keywords to taffy's. Each is followed by taffy's, if that differs.
macro_rules! to_taffy {
    ($($name:ident: $ours:ident => $theirs:ident { $($from:ident $($to:ident)?),+ })+) => {$(
        fn $name(value: &$ours, _: &Computed) -> taffy::$theirs {
            match value { $($ours::$from => to_taffy!(@ $theirs $($to)? $from)),+ }
        }
    )+};
    (@ $theirs:ident $word:ident $($ours:ident)?) => { taffy::$theirs::$word };
}
