//! Resolves a node's declarations, from the theme, the app's sheet and its own style.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::*;
use crate::style::motion::Keyframes;

/// The number of results that are remembered, each in the place that its inputs hash to.
const RESULTS: usize = 256;
/// The number of parsed substitutions, and their bytes of text, at which they are forgotten.
const SUBSTITUTIONS: (usize, usize) = (4096, 1 << 20);

pub(crate) struct Cascade {
    sheets: [Stylesheet; 2],
    scheme: ColorScheme,
    /// Takes effect with the next sheets or scheme.
    pub preferences: super::Preferences,
    index: RuleIndex,
    initial: Rc<Computed>,
    results: Vec<Option<Remembered>>,
    last_patch: Option<Patched>,
    recent: RecentGroups,
    substitutions: RefCell<Substitutions>,
}

/// All that a result depends on. It holds the parent's groups, so their addresses stay unique.
struct Remembered {
    matched: Matched,
    inline: Style,
    states: States,
    text: Rc<TextStyle>,
    inherited: Rc<Inherited>,
    result: Rc<Computed>,
}

/// A patch, which the next node shares if it was styled alike and has changed alike.
struct Patched {
    old: Rc<Computed>,
    inline: Style,
    states: States,
    result: Rc<Computed>,
}

/// Ems and `currentcolor` need the font size and the colour, which are therefore written first.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    FontSizeAndColor,
    Others,
}

#[derive(Default)]
struct RecentGroups {
    layout: Recent<LayoutStyle>,
    border: Recent<Borders>,
    effects: Recent<Effects>,
    motion: Recent<Timing>,
    text: Recent<TextStyle>,
    inherited: Recent<Inherited>,
}

#[derive(Default)]
struct Substitutions {
    parsed: FxHashMap<(Name, Result<String, String>), Style>,
    bytes: usize,
}

impl Default for Cascade {
    fn default() -> Self {
        Self {
            sheets: Default::default(),
            scheme: ColorScheme::Light,
            preferences: Default::default(),
            index: RuleIndex::default(),
            initial: Computed::initial(),
            results: Vec::new(),
            last_patch: None,
            recent: RecentGroups::default(),
            substitutions: RefCell::default(),
        }
    }
}

impl Cascade {
    /// Every node needs a restyle after this.
    pub fn set_sheets(&mut self, theme: Stylesheet, app: Stylesheet) {
        self.sheets = [theme, app];
        self.set_scheme(self.scheme);
    }

    /// Every node needs a restyle after this.
    pub fn set_scheme(&mut self, scheme: ColorScheme) {
        self.scheme = scheme;
        self.index = RuleIndex::new(&self.sheets, scheme, self.preferences);
        self.results.clear();
    }

    pub fn keyframes(&self, name: &str) -> Option<&Keyframes> {
        self.index.keyframes.get(name)
    }

