//! Carries out what screen readers ask for.

use accesskit::{ActionData, ActionRequest};
use kurbo::Vec2;

use super::{Action, Event, composition, intent};
use crate::tree::{TextSelection, WidgetId, part_key_of};
use crate::ui::dispatch;
use crate::ui::input::focus;
use crate::ui::input::keyboard;
use crate::ui::{Ui, draft, frame};

/// Carries out a request, and runs the handlers and bindings that follow from it.
pub fn access_action(ui: &mut Ui, request: ActionRequest) {
    act(ui, request);
    dispatch::flush(ui);
    for window in ui.window_ids() {
        intent::end_input(ui, window);
    }
}

fn turn_page(ui: &mut Ui, id: WidgetId, x: f64, y: f64) {
    let page = ui.tree[id].page();
    ui.tree.scroll_by(id, Vec2::new(x * page.width, y * page.height));
}

fn act(ui: &mut Ui, request: ActionRequest) {
    use accesskit::Action as Asked;
    frame::settle(ui);
    let target = ui.described.widget_of(request.target_node);
    let Some((id, part)) = target.filter(|&(id, _)| focus::is_operable(ui, id)) else { return };
    // The handlers of drafts run before those of whatever is asked.
    if request.action != Asked::ScrollIntoView {
        composition::finish(ui, ui.tree[id].window);
        draft::settle_apart_from(ui, id);
        frame::settle(ui);
        if !focus::is_operable(ui, id) {
            return;
        }
    }
    intent::begin_request(ui, ui.tree[id].window);
    if let Some(key) = part.and_then(part_key_of) {
        return act_on_part(ui, id, key, request);
    }
    let action = match (request.action, request.data) {
        (Asked::Click, _) => match part {
            Some(key) => Action::ClickPart(key),
            None => return ui.click(id),
        },
        (Asked::Focus, _) => return focus::give_visibly(ui, id),
        (Asked::Blur, _) => return ui.blur(id),
        (Asked::ScrollIntoView, _) => return ui.reveal(id),
        (Asked::ScrollUp, _) => return turn_page(ui, id, 0.0, -1.0),
        (Asked::ScrollDown, _) => return turn_page(ui, id, 0.0, 1.0),
        (Asked::ScrollLeft, _) => return turn_page(ui, id, -1.0, 0.0),
        (Asked::ScrollRight, _) => return turn_page(ui, id, 1.0, 0.0),
        (_, Some(ActionData::SetScrollOffset(to))) => {
            return ui.scroll_to(id, Vec2::new(to.x, to.y));
        }
        (Asked::ShowContextMenu, _) => return keyboard::context_menu_of(ui, id),
        (Asked::Increment, _) => Action::Increment,
        (Asked::Decrement, _) => Action::Decrement,
        (Asked::Expand, _) => Action::Expand,
        (Asked::Collapse, _) => Action::Collapse,
        (Asked::SetValue, Some(ActionData::NumericValue(value))) => Action::SetNumber(value),
        (Asked::SetValue, Some(ActionData::Value(text))) => Action::SetText(text.into()),
        (Asked::ReplaceSelectedText, Some(ActionData::Value(text))) => {
            Action::ReplaceSelection(text.into())
        }
        (_, Some(ActionData::SetTextSelection(selection))) => {
            Action::Select(TextSelection(selection))
        }
        (action, data) => Action::Other { part: None, action, data },
    };
    dispatch::send(ui, id, &Event::Action(action));
}

/// Only the widget knows its parts, so the framework does no more than focus it or show it.
fn act_on_part(ui: &mut Ui, id: WidgetId, key: u32, request: ActionRequest) {
    match request.action {
        accesskit::Action::Focus => focus::give_visibly(ui, id),
        accesskit::Action::ScrollIntoView => ui.reveal(id),
        _ => {}
    }
    let action = match request.action {
        accesskit::Action::Click => Action::ClickPart(key),
        action => Action::Other { part: Some(key), action, data: request.data },
    };
    dispatch::send(ui, id, &Event::Action(action));
}
