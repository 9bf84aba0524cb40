//! Styles, CSS and stylesheets.

mod at_rules;
mod cascade;
mod errors;
mod extremes;
mod generated;
mod lengths;
mod printing;
mod selectors;
mod values;
mod work;

use std::rc::Rc;

use kurbo::Rect;
use peniko::Color;
use peniko::color::palette::css::{BLUE, GREEN, RED};

use super::*;
use crate::style::css::CssError;
use crate::tests::Rig;
use crate::{AnyView, Panel, View, WidgetId, panel};

/// A sheet with every feature. All later releases must read it whole, so only add to it.
const SAMPLE: &str = include_str!("sample.css");

#[track_caller]
pub(super) fn style(css: &str) -> Style {
    let (style, errors) = Style::parse(css);
    assert_eq!(errors, [], "{css}");
    style
}

#[track_caller]
pub(super) fn sheet(css: &str) -> Stylesheet {
    let (sheet, errors) = Stylesheet::parse(css);
    assert_eq!(errors, [], "{css}");
    sheet
}

#[track_caller]
fn only(mut errors: Vec<CssError>) -> CssError {
    assert_eq!(errors.len(), 1, "{errors:?}");
    errors.remove(0)
}

/// What has been reported on this thread since the last call.
fn reports() -> String {
    crate::log::LOGGED.take().join("\n")
}

fn node(id: &'static str) -> View<Panel> {
    panel().id(id)
}

struct Page(Rig);

impl Page {
    #[track_caller]
    fn new(css: &str, view: impl Into<AnyView>) -> Self {
        let sheet = sheet(css);
        Self(Rig::new(|ui| {
            ui.set_stylesheet(sheet);
            view
        }))
    }

    #[track_caller]
    fn id(&self, id: &str) -> WidgetId {
        self.0.ui().find(id).unwrap()
    }

    fn computed(&self, id: &str) -> Rc<Computed> {
        self.0.ui().tree[self.id(id)].style.clone()
    }

    fn fill(&self, id: &str) -> Color {
        self.computed(id).look.background
    }

    fn bounds(&self, id: &str) -> Rect {
        self.0.ui().bounds(self.id(id)).unwrap()
    }

    fn set_state(&mut self, id: &str, state: State, on: bool) {
        let id = self.id(id);
        self.0.edit(|ui| crate::ui::attributes::put_state(ui, id, state, on));
    }
}

/// The computed style of a lone node.
fn computed(style: &Style) -> Rc<Computed> {
    let (mut result, mut declarations) = (Computed::initial(), Vec::new());
    style.visit(States::default(), &mut |declaration| declarations.push(declaration));
    declarations.sort_by_key(|declaration| declaration.is_important());
    Cascade::default().apply(&declarations, &Computed::initial(), Rc::make_mut(&mut result));
    result
}