    pub fn affected(&self, element: impl Element, inline: &Style, change: Change) -> Affected<'_> {
        let mut affected = self.index.affected(element, change);
        affected.itself |= matches!(change, Change::State(state) if inline.depends_on(state));
        affected
    }

    pub fn compute(
        &mut self,
        element: impl Element,
        inline: &Style,
        parent: &Computed,
        scale: f64,
    ) -> Rc<Computed> {
        let (matched, states, scale) =
            (self.index.matching(element), element.states(), scale as f32);
        let mut hasher = FxHasher::default();
        (&matched[..], states, Rc::as_ptr(&parent.text), Rc::as_ptr(&parent.inherited))
            .hash(&mut hasher);
        inline.declarations().iter().for_each(|each| hasher.write_u64(fingerprint(each)));
        let place = hasher.finish() as usize % RESULTS;
        self.results.resize_with(RESULTS, || None);
        if let Some(known) = &self.results[place]
            && Rc::ptr_eq(&known.text, &parent.text)
            && Rc::ptr_eq(&known.inherited, &parent.inherited)
            && (known.states, known.result.scale) == (states, scale)
            && known.matched == matched
            && known.inline == *inline
        {
            return known.result.clone();
        }

        let (text, inherited) = (parent.text.clone(), parent.inherited.clone());
        let mut style = Computed { text, inherited, scale, ..(*self.initial).clone() };
        if style.inherited.scheme != self.scheme {
            Rc::make_mut(&mut style.inherited).scheme = self.scheme;
        }
        let mut declarations = SmallVec::<[&Declaration; 32]>::new();
        let rules = matched.iter().map(|&rule| &self.index.rules[rule as usize].style);
        for each in rules.chain([inline]) {
            each.visit(states, &mut |declaration| declarations.push(declaration));
        }
        style.has_important = declarations.iter().any(|declaration| declaration.is_important());
        if style.has_important {
            declarations.sort_by_key(|declaration| declaration.is_important());
        }
        let inherits_explicitly = self.apply(&declarations, parent, &mut style);
        self.recent.share(&mut style);

        let result = Rc::new(style);
        if inherits_explicitly {
            parent.has_explicit_heir.set(true);
        } else {
            let (text, inherited) = (parent.text.clone(), parent.inherited.clone());
            let (inline, result) = (inline.clone(), result.clone());
            self.results[place] =
                Some(Remembered { matched, inline, states, text, inherited, result });
        }
        result
    }

    /// What the cascade would give a node that had `old`, when its own style has changed only in
    /// [standalone](Prop::is_standalone) properties. Its own declarations beat all rules, so none
    /// is matched. `None` where that does not hold.
    pub fn patch(
        &mut self,
        old: &Rc<Computed>,
        inline: &Style,
        states: States,
    ) -> Option<Rc<Computed>> {
        if old.has_important || old.look.fills_text() {
            return None;
        }
        if let Some(last) = &self.last_patch
            && Rc::ptr_eq(&last.old, old)
            && (last.states, &last.inline) == (states, inline)
        {
            return Some(last.result.clone());
        }
        let (mut list, mut are_plain) = (SmallVec::<[&Declaration; 16]>::new(), true);
        inline.visit(states, &mut |declaration| {
            if declaration.touches_standalone() {
                are_plain &= declaration.is_standalone();
                list.push(declaration);
            }
        });
        are_plain.then_some(())?;
        let mut style = (**old).clone();
        style.inherited.variables.asked.take();
        self.write(list.iter().copied(), old, &mut style, Stage::Others);
        style.finish_look();
        style.variables_used = style.variables_used | style.inherited.variables.asked.take();
        let result = Rc::new(style);
        // Only a style that others share can come again.
        if Rc::strong_count(old) > 1 {
            let (old, inline, result) = (old.clone(), inline.clone(), result.clone());
            self.last_patch = Some(Patched { old, inline, states, result });
        }
        Some(result)
    }

    /// As [`Self::patch`], in place, for a node in no state that has only been given the fills
    /// that `given` ends with. `style` is then due to be finished.
    pub fn refill(&self, style: &mut Computed, given: &Style) {
        let all = given.declarations();
        let start = all.iter().rposition(|each| !each.is_fill()).map_or(0, |last| last + 1);
        style.inherited.variables.asked.take();
        self.write(all[start..].iter(), &self.initial, style, Stage::Others);
        style.variables_used = style.variables_used | style.inherited.variables.asked.take();
    }

    /// The declarations that win on an element, with `var()` substituted.
    #[cfg(feature = "inspector")]
    pub fn declared(&self, element: impl Element, inline: &Style, variables: &Variables) -> Style {
        let (matched, mut all) = (self.index.matching(element), Style::new());
        let rules = matched.iter().map(|&rule| &self.index.rules[rule as usize].style);
        for each in rules.chain([inline]) {
            each.visit(element.states(), &mut |given| match self.substitute(given, variables) {
                None => all.push(given.clone()),
                Some(style) => {
                    for mut part in style.declarations().iter().cloned() {
                        if given.is_important() {
                            part.make_important();
                        }
                        all.push(part);
                    }
                }
            });
        }
        all
    }

    /// Applies declarations, given weakest first, and tells whether any took a value from a group
    /// of the parent's that is not inherited.
    pub fn apply(&self, list: &[&Declaration], parent: &Computed, style: &mut Computed) -> bool {
        style.inherited.variables.asked.take();
        let mut custom = FxHashMap::default();
        for declaration in list {
            if let Declaration::Custom { variable, .. } = declaration {
                custom.insert(&*variable.name, &variable.value);
            }
        }
        if !custom.is_empty() {
            style.variables_used = NameSet::ALL;
            let variables = style.inherited.variables.with(&custom);
            if variables != style.inherited.variables {
                Rc::make_mut(&mut style.inherited).variables = variables;
            }
        }
        let substituted: SmallVec<[Style; 8]> = (list.iter())
            .filter_map(|declaration| self.substitute(declaration, &style.inherited.variables))
            .collect();
        let mut substituted = substituted.iter();
        let mut flat = SmallVec::<[&Declaration; 32]>::new();
        for &declaration in list {
            match declaration {
                Declaration::Pending { .. } => {
                    flat.extend(substituted.next().into_iter().flat_map(Style::declarations));
                }
                _ => flat.push(declaration),
            }
        }

        self.write(flat.iter().copied(), parent, style, Stage::FontSizeAndColor);
        let inherits_explicitly = self.write(flat.iter().copied(), parent, style, Stage::Others);
        style.finish();
        style.variables_used = style.variables_used | style.inherited.variables.asked.take();
        inherits_explicitly
    }

    /// Writes one stage's properties from declarations that have no `var()`.
    fn write<'a>(
        &self,
        list: impl DoubleEndedIterator<Item = &'a Declaration>,
        parent: &Computed,
        style: &mut Computed,
        stage: Stage,
    ) -> bool {
        // Strongest first, so that each slot is written once.
        let mut written = [0u8; Prop::ALL.len()];
        let mut inherits_explicitly = false;
        let mut claim = |prop: Prop, slots: u8| {
            let is_first = matches!(prop, Prop::FontSize | Prop::Color);
            let due = is_first == (stage == Stage::FontSizeAndColor);
            let free = if due { slots & !written[prop as usize] } else { 0 };
            written[prop as usize] |= free;
            free
        };
        for declaration in list.rev() {
            match declaration {
                Declaration::Set(longhand) => {
                    let (prop, head) = longhand.key();
                    each_slot(claim(prop, head.slots)).for_each(|slot| longhand.apply(slot, style));
                }
                Declaration::Wide { name, keyword, .. } => {
                    for (prop, slots) in name.parts() {
                        let inherits = match keyword {
                            Wide::Unset => prop.row().is_inherited,
                            _ => *keyword == Wide::Inherit,
                        };
                        inherits_explicitly |= inherits && !prop.row().is_inherited;
                        let from = if inherits { parent } else { &self.initial };
                        for slot in each_slot(claim(prop, slots)) {
                            prop.copy(slot, from, style);
                        }
                    }
                }
                _ => {}
            }
        }
        inherits_explicitly
    }

    /// What a declaration with `var()` comes to. One that turns out invalid is `unset`, as in CSS.
    fn substitute(&self, declaration: &Declaration, variables: &Variables) -> Option<Style> {
        let Declaration::Pending { name, value, .. } = declaration else { return None };
        let mut text = String::with_capacity(64);
        let expanded = value.expand(&mut |name| variables.get(name).cloned(), &mut text);
        let Substitutions { parsed, bytes } = &mut *self.substitutions.borrow_mut();
        if parsed.len() >= SUBSTITUTIONS.0 || *bytes >= SUBSTITUTIONS.1 {
            parsed.clear();
            *bytes = 0;
        }
        let entry = parsed.entry((*name, expanded.map(|()| text)));
        let style = entry.or_insert_with_key(|(name, text)| {
            *bytes += text.as_ref().map_or(0, String::len);
            let value = text.clone().and_then(|text| crate::style::css::parse_value(*name, &text));
            value.unwrap_or_else(|cause| {
                crate::log_error(format_args!("{}: {cause}", name.as_str()));
                Style::of(Declaration::Wide { name: *name, keyword: Wide::Unset, important: false })
            })
        });
        Some(style.clone())
    }
}

