//! What stylesheets see of a view: its id, classes, attributes and states, and its bound styles.

use std::borrow::Cow;

use super::{AnyView, View};
use crate::passes::style::Held;
use crate::style::{ColorValue, Paint, State, Style, StyleBinding, Styled};
use crate::tree::WidgetId;
use crate::ui::attributes::hold_while;
use crate::ui::state::Kind;
use crate::ui::{Ui, Widget};

/// The methods that need no knowledge of the widget, for both kinds of view.
macro_rules! styling_methods {
    () => {
        /// Names the widget for `#id` selectors and [`Ui::find`].
        pub fn id(mut self, id: impl Into<Cow<'static, str>>) -> Self {
            self.parts.extra().id = Some(id.into());
            self
        }

        /// Adds one class, for `.class` selectors and [`Ui::part`].
        pub fn class(mut self, class: impl Into<Cow<'static, str>>) -> Self {
            self.parts.classes.push(class.into());
            self
        }

        /// Adds an attribute, for selectors such as `[data-state=open]`.
        pub fn attr(mut self, name: &str, value: impl Into<String>) -> Self {
            self.parts.extra().rare.get_or_insert_default().set_attribute(name, Some(value.into()));
            self
        }

        /// Keeps an attribute at what `read` gives. With `None`, the widget lacks it.
        #[track_caller]
        pub fn bind_attr<T: AsRef<str>>(
            self,
            name: &'static str,
            read: impl Fn(&Ui) -> Option<T> + 'static,
        ) -> Self {
            self.follow(read, move |ui, id, value| {
                ui.set_attr(id, name, value.as_ref().map(T::as_ref))
            })
        }

        /// Lays what `read` gives over the widget's style. A property that it stops giving goes
        /// back to what it was without it. Of two bindings that give one property, the later wins.
        #[track_caller]
        pub fn bind_style(mut self, read: impl Fn(&Ui) -> Style + 'static) -> Self {
            let apply = |id| {
                let mut binding = StyleBinding::default();
                move |ui: &mut Ui, style| ui.set_bound_style(id, &mut binding, style)
            };
            self.parts.follow(Kind::OfStyle, read, apply);
            self
        }

        /// Keeps the [background](Styled::background) at what `read` gives. As with the other
        /// bindings of one property, a new colour or number allocates nothing.
        #[track_caller]
        pub fn bind_background<P: Into<Paint>>(self, read: impl Fn(&Ui) -> P + 'static) -> Self {
            self.bind_style(move |ui| Style::new().background(read(ui)))
        }

        /// Keeps the [border's paint](Styled::border_paint) at what `read` gives.
        #[track_caller]
        pub fn bind_border_paint<P: Into<Paint>>(self, read: impl Fn(&Ui) -> P + 'static) -> Self {
            self.bind_style(move |ui| Style::new().border_paint(read(ui)))
        }

        /// Keeps the [colour of text](Styled::color) at what `read` gives.
        #[track_caller]
        pub fn bind_color<C: Into<ColorValue>>(self, read: impl Fn(&Ui) -> C + 'static) -> Self {
            self.bind_style(move |ui| Style::new().color(read(ui)))
        }

        /// Keeps the [opacity](Styled::opacity) at what `read` gives.
        #[track_caller]
        pub fn bind_opacity(self, read: impl Fn(&Ui) -> f32 + 'static) -> Self {
            self.bind_style(move |ui| Style::new().opacity(read(ui)))
        }

        /// Gives the widget a class while `condition` holds.
        #[track_caller]
        pub fn class_if(
            self,
            class: &'static str,
            condition: impl Fn(&Ui) -> bool + 'static,
        ) -> Self {
            self.follow(condition, hold_while(Held::Class(class)))
        }

        /// Puts the widget in a state while `condition` holds, as [`Ui::set_state`] does.
        #[track_caller]
        pub fn state_if(self, state: State, condition: impl Fn(&Ui) -> bool + 'static) -> Self {
            self.follow(condition, hold_while(Held::State(state)))
        }

        /// Brings [default rules](Ui::add_default_stylesheet) for the widget and its parts.
        pub fn default_stylesheet(mut self, css: &'static str) -> Self {
            self.parts.steps.push(Box::new(move |ui, _| ui.add_default_stylesheet(css)));
            self
        }

        #[track_caller]
        pub(super) fn follow<T>(
            mut self,
            read: impl Fn(&Ui) -> T + 'static,
            apply: impl Fn(&mut Ui, WidgetId, T) + 'static,
        ) -> Self {
            self.parts.follow(Kind::OfWidget, read, |id| move |ui, value| apply(ui, id, value));
            self
        }
    };
}

/// What stylesheets see.
impl<W: Widget> View<W> {
    styling_methods!();
}

impl AnyView {
    styling_methods!();
}
