//! What waits for a motion to end: the app's handlers, and removed widgets that are still in view.

use std::rc::Rc;

use super::state::end;
use super::{Ui, attributes, mount};
use crate::style::{Change, State};
use crate::tree::{Flags, TreeElement, WidgetId};

/// Emitted by a widget when one of its transitions or animations has run to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct MotionEnded {
    name: Rc<str>,
    is_animation: bool,
}

impl MotionEnded {
    /// The CSS name of a transition's property, or that of an animation's `@keyframes`. Typed
    /// keyframes have an empty one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it was an animation, rather than a transition.
    pub fn is_animation(&self) -> bool {
        self.is_animation
    }
}

pub(super) fn report_endings(ui: &mut Ui) {
    let (now, mut ended) = (ui.micros(), Vec::new());
    ui.styles.motions.endings.retain(|&id, all| {
        ended.extend(all.extract_if(.., |ending| ending.at <= now).map(|ending| (id, ending)));
        !all.is_empty() && ui.tree.contains(id)
    });
    ended.sort_by(|a, b| a.1.at.total_cmp(&b.1.at));
    for (id, ending) in ended {
        ui.emit(id, MotionEnded { name: ending.name, is_animation: ending.is_animation });
    }
}

/// If a removed widget has a style for leaving, ends its lifetimes but keeps it drawn, and returns
/// true. For a popup, such a style on its direct children counts too.
pub(super) fn begin(ui: &mut Ui, top: WidgetId) -> bool {
    let (node, change) = (&ui.tree[top], Change::State(State::Leaving));
    let has_style = |&id: &WidgetId| {
        let mut dependencies = ui.styles.cascade.index.invalidation_map.of(change);
        ui.tree[id].inline.depends_on(State::Leaving)
            || dependencies.any(|own| own.starts_at(&TreeElement::new(&ui.tree, id), Some(change)))
    };
    let content = ui.tree.children(top).take(if node.depth == 1 { usize::MAX } else { 0 });
    let styled = Vec::from_iter([top].into_iter().chain(content).filter(has_style));
    if styled.is_empty()
        || !node.is_present()
        || node.flags & (Flags::STYLED | Flags::UNPLACED) != Flags::STYLED
        || ui.reduced_motion()
    {
        return false;
    }
    styled.into_iter().for_each(|id| attributes::put_state(ui, id, State::Leaving, true));
    for id in Vec::from_iter(ui.tree.subtree(top)) {
        let node = &mut ui.tree[id];
        node.flags -= Flags::FOCUSABLE | Flags::TAB_STOP | Flags::CLICKABLE | Flags::AWAITS_MOTION;
        node.flags |= Flags::LEAVING | Flags::INERT;
        ui.windows[node.window.0].focus.on.take_if(|&mut on| on == id);
        ui.tree.mark_access(id);
        let entry =
            ui.widgets.0.get_mut(id.0).map(|entry| (entry.behaviour.take(), entry.lifetime));
        entry.inspect(|(_, lifetime)| end(ui, lifetime.outer));
    }
    ui.tree.leaving.push((top, None));
    true
}

/// Frees the leaving widgets whose motions have ended, and says whether there were any. Styles must
/// be up to date.
pub(super) fn free_finished(ui: &mut Ui) -> bool {
    let (now, mut leaving) = (ui.micros(), std::mem::take(&mut ui.tree.leaving));
    for (top, until) in &mut leaving {
        let motions = || ui.tree.subtree(*top).filter_map(|id| ui.styles.motions.all.get(&id));
        let ends = || motions().flat_map(|motion| motion.endings(now)).map(|ending| ending.at);
        until.get_or_insert_with(|| ends().fold(now, f64::max));
    }
    let finished = Vec::from_iter(leaving.extract_if(.., |(_, until)| *until <= Some(now)));
    ui.tree.leaving = leaving;
    finished.iter().for_each(|(top, _)| mount::take_out(ui, *top));
    !finished.is_empty()
}
