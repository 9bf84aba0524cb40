//! Paints that an app writes in WGSL.

/// A WGSL function from a point of a panel to its colour, with values for its parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    animated: bool,
}

impl Shader {
    /// Whether the colour depends on the time.
    pub fn is_animated(&self) -> bool {
        self.animated
    }
}
