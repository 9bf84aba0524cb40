/// Keeps apps from implementing the controls' builder traits, so that those can gain methods.
pub trait Sealed: Sized {}

impl<W> Sealed for cloisonne_core::View<W> {}
