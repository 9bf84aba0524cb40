//! The rules in force, and how a node's are found.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::motion::Keyframes;
use super::*;

/// The nodes to restyle, not counting those that inherit a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Itself,
    Subtree,
}

/// Indices of rules, weakest first.
pub(crate) type Matched = SmallVec<[u32; 8]>;

pub(crate) struct RankedRule {
    pub rule: Rule,
    /// The index of its media condition, where that depends on the window.
    media: Option<u32>,
    pub is_of_theme: bool,
    /// Whether it goes by a node's position, siblings, descendants or container.
    is_positional: bool,
    /// Its rank among `!important` declarations, for which earlier layers are the stronger.
    pub important_rank: u32,
}

/// Rule indices, bucketed by the most selective id, class or type that the rule's subject requires.
#[derive(Default)]
struct Buckets {
    by_id: FxHashMap<Box<str>, Vec<u32>>,
    by_class: FxHashMap<Box<str>, Vec<u32>>,
    by_type: FxHashMap<Box<str>, Vec<u32>>,
    others: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum BucketKey<'a> {
    Id(&'a str),
    Class(&'a str),
    Type(&'a str),
    Other,
}

/// The buckets for a compound selector: any node that matches `simples` has one of these keys. The
/// list is empty if no node can match.
fn keys(simples: &[Simple]) -> Vec<BucketKey<'_>> {
    let each = simples.iter().map(|simple| match simple {
        Simple::Id(id) => vec![BucketKey::Id(id)],
        Simple::Class(class) => vec![BucketKey::Class(class)],
        Simple::Type(name) => vec![BucketKey::Type(name)],
        Simple::Root | Simple::Page { .. } => vec![BucketKey::Type("window")],
        Simple::Is(list) | Simple::Where(list) => {
            list.iter().flat_map(|each| keys(each.subject())).collect()
        }
        Simple::Never => Vec::new(),
        _ => vec![BucketKey::Other],
    });
    let commonest = |keys: &Vec<BucketKey>| {
        keys.iter()
            .map(|key| match key {
                BucketKey::Id(_) => 0,
                BucketKey::Class(_) => 1,
                BucketKey::Type(_) => 2,
                BucketKey::Other => 3,
            })
            .max()
    };
    each.min_by_key(commonest).unwrap_or(vec![BucketKey::Other])
}

impl Buckets {
    fn add(&mut self, number: u32, selector: &Selector) {
        let mut keys = keys(selector.subject());
        keys.sort_unstable();
        keys.dedup();
        for key in keys {
            match key {
                BucketKey::Id(id) => self.by_id.entry(id.into()).or_default().push(number),
                BucketKey::Class(class) => {
                    self.by_class.entry(class.into()).or_default().push(number)
                }
                BucketKey::Type(name) => self.by_type.entry(name.into()).or_default().push(number),
                BucketKey::Other => self.others.push(number),
            }
        }
    }

    #[inline]
    fn visit(&self, element: &impl Element, mut visit: impl FnMut(u32)) {
        let mut visit_all = |map: &FxHashMap<Box<str>, Vec<u32>>, key: &str| {
            for &rule in map.get(key).map_or(&[][..], Vec::as_slice) {
                visit(rule);
            }
        };
        for class in element.classes() {
            visit_all(&self.by_class, class);
        }
        if let Some(id) = element.id() {
            visit_all(&self.by_id, id);
        }
        visit_all(&self.by_type, element.name());
        for &rule in &self.others {
            visit(rule);
        }
    }
}

#[derive(Default)]
pub(crate) struct RuleIndex {
    /// Weakest first.
    pub rules: Vec<RankedRule>,
    pub invalidation_map: InvalidationMap,
    pub registry: Registry,
    pub font_faces: Vec<Rc<FontFace>>,
    /// Whether any rule gives a `::before` or `::after` its content.
    pub generates: bool,
    /// The rule buckets for the nodes themselves, and for each of `::before` and `::after`.
    buckets: [Buckets; 3],
    /// The rules that can take a box anywhere, and those that can only move it within its parent.
    strays: [Option<Buckets>; 2],
    keyframes: FxHashMap<Rc<str>, Vec<(Option<u32>, Keyframes)>>,
    /// The conditions that depend on the window. All the queries of each must hold.
    media: Vec<Vec<Rc<Query>>>,
    facts: Facts,
}

/// The rank of each layer. A layer beats those before it, and those within it.
fn layer_ranks<'a>(layers: impl Iterator<Item = &'a [Rc<str>]>) -> FxHashMap<&'a [Rc<str>], u32> {
    let mut mentioned = FxHashMap::<&[Rc<str>], usize>::from_iter([(&[][..], 0)]);
    for prefix in layers.flat_map(|layer| (1..=layer.len()).map(|end| &layer[..end])) {
        let next = mentioned.len();
        mentioned.entry(prefix).or_insert(next);
    }
    let mut layers = Vec::from_iter(mentioned.keys().copied());
    layers.sort_by_cached_key(|layer| {
        Vec::from_iter((1..=layer.len()).map(|end| mentioned[&layer[..end]]).chain([usize::MAX]))
    });
    layers.into_iter().zip(0..).collect()
}

