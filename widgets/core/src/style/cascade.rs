//! Resolves a node's declarations, from the theme, the app's sheet and its own style.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::*;

/// The size of the direct-mapped cache of computed styles, indexed by a hash of their inputs.
const RESULTS: usize = 256;
/// The cache of parsed `var()` substitutions is cleared at this many entries or bytes of text.
const SUBSTITUTIONS: (usize, usize) = (4096, 1 << 20);

pub(crate) struct Cascade {
    sheets: [Stylesheet; 2],
    scheme: ColorScheme,
    /// Takes effect with the next sheets or scheme.
    pub preferences: super::Preferences,
    pub index: RuleIndex,
    /// Takes effect with the next sheets or scheme.
    pub assets: Rc<Assets>,
    /// What a window's root inherits.
    initial_variables: Variables,
    initial: Rc<Computed>,
    results: Vec<Option<CachedStyle>>,
    recent: RecentGroups,
    substitutions: RefCell<Substitutions>,
}

/// A cached style with all its inputs. It keeps the parent's groups alive, so that their addresses
/// cannot be reused.
struct CachedStyle {
    matched: Matched,
    inline: Style,
    states: States,
    is_root: bool,
    text: Rc<TextStyle>,
    inherited: Rc<Inherited>,
    result: Rc<Computed>,
}

