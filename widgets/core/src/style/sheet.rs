//! Stylesheets, as they were read.

use std::rc::Rc;

use super::{ContainerQuery, FontFace, Pseudo, Query, Registered, Selector, Style};
use crate::style::motion::Keyframes;

/// Rules that style the nodes that their selectors match. Clones share their memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stylesheet {
    pub(crate) rules: Rc<[Rule]>,
    pub(crate) definitions: Rc<[(Definition, Rc<Context>)]>,
}

impl Stylesheet {
    /// Adds the rules of `other`, as if they were written after these.
    pub fn append(&mut self, other: &Self) {
        self.rules = self.rules.iter().chain(&*other.rules).cloned().collect();
        self.definitions = self.definitions.iter().chain(&*other.definitions).cloned().collect();
    }

    /// This sheet with other names for some variables, wherever it declares or uses them.
    pub(crate) fn renamed(&self, rename: &dyn Fn(&str) -> Box<str>) -> Self {
        let rules = self
            .rules
            .iter()
            .map(|rule| Rule { style: rule.style.renamed(rename), ..rule.clone() });
        let definitions = self.definitions.iter().map(|(definition, context)| {
            let definition = match definition {
                Definition::Keyframes(name, frames) => {
                    let all = frames.0.iter().fold(Keyframes::new(), |all, (at, style)| {
                        all.at(*at, style.renamed(rename))
                    });
                    Definition::Keyframes(name.clone(), all)
                }
                Definition::Property(own) => Definition::Property(Rc::new(Registered {
                    name: rename(&own.name).into(),
                    ..(**own).clone()
                })),
                other => other.clone(),
            };
            (definition, context.clone())
        });
        Self { rules: rules.collect(), definitions: definitions.collect() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub selector: Selector,
    pub pseudo: Option<Pseudo>,
    pub style: Style,
    pub context: Rc<Context>,
}

/// The `@media`, `@container` and `@layer` rules that enclose a rule or a definition.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Context {
    pub media: Vec<Rc<Query>>,
    pub containers: Vec<Rc<ContainerQuery>>,
    /// The path of nested layer names, outermost first.
    pub layer: Vec<Rc<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Definition {
    Keyframes(Rc<str>, Keyframes),
    Property(Rc<Registered>),
    FontFace(Rc<FontFace>),
    /// Declares the context's layer. Layers are ordered by their first declaration.
    Layer,
}