impl RuleIndex {
    /// Any rule of the app's sheet, which is the second, beats any of the theme's.
    pub fn new(sheets: &[Stylesheet; 2], facts: Facts) -> Self {
        let mut index = Self { facts, ..Self::default() };
        let (mut numbered, mut important_rank) = (FxHashMap::default(), 0);
        // `None` where the context never holds.
        let mut media_of = |context: &Rc<Context>, media: &mut Vec<_>| {
            *numbered.entry(Rc::as_ptr(context)).or_insert_with(|| {
                let (open, known): (Vec<_>, _) =
                    context.media.iter().cloned().partition(|query| query.depends_on_window());
                let number = (!open.is_empty()).then_some(media.len() as u32);
                media.extend(number.map(|_| open));
                known.iter().all(|query| query.holds(&facts, 16.0)).then_some(number)
            })
        };
        for (sheet, is_of_theme) in sheets.iter().zip([true, false]) {
            let ranks =
                layer_ranks(sheet.definitions.iter().map(|(_, context)| &context.layer[..]));
            let rank = |context: &Context| ranks[&context.layer[..]];
            let mut rules = Vec::from_iter(&*sheet.rules);
            rules.sort_by_cached_key(|rule| (rank(&rule.context), rule.selector.specificity));
            important_rank += ranks.len() as u32;
            for rule in rules {
                if let Some(media) = media_of(&rule.context, &mut index.media) {
                    let important_rank = important_rank - rank(&rule.context);
                    index.add(RankedRule {
                        rule: rule.clone(),
                        media,
                        is_of_theme,
                        is_positional: false,
                        important_rank,
                    });
                }
            }
            let mut definitions = Vec::from_iter(&*sheet.definitions);
            definitions.sort_by_key(|(_, context)| rank(context));
            for (definition, context) in definitions {
                match (definition, media_of(context, &mut index.media)) {
                    (Definition::Keyframes(name, frames), Some(media)) => {
                        index
                            .keyframes
                            .entry(name.clone())
                            .or_default()
                            .push((media, frames.clone()));
                    }
                    (Definition::Property(own), Some(_)) => {
                        _ = index.registry.insert(own.name.clone(), own.clone())
                    }
                    (Definition::FontFace(face), Some(_)) => index.font_faces.push(face.clone()),
                    _ => {}
                }
            }
        }
        index
    }

    fn add(&mut self, mut ranked: RankedRule) {
        let Rule { selector, pseudo, style, .. } = &ranked.rule;
        self.buckets[pseudo.map_or(0, |pseudo| 1 + pseudo as usize)]
            .add(self.rules.len() as u32, selector);
        let strays = match (style.stray(), pseudo) {
            (Stray::Anywhere, _) => Some(&mut self.strays[0]),
            (Stray::WithinParent, None) => Some(&mut self.strays[1]),
            _ => None,
        };
        if let Some(buckets) = strays {
            buckets.get_or_insert_default().add(self.rules.len() as u32, selector);
        }
        let structures = self.invalidation_map.structure.len();
        self.invalidation_map.add_rule(selector, style);
        self.generates |= pseudo.is_some() && style.may_set(Prop::Content);
        ranked.is_positional = self.invalidation_map.structure.len() > structures
            || !ranked.rule.context.containers.is_empty();
        self.rules.push(ranked);
    }

