//! The faces that `@font-face` declares: which of them answer a request, and when each is read.

use std::cell::Cell;
use std::rc::Rc;

use fontique::{Blob, FamilyId, FontInfoOverride, FontStyle, FontWeight};
use rustc_hash::FxHashMap;

use super::Fonts;
use super::font_check::checked;
use super::typeface::Request;
use crate::style::{Assets, FontFace, FontSource, report_url};

#[derive(Default)]
pub(super) struct Declared {
    /// In the order of their rules.
    faces: Vec<Rc<DeclaredFace>>,
    assets: Rc<Assets>,
    /// The files that have been read from `assets`, by URL. Several rules often name one.
    files: FxHashMap<String, Blob<u8>>,
    /// How many faces have been given a family in the collection.
    registered: usize,
}

pub(super) struct DeclaredFace {
    pub rule: Rc<FontFace>,
    status: Cell<Status>,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Unread,
    Failed,
    /// The face has a family to itself, or stands for one of the system's. The weight and slant are
    /// those of that family's default font.
    Ready {
        family: FamilyId,
        weight: f32,
        is_italic: bool,
    },
}

impl DeclaredFace {
    /// Orders faces as CSS matches them, by slant and then by weight. Lower is better.
    fn distance(&self, request: &Request) -> (bool, u8, f32) {
        // A face with a range is chosen before it is read, so its file has no say.
        let (own_weight, is_own_italic) = match self.status.get() {
            Status::Ready { weight, is_italic, .. } if self.rule.range.is_none() => {
                (weight, is_italic)
            }
            _ => (400.0, false),
        };
        let weights = self.rule.weights.clone().unwrap_or(own_weight..=own_weight);
        let wanted = request.weight;
        let nearest = wanted.clamp(*weights.start(), *weights.end());
        let rank = match wanted {
            _ if nearest == wanted => 0,
            ..400.0 => 1 + u8::from(nearest > wanted),
            400.0..=500.0 if nearest > 500.0 => 3,
            _ => 1 + u8::from(nearest < wanted),
        };
        let is_italic = self.rule.is_italic.unwrap_or(is_own_italic);
        (is_italic != request.italic, rank, (nearest - wanted).abs())
    }
}

impl Declared {
    /// The faces of the family `name` to try for a request, best first.
    pub fn matching(&self, name: &str, request: &Request) -> Vec<Rc<DeclaredFace>> {
        let family = self.faces.iter().rev().filter(|face| {
            face.rule.family.eq_ignore_ascii_case(name)
                && (face.rule.range.is_some() || face.status.get() != Status::Failed)
        });
        let distances = family.clone().map(|face| face.distance(request));
        let least = distances.reduce(|least, next| if next < least { next } else { least });
        let (mut best, others): (Vec<_>, Vec<_>) =
            family.cloned().partition(|face| Some(face.distance(request)) == least);
        // Icon fonts make one family of files of several weights, by rules that state none.
        best.extend(others.into_iter().filter(|face| face.rule.weights.is_none()));
        best
    }
}

impl Fonts {
    /// Replaces the faces of `@font-face`, and says whether all text must be measured again. Those
    /// with no `unicode-range` are read now, and the others when a text first needs them.
    pub fn declare(&mut self, rules: &[Rc<FontFace>], assets: &Rc<Assets>) -> bool {
        let declared = &mut self.declared;
        let has_new_assets = !Rc::ptr_eq(&declared.assets, assets);
        let may_now_load =
            |face: &DeclaredFace| has_new_assets && face.status.get() == Status::Failed;
        if has_new_assets {
            (declared.assets, declared.files) = (assets.clone(), FxHashMap::default());
        }
        if declared.faces.iter().map(|face| &face.rule).eq(rules)
            && !declared.faces.iter().any(|face| may_now_load(face))
        {
            return false;
        }
        let mut old = std::mem::take(&mut declared.faces);
        old.retain(|face| face.status.get() != Status::Failed);
        for rule in rules {
            let face = old.iter().find(|face| face.rule == *rule).cloned().unwrap_or_else(|| {
                Rc::new(DeclaredFace { rule: rule.clone(), status: Status::Unread.into() })
            });
            if rule.range.is_none() {
                self.family_of(&face);
            }
            self.declared.faces.push(face);
        }
        self.forget_typefaces();
        true
    }

    /// Reads the face if it is unread. If no source will do, each one's fault is logged, once.
    pub(super) fn family_of(&mut self, face: &DeclaredFace) -> Option<FamilyId> {
        if face.status.get() == Status::Unread {
            let mut faults = Vec::new();
            let family = face.rule.sources.iter().find_map(|source| match source {
                FontSource::Local(name) => {
                    self.load_system();
                    self.collection.family_id(name)
                }
                FontSource::Url(url) => {
                    self.register(&face.rule, url).map_err(|cause| faults.push((url, cause))).ok()
                }
            });
            let status = family.and_then(|family| {
                let info = self.collection.family(family)?;
                let font = info.default_font()?;
                let (weight, is_italic) =
                    (font.weight().value(), font.style() != FontStyle::Normal);
                Some(Status::Ready { family, weight, is_italic })
            });
            if status.is_none() {
                faults.iter().for_each(|(url, cause)| report_url(url, cause));
            }
            face.status.set(status.unwrap_or(Status::Failed));
        }
        match face.status.get() {
            Status::Ready { family, .. } => Some(family),
            _ => None,
        }
    }

    /// Adds the file at `url` to the collection, as a family of its own. The error is the cause.
    fn register(&mut self, rule: &FontFace, url: &str) -> Result<FamilyId, String> {
        let Declared { assets, files, registered, .. } = &mut self.declared;
        let file = match files.get(url) {
            Some(known) => known.clone(),
            None => {
                let bytes =
                    checked(assets.read(url)?).map_err(|error| error.about(&rule.family))?;
                files.entry(url.into()).or_insert(bytes.into()).clone()
            }
        };
        *registered += 1;
        // CSS text cannot hold a NUL, so no sheet can name this family.
        let name = format!("\0{registered}");
        let slant = |is_italic| if is_italic { FontStyle::Italic } else { FontStyle::Normal };
        let given = FontInfoOverride {
            family_name: Some(&name),
            weight: rule.weights.as_ref().map(|weights| FontWeight::new(*weights.end())),
            style: rule.is_italic.map(slant),
            ..Default::default()
        };
        let families = self.collection.register_fonts(file, Some(given));
        Ok(families.first().ok_or("it has no face with a Unicode character map")?.0)
    }
}
