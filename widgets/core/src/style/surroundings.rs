//! What a style can depend on besides its declarations and its parent's style.
//!
//! Few styles depend on these. So a style is first computed without them, and records which it
//! needed. Only then are they fetched, and the style computed again.

use std::rc::Rc;

use super::{Assets, Computed, LengthUnit, TextStyle};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Uses: u8 {
        const WINDOW = 1;
        const CONTAINER = 1 << 1;
        const GLYPHS = 1 << 2;
        const ASSETS = 1 << 3;
    }
}

/// The sizes that relative units refer to. Those that the style did not ask for are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Measures {
    pub window: [f32; 2],
    pub container: [f32; 2],
    /// The width of a `0` and the height of an `x`, in ems.
    pub glyphs: [f32; 2],
}

#[derive(Debug)]
pub(crate) struct Surroundings {
    pub measures: Measures,
    pub assets: Rc<Assets>,
}

/// Gives the cascade the surroundings of the node that is being styled.
pub(crate) trait Site {
    /// Whether each of the index's media conditions holds in the node's window.
    fn media(&self) -> &[bool];

    /// Returns the sizes that `uses` asks for. The node is restyled when they change.
    fn measures(&mut self, uses: Uses, text: &TextStyle) -> Measures;
}

impl Computed {
    pub fn ask_for(&self, wanted: Uses) -> Option<&Surroundings> {
        self.uses.set(self.uses.get() | wanted);
        self.surroundings.as_deref()
    }

    pub fn size_of(&self, unit: LengthUnit) -> f32 {
        use LengthUnit::*;
        let wanted = match unit {
            Em => return self.text.size,
            Rem => return self.inherited.root_size,
            Ch | Ex => Uses::GLYPHS,
            Vw | Vh | Vmin | Vmax => Uses::WINDOW,
            Cqw | Cqh | Cqmin | Cqmax => Uses::CONTAINER,
        };
        let Some(Surroundings { measures, .. }) = self.ask_for(wanted) else {
            return unit.assumed(self.text.size);
        };
        let whole = if wanted == Uses::WINDOW { measures.window } else { measures.container };
        let [width, height] = whole.map(|side| side / 100.0);
        match unit {
            Ch | Ex => measures.glyphs[usize::from(unit == Ex)] * self.text.size,
            Vw | Cqw => width,
            Vh | Cqh => height,
            Vmin | Cqmin => width.min(height),
            _ => width.max(height),
        }
    }
}
