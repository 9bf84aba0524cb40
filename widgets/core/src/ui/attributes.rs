//! Changes what a widget has besides its content: its style, classes, attributes, states and names.

use std::borrow::Cow;
use std::cell::Cell;

use kurbo::Vec2;

use super::{Ui, validity};
use crate::passes::invalidate::{mark_merged, restyle_affected};
use crate::passes::overlay::{self, Edited};
use crate::passes::style::Held;
use crate::style::{Change, InlineChange, Reach, State, Stray, Style, StyleBinding};
use crate::tree::{Flags, WidgetId};

impl Ui {
    /// Moves a widget from where layout put it, at full precision and with no new layout.
    pub fn set_offset(&mut self, id: impl Into<WidgetId>, offset: Vec2) {
        let id = id.into();
        if let Some(node) = self.tree.get_mut(id).filter(|_| offset.is_finite())
            && std::mem::replace(&mut node.extra().shift, offset) != offset
        {
            self.tree.mark_moved(id);
            self.tree.note_stray(id, Stray::if_raised_by(-offset.y as f32));
        }
    }

    /// Replaces a widget's own style. What its bindings give for other properties stays.
    pub fn set_style(&mut self, id: impl Into<WidgetId>, style: Style) {
        let id = id.into();
        let Some(node) = self.tree.nodes.get_mut(id.0) else { return };
        let style = self.styles.layers.set_own(id.to_bits(), &node.inline, style);
        if node.inline != style {
            node.inline = style;
            self.tree.mark_style(id, Reach::Itself);
        }
    }

    /// Lays `style` over a widget's own. A property that is also bound has this value until its
    /// binding next runs.
    pub fn merge_style(&mut self, id: impl Into<WidgetId>, style: &Style) {
        let id = id.into();
        let Some(node) = self.tree.nodes.get_mut(id.0) else { return };
        self.styles.layers.merge_own(id.to_bits(), &node.inline, style);
        if node.inline.merge_changes(style) {
            mark_merged(&mut self.tree, id, style);
        }
    }

    /// Replaces the style that a binding last gave with `style`.
    /// Paints take effect at once, which is far quicker for many widgets, so this must run after
    /// whatever could give the widget a transition.
    pub(super) fn set_bound_style(
        &mut self,
        id: WidgetId,
        binding: &mut StyleBinding,
        mut given: Style,
    ) {
        let style = &mut given;
        let Some(node) = self.tree.nodes.get_mut(id.0) else { return };
        let is_settled = node.flags & (Flags::STYLED | Flags::STYLE | Flags::OVERLAY)
            == Flags::STYLED
            && self.tree.changed.is_empty();
        match self.styles.layers.set_bound(id.to_bits(), binding, &mut node.inline, style) {
            InlineChange::None => {}
            InlineChange::Swapped => {
                let edited = Edited::LastValues(style.declarations().len());
                let is_shown =
                    is_settled && overlay::apply(&mut self.tree, &self.styles, id, edited);
                if !is_shown && !self.tree[id].inline.ends_with(style) {
                    mark_merged(&mut self.tree, id, style);
                }
            }
            InlineChange::Merged => mark_merged(&mut self.tree, id, style),
            InlineChange::Rebuilt => self.tree.mark_style(id, Reach::Itself),
        }
        given.recycle();
    }

    /// Gives a widget a class, or takes it away.
    pub fn set_class(
        &mut self,
        id: impl Into<WidgetId>,
        class: impl Into<Cow<'static, str>>,
        on: bool,
    ) {
        let (id, class) = (id.into(), class.into());
        if self.tree.get(id).is_none_or(|node| node.has_class(&class) == on) {
            return;
        }
        let classes = &mut self.tree[id].classes;
        classes.retain(|own| *own != class);
        classes.extend(on.then(|| class.clone()));
        restyle_affected(&mut self.tree, &self.styles.cascade, id, Change::Class(&class));
    }

    /// Gives a widget an attribute for selectors such as `[data-state=open]`, or with `None` takes it
    /// away. The case of a name does not matter.
    pub fn set_attr(&mut self, id: impl Into<WidgetId>, name: &str, value: Option<&str>) {
        let (id, name) = (id.into(), name.to_ascii_lowercase());
        if let Some(node) = self.tree.get_mut(id).filter(|node| node.attribute(&name) != value) {
            node.rare_mut().set_attribute(&name, value.map(String::from));
            restyle_affected(&mut self.tree, &self.styles.cascade, id, Change::Attribute(&name));
        }
    }

