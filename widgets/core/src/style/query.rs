//! The conditions of `@media` and `@container`.

use std::cmp::Ordering;

use super::{ColorScheme, ContainerName, ContainerType, Element, LayoutStyle, Length};

/// What the user has asked of the system, besides a colour scheme.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Preferences {
    pub reduced_motion: bool,
    pub high_contrast: bool,
}

/// What queries can know of one window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Screen {
    pub size: [f32; 2],
    pub scale: f32,
    /// Whether it was last used with a finger.
    pub is_touched: bool,
}

/// A feature that a query can test, as a number. Those from `Portrait` on are 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feature {
    Width,
    Height,
    AspectRatio,
    Resolution,
    Portrait,
    Touch,
    Dark,
    ReducedMotion,
    HighContrast,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Query {
    Known(bool),
    /// Holds if comparing the feature with the value gives this ordering, or with `false`, any
    /// other.
    Test(Feature, Length, Ordering, bool),
    Not(Box<Query>),
    All(Vec<Query>),
    Any(Vec<Query>),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    pub screen: Screen,
    pub scheme: ColorScheme,
    pub preferences: Preferences,
}

impl Query {
    pub fn is_on(feature: Feature, is_on: bool) -> Self {
        Self::Test(feature, Length::ZERO, Ordering::Greater, is_on)
    }

    pub fn holds(&self, facts: &Facts, font_size: f32) -> bool {
        let Facts {
            screen: Screen { size: [width, height], scale, is_touched },
            scheme,
            preferences,
        } = *facts;
        match self {
            Self::Known(holds) => *holds,
            Self::Not(inner) => !inner.holds(facts, font_size),
            Self::All(each) => each.iter().all(|query| query.holds(facts, font_size)),
            Self::Any(each) => each.iter().any(|query| query.holds(facts, font_size)),
            Self::Test(feature, value, ordering, is_wanted) => {
                let own = match feature {
                    Feature::Width => width,
                    Feature::Height => height,
                    Feature::AspectRatio => width / height.max(f32::MIN_POSITIVE),
                    Feature::Resolution => scale,
                    Feature::Portrait => (height >= width).into(),
                    Feature::Touch => is_touched.into(),
                    Feature::Dark => (scheme == ColorScheme::Dark).into(),
                    Feature::ReducedMotion => preferences.reduced_motion.into(),
                    Feature::HighContrast => preferences.high_contrast.into(),
                };
                (own.partial_cmp(&value.to_px(0.0, font_size)) == Some(*ordering)) == *is_wanted
            }
        }
    }

    fn mentions(&self, is_sought: &impl Fn(Feature) -> bool) -> bool {
        match self {
            Self::Known(_) => false,
            Self::Test(feature, ..) => is_sought(*feature),
            Self::Not(inner) => inner.mentions(is_sought),
            Self::All(each) | Self::Any(each) => each.iter().any(|query| query.mentions(is_sought)),
        }
    }

    pub fn depends_on_window(&self) -> bool {
        use Feature::{Dark, HighContrast, ReducedMotion};
        self.mentions(&|feature| !matches!(feature, Dark | ReducedMotion | HighContrast))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ContainerQuery {
    pub name: Option<ContainerName>,
    pub query: Query,
}

impl ContainerQuery {
    pub fn holds(&self, element: &impl Element, from_itself: bool) -> bool {
        let needs_height = self.query.mentions(&|feature| feature != Feature::Width);
        let suits = |style: &LayoutStyle| {
            let names = style.container_names.as_deref().unwrap_or_default();
            (style.container == ContainerType::Size || !needs_height)
                && self.name.as_ref().is_none_or(|name| names.contains(name))
        };
        element.container(from_itself, suits).is_some_and(|(size, font_size)| {
            let facts = Facts { screen: Screen { size, ..Screen::default() }, ..Facts::default() };
            self.query.holds(&facts, font_size)
        })
    }
}
