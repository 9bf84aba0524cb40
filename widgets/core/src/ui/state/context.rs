//! Values that a subtree finds by their type.

use std::any::{Any, type_name};
use std::rc::Rc;

use super::Body;
use crate::ui::{AnyView, Ui};

/// The values that are provided at some place, innermost first.
#[derive(Clone, Default)]
pub(in crate::ui) struct Context(Option<Rc<Provided>>);

struct Provided {
    value: Rc<dyn Any>,
    outer: Context,
}

impl Context {
    fn with(self, value: Rc<dyn Any>) -> Self {
        Self(Some(Rc::new(Provided { value, outer: self })))
    }

    /// This context's innermost value, layered over `outer` in place of its other values.
    pub(super) fn with_outer(&self, outer: Self) -> Self {
        match &self.0 {
            Some(innermost) => outer.with(innermost.value.clone()),
            None => outer,
        }
    }

    #[inline]
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    fn find<T: 'static>(&self) -> Option<&T> {
        let mut all = std::iter::successors(self.0.as_ref(), |inner| inner.outer.0.as_ref());
        all.find_map(|provided| provided.value.downcast_ref())
    }
}

impl Ui {
    /// Builds a view as [`Ui::build`] does, in which [`Ui::context`] finds `value`.
    ///
    /// That holds in `build`, and later in the view's bindings, handlers, rows and popups, and in
    /// the watches, timers, tasks and windows that any of those start.
    pub fn provide<T: 'static, V: Into<AnyView>>(
        &mut self,
        value: T,
        build: impl FnOnce(&mut Ui) -> V,
    ) -> AnyView {
        let owners = &mut self.state.owners;
        let key = owners.add_view(owners.context().with(Rc::new(value)), Body::Provider);
        AnyView::built_for(self, key, build)
    }

    /// A copy of the nearest `T` that is [provided](Ui::provide) to the running code, if any is.
    pub fn try_context<T: Clone + 'static>(&self) -> Option<T> {
        self.state.owners.context().find().cloned()
    }

    /// A copy of the nearest `T` that is [provided](Ui::provide) to the running code.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn context<T: Clone + 'static>(&self) -> T {
        match self.try_context() {
            Some(value) => value,
            None => panic!("no `{}` is provided here: see `Ui::provide`", type_name::<T>()),
        }
    }
}