impl RecentGroups {
    fn share(&mut self, style: &mut Computed) {
        self.layout.share(&mut style.layout);
        self.text.share(&mut style.text);
        self.inherited.share(&mut style.inherited);
        if let Some(look) = Rc::get_mut(&mut style.look) {
            self.border.share(&mut look.border.0);
            self.effects.share(&mut look.effects.0);
            self.motion.share(&mut look.motion.0);
        }
    }
}

/// A quick hash of the values that most often tell one node's style from another's.
fn fingerprint(declaration: &Declaration) -> u64 {
    use Longhand::*;
    let Declaration::Set(longhand) = declaration else { return 0 };
    let value = match longhand {
        Size(_, v) | Inset(_, v) | Padding(_, v) | Margin(_, v) | Gap(_, v) | FontSize(_, v) => {
            v.px.to_bits() ^ v.fraction.to_bits().rotate_left(16)
        }
        BackgroundColor(_, v) | BorderColor(_, v) | Color(_, v) => match v.0 {
            ColorRepr::Bytes(bytes) => u32::from_le_bytes(bytes),
            ColorRepr::Opaque([r, g, b]) => (r + 3.1 * g + 9.7 * b).to_bits(),
            _ => 0,
        },
        _ => 0,
    };
    u64::from(value) << 8 | longhand.key().0 as u64
}