    /// Whether each condition that depends on the window holds.
    pub fn media(&self, screen: Screen) -> Box<[bool]> {
        let facts = Facts { screen, ..self.facts };
        self.media.iter().map(|all| all.iter().all(|query| query.holds(&facts, 16.0))).collect()
    }

    pub fn keyframes(&self, name: &str, media: &[bool]) -> Option<&Keyframes> {
        self.keyframes
            .get(name)?
            .iter()
            .rfind(|(own, _)| is_on(*own, media))
            .map(|(_, frames)| frames)
    }

    pub fn matching(
        &self,
        element: impl Element,
        pseudo: Option<Pseudo>,
        media: &[bool],
    ) -> Matched {
        let mut matched = Matched::new();
        self.buckets[pseudo.map_or(0, |pseudo| 1 + pseudo as usize)].visit(&element, |number| {
            let RankedRule { rule, media: own, .. } = &self.rules[number as usize];
            if is_on(*own, media)
                && rule.selector.matches(element)
                && rule
                    .context
                    .containers
                    .iter()
                    .all(|query| query.holds(&element, pseudo.is_some()))
            {
                matched.push(number);
            }
        });
        matched.sort_unstable();
        matched.dedup();
        matched
    }

    /// Whether nodes with the same names, classes and states as this one and its ancestors could
    /// still match other rules.
    pub fn goes_by_position(&self, element: impl Element) -> bool {
        let mut is_positional = false;
        self.buckets[0]
            .visit(&element, |number| is_positional |= self.rules[number as usize].is_positional);
        is_positional
    }

    /// Whether a node has a name, id or class that a rule which can move it far needs.
    pub fn may_stray(&self, element: impl Element) -> bool {
        let mut may_stray = false;
        self.strays.iter().flatten().for_each(|own| own.visit(&element, |_| may_stray = true));
        may_stray
    }

    /// Whether any rule can take a box anywhere.
    pub fn has_far_strays(&self) -> bool {
        self.strays[0].is_some()
    }

    /// How far the rules may take a node, whatever their conditions. Less than `least` counts as
    /// nothing.
    pub fn stray(&self, element: impl Element, least: Stray) -> Stray {
        let mut found = Stray::Never;
        for (buckets, stray) in self.strays.iter().zip([Stray::Anywhere, Stray::WithinParent]) {
            if let Some(buckets) = buckets.as_ref().filter(|_| stray >= least) {
                buckets.visit(&element, |number| {
                    if found < stray && self.rules[number as usize].rule.selector.matches(element) {
                        found = stray;
                    }
                });
            }
        }
        found
    }

    /// Whether a node's style may change now that the media conditions in `flipped` have changed.
    pub fn follows_media(&self, element: impl Element, style: &Computed, flipped: &[bool]) -> bool {
        let is_flipped = |own: Option<u32>| own.is_some() && is_on(own, flipped);
        let mut follows = style.look.motion.names.iter().any(|source| match source {
            motion::Source::Named(name) => {
                self.keyframes.get(name).is_some_and(|all| all.iter().any(|own| is_flipped(own.0)))
            }
            _ => false,
        });
        for buckets in &self.buckets {
            buckets.visit(&element, |number| {
                let RankedRule { rule, media, .. } = &self.rules[number as usize];
                follows = follows || is_flipped(*media) && rule.selector.matches(element);
            });
        }
        follows
    }
}

#[inline]
fn is_on(own: Option<u32>, media: &[bool]) -> bool {
    own.is_none_or(|index| media.get(index as usize) == Some(&true))
}