/// Ems, `currentcolor` and logical sides need the font size, the colour and the direction, which are
/// therefore written first.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    First,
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
            assets: Rc::default(),
            initial_variables: Variables::default(),
            initial: Computed::initial(),
            results: Vec::new(),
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
        let facts = Facts { scheme, preferences: self.preferences, ..Facts::default() };
        self.index = RuleIndex::new(&self.sheets, facts);
        self.initial_variables = Variables::initial(&self.index.registry);
        self.results.clear();
    }

    /// The style of a node in these `states` that has `matched` some rules.
    pub fn compute(
        &mut self,
        (matched, inline, states): (Matched, &Style, States),
        parent: Option<&Computed>,
        scale: f64,
        site: &mut dyn Site,
    ) -> Rc<Computed> {
        let (is_root, parent, scale) =
            (parent.is_none(), parent.unwrap_or(&self.initial), scale as f32);
        let mut hasher = FxHasher::default();
        (&matched[..], states, Rc::as_ptr(&parent.text), Rc::as_ptr(&parent.inherited))
            .hash(&mut hasher);
        inline.declarations().iter().for_each(|each| hasher.write_u64(fingerprint(each)));
        let place = hasher.finish() as usize % RESULTS;
        self.results.resize_with(RESULTS, || None);
        if let Some(known @ CachedStyle { result, .. }) = &self.results[place]
            && Rc::ptr_eq(&known.text, &parent.text)
            && Rc::ptr_eq(&known.inherited, &parent.inherited)
            && (known.states, known.is_root, result.scale) == (states, is_root, scale)
            && known.matched == matched
            && known.inline == *inline
            && (result.surroundings.as_ref())
                .is_none_or(|had| had.measures == site.measures(result.uses.get(), &result.text))
        {
            return result.clone();
        }

        let (text, inherited) = (parent.text.clone(), parent.inherited.clone());
        let mut style = Computed { text, inherited, scale, ..(*self.initial).clone() };
        if is_root {
            let inherited = Rc::make_mut(&mut style.inherited);
            (inherited.scheme, inherited.variables) = (self.scheme, self.initial_variables.clone());
        } else if style.inherited.variables.has_local {
            Rc::make_mut(&mut style.inherited).variables.has_local = false;
        }
        let own_size =
            is_root.then(|| self.find_root_size((&matched, inline, states), &mut style, site));
        let mut declarations = self.in_order(&matched, inline, states, |_| true);
        style.has_important = declarations.last().is_some_and(|last| last.is_important());
        style.stray = Stray::of(declarations.iter().copied());
        declarations.extend(own_size.iter().flatten());
        let inherits_explicitly = self.apply_at(&declarations, parent, &mut style, site);
        drop(declarations);
        self.recent.share(&mut style);

        let result = Rc::new(style);
        if inherits_explicitly {
            parent.has_explicit_heir.set(true);
        } else {
            let (text, inherited) = (parent.text.clone(), parent.inherited.clone());
            let (inline, result) = (inline.clone(), result.clone());
            self.results[place] =
                Some(CachedStyle { matched, inline, states, is_root, text, inherited, result });
        }
        result
    }

    /// The declarations that apply, weakest first, from the node's inline style and from the
    /// matched rules that pass `counts`.
    fn in_order<'a>(
        &'a self,
        matched: &Matched,
        inline: &'a Style,
        states: States,
        counts: impl Fn(&RankedRule) -> bool,
    ) -> SmallVec<[&'a Declaration; 32]> {
        let (mut plain, mut important) = (SmallVec::<[_; 32]>::new(), Vec::new());
        let rules =
            matched.iter().map(|&rule| &self.index.rules[rule as usize]).filter(|own| counts(own));
        for (style, important_rank) in
            rules.map(|own| (&own.rule.style, own.important_rank)).chain([(inline, u32::MAX)])
        {
            style.visit(states, &mut |each| match each.is_important() {
                true => important.push((important_rank, each)),
                false => plain.push(each),
            });
        }
        important.sort_by_key(|(important_rank, _)| *important_rank);
        plain.extend(important.into_iter().map(|(_, each)| each));
        plain
    }

    /// Sets the size of a rem to the font size that the app gives the root, ignoring `body` rules.
    /// Unless one of those sets a size, it returns a declaration that fixes the root's own font
    /// size, since a rem in the root's `font-size` is still 16 pixels.
    fn find_root_size(
        &self,
        (matched, inline, states): (&Matched, &Style, States),
        style: &mut Computed,
        site: &mut dyn Site,
    ) -> Option<Declaration> {
        let is_of_body = |own: &RankedRule| {
            own.rule.selector.subject().contains(&Simple::Page { is_body: true })
        };
        let sets_size = |counts: &dyn Fn(&RankedRule) -> bool, inline| {
            let all = self.in_order(matched, inline, states, counts);
            all.iter().flat_map(|each| each.parts()).any(|part| part.0 == Prop::FontSize)
        };
        sets_size(&|own| !own.is_of_theme && !is_of_body(own), inline).then_some(())?;
        let mut page = style.clone();
        self.apply_at(
            &self.in_order(matched, inline, states, |own| !is_of_body(own)),
            &self.initial,
            &mut page,
            site,
        );
        Rc::make_mut(&mut style.inherited).root_size = page.text.size;
        style.uses = page.uses;
        let size =
            Longhand::FontSize(Head { slots: 1, important: true }, Length::px(page.text.size));
        (!sets_size(&is_of_body, &Style::new())).then_some(Declaration::Set(size))
    }

    /// Runs [`Self::apply`], and repeats it if the style turns out to depend on its surroundings.
    pub fn apply_at(
        &self,
        list: &[&Declaration],
        parent: &Computed,
        style: &mut Computed,
        site: &mut dyn Site,
    ) -> bool {
        let (text, inherited) = (style.text.clone(), style.inherited.clone());
        let inherits_explicitly = self.apply(list, parent, style);
        let uses = style.uses.get();
        if !uses.is_empty() {
            let (measures, assets) = (site.measures(uses, &style.text), self.assets.clone());
            style.surroundings = Some(Rc::new(Surroundings { measures, assets }));
            (style.text, style.inherited) = (text, inherited);
            self.apply(list, parent, style);
        }
        inherits_explicitly
    }

    /// The declarations that win on an element, with `var()` substituted.
    #[cfg(feature = "inspector")]
    pub fn declared(
        &self,
        (matched, inline, states): (Matched, &Style, States),
        variables: &Variables,
    ) -> Style {
        let mut all = Style::new();
        for given in self.in_order(&matched, inline, states, |_| true) {
            match self.substitute(given, variables) {
                None => all.push(given.clone()),
                Some(style) => {
                    for mut part in style.declarations().iter().cloned() {
                        if given.is_important() {
                            part.make_important();
                        }
                        all.push(part);
                    }
                }
            }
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
            let variables = style.inherited.variables.with(
                &custom,
                &parent.inherited.variables,
                &self.index.registry,
            );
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

        let sets_color = |each: &&&Declaration| each.parts().any(|part| part.0 == Prop::Color);
        if let Some(winner) = flat.iter().rfind(sets_color) {
            style.declares_color =
                !matches!(winner, Declaration::Wide { keyword: Wide::Inherit | Wide::Unset, .. });
        }
        self.write(flat.iter().copied(), parent, style, Stage::First);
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
        let direction = style.text.direction;
        let mut claim = |prop: Prop, slots: u8| {
            let is_first = matches!(prop, Prop::FontSize | Prop::Color | Prop::Direction);
            let due = is_first == (stage == Stage::First);
            let free =
                if due { prop.physical(slots, direction) & !written[prop as usize] } else { 0 };
            written[prop as usize] |= free;
            free
        };
        for declaration in list.rev() {
            match declaration {
                Declaration::Set(longhand) => {
                    let (prop, head) = longhand.key();
                    longhand.apply(claim(prop, head.slots), style);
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

    /// Substitutes `var()` in a declaration and parses it. An invalid result is `unset`, as in CSS.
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