    /// The value of a widget's attribute.
    pub fn attr(&self, id: impl Into<WidgetId>, name: &str) -> Option<&str> {
        self.tree.get(id.into())?.attribute(name)
    }

    /// Gives the index, from zero, that a widget would have if its parent built all its children
    /// and not only those in view. `:nth-child()`, `:nth-of-type()` and `:first-child` go by it.
    pub fn set_virtual_index(&mut self, id: impl Into<WidgetId>, index: usize) {
        let (id, index) = (id.into(), u32::try_from(index).unwrap_or(u32::MAX));
        let Some(node) = self.tree.get_mut(id) else { return };
        if node.rare_mut().virtual_index.replace(index) != Some(index) {
            self.tree.mark_renumbered(id);
        }
    }

    /// Sets what screen readers call a widget.
    pub fn set_label(&mut self, id: impl Into<WidgetId>, label: &str) {
        let id = id.into();
        if let Some(node) = self.tree.get_mut(id) {
            node.extra().label = Some(label.into());
            self.tree.mark_access(id);
        }
    }

    /// Sets a widget's description for screen readers. Empty text removes it.
    pub fn set_description(&mut self, id: impl Into<WidgetId>, description: &str) {
        let id = id.into();
        if let Some(node) = self.tree.get_mut(id) {
            node.extra().description = (!description.is_empty()).then(|| description.into());
            self.tree.mark_access(id);
        }
    }

    /// Whether a widget is in a state.
    pub fn has_state(&self, id: impl Into<WidgetId>, state: State) -> bool {
        self.tree.get(id.into()).is_some_and(|node| node.states.has(state))
    }

    /// Puts a widget in a state or takes it out. Disabling it disables all that it holds. The
    /// states of hover, focus, dragging, starting and leaving are the framework's, and cannot be set.
    pub fn set_state(&mut self, id: impl Into<WidgetId>, state: State, on: bool) {
        let id = id.into();
        let Some(node) = self.tree.get_mut(id) else { return };
        match state {
            State::Hover | State::Focus | State::FocusVisible | State::FocusWithin => {}
            State::Starting | State::Leaving | State::Dragged => {}
            State::Disabled => {
                node.flags.set(Flags::DISABLED, on);
                self.tree.viewport_of(id).hover_is_stale = true;
                inherit_disabled(self, id);
            }
            State::Invalid => {
                put_state(self, id, State::Validated, true);
                validity::mark(self, id, on);
            }
            _ => put_state(self, id, state, on),
        }
    }
}

/// Makes the apply step of a `class_if` or `state_if` binding. A widget has the class or state
/// while the condition of any of its bindings for it holds.
pub(super) fn hold_while(what: Held) -> impl Fn(&mut Ui, WidgetId, bool) {
    let was_on = Cell::new(false);
    move |ui, id, on| {
        if was_on.replace(on) != on && ui.tree.contains(id) {
            let all = ui.styles.held.entry(id).or_default();
            if on {
                all.push(what);
            } else if let Some(index) = all.iter().position(|&each| each == what) {
                all.swap_remove(index);
            }
        }
        let on = on || ui.styles.held.get(&id).is_some_and(|all| all.contains(&what));
        match what {
            Held::Class(class) => ui.set_class(id, class, on),
            Held::State(state) => ui.set_state(id, state, on),
        }
    }
}

pub fn inherit_disabled(ui: &mut Ui, id: WidgetId) {
    let node = &ui.tree[id];
    let above = node.parent.is_some_and(|parent| ui.tree[parent].is_disabled());
    let disabled = above || node.flags.contains(Flags::DISABLED);
    if disabled != node.is_disabled() {
        put_state(ui, id, State::Disabled, disabled);
        ui.children(id).into_iter().for_each(|child| inherit_disabled(ui, child));
    }
}

pub fn put_state(ui: &mut Ui, id: WidgetId, state: State, on: bool) {
    let Some(node) = ui.tree.get_mut(id).filter(|node| node.states.has(state) != on) else {
        return;
    };
    node.states.set(state, on);
    if matches!(state, State::Invalid | State::Incomplete) {
        validity::note_change(ui);
    } else if state == State::Disabled && validity::spoils_form(node.states) {
        validity::note_disabled(ui, id);
    }
    restyle_affected(&mut ui.tree, &ui.styles.cascade, id, Change::State(state));
    if matches!(state, State::Disabled | State::Checked | State::Selected | State::Invalid) {
        ui.tree.mark_access(id);
    }
}
