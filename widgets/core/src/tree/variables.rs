//! CSS variables, as a widget reads them.

use std::rc::Rc;

use peniko::Color;

use super::{MeasureCx, PaintCx};
use crate::style::css::{self, parse};
use crate::style::{ColorValue, Computed, LengthUnit, NameSet};

/// The CSS variables in force on a widget, such as `--accent`. A name includes its dashes.
///
/// Each method gives `None` if the variable is not set, or is not of that kind.
#[derive(Clone, Debug)]
pub struct StyleVariables(pub(crate) Rc<Computed>);

impl StyleVariables {
    /// The variable's text, with any `var()` in it replaced.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.note_read(NameSet::of(name));
        self.0.inherited.variables.get(name).map(|text| &**text)
    }

    /// A colour. `currentcolor` and `light-dark()` are the widget's.
    pub fn color(&self, name: &str) -> Option<Color> {
        let color = self.text(name)?.parse::<ColorValue>().ok()?;
        Some(self.0.reading(|inherited| color.resolve(inherited)))
    }

    /// A length with no percentage, viewport or container unit, in logical pixels. Ems are the widget's.
    pub fn length(&self, name: &str) -> Option<f64> {
        let length = css::value(self.text(name)?, parse::fixed_length).ok()?;
        let size_of = |unit| match unit {
            LengthUnit::Rem => self.0.inherited.root_size,
            _ => unit.assumed(self.0.text.size),
        };
        (!length.needs_window()).then(|| length.evaluate(0.0, &size_of).into())
    }

    /// A number, or a percentage as a fraction.
    pub fn number(&self, name: &str) -> Option<f64> {
        css::value(self.text(name)?, parse::number_or_percentage).ok().map(f64::from)
    }
}

impl PaintCx<'_> {
    /// The widget's CSS variables. It is painted again when one that it reads changes.
    pub fn variables(&self) -> StyleVariables {
        StyleVariables(self.style.clone())
    }
}

impl MeasureCx<'_> {
    /// The widget's CSS variables. It is measured again when they change.
    pub fn variables(&mut self) -> StyleVariables {
        self.has_read_variables = true;
        StyleVariables(self.style.clone())
    }
}
