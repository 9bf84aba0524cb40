//! What a widget says through AccessKit's own nodes, and what it is asked in return.

use cloisonne::accesskit::{self, ActionData, Node, NodeId};
use cloisonne::harness::Request;
use cloisonne::{AccessCx, Action};

use super::*;

struct Speaker(Box<dyn Fn(&mut AccessCx<'_>)>);

impl Widget for Speaker {
    fn name(&self) -> &'static str {
        "speaker"
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        self.0(cx);
    }
}

fn speaker(describe: impl Fn(&mut AccessCx<'_>) + 'static) -> View<Speaker> {
    View::new(Speaker(Box::new(describe))).id("it")
}

fn named(label: &str) -> Node {
    let mut node = Node::new(accesskit::Role::GraphicsSymbol);
    node.set_label(label);
    node
}

#[test]
fn parts_nest_and_mistakes_in_them_are_left_out() {
    let view = speaker(|cx| {
        cx.node().set_role(accesskit::Role::GraphicsDocument);
        cx.node().push_child(NodeId(77));
        let mut series = named("series");
        series.push_child(NodeId(78));
        series.push_labelled_by(cx.id_of_part(99));
        cx.add_part(0, series);
        cx.add_part(0, named("twin"));
        cx.add_part(u32::MAX, named("too great"));
        cx.add_part_within(0, 1, named("point"));
        cx.add_part_within(50, AccessCx::MAX_PART_KEY, named("orphan"));
    });
    let app = with_sheet("", view);
    let node = app.access_node(app.id("it")).unwrap();
    assert_eq!(node.role(), accesskit::Role::GraphicsDocument);
    let within = node.children().flat_map(|part| [part].into_iter().chain(part.children()));
    assert_eq!(
        Vec::from_iter(within.filter_map(|part| part.label())),
        ["series", "point", "orphan"]
    );
}

#[test]
fn a_relation_ends_when_its_target_is_removed() {
    let mut app = with_sheet("", label("Results").id("other"));
    let (page, other) = (app.id("page"), app.id("other"));
    let view = speaker(move |cx| {
        let target = cx.id_of(other);
        cx.node().push_controlled(target);
        cx.node().set_error_message(target);
    });
    let it = app.edit(|ui| ui.append(page, view));
    let relations = |app: &Harness| {
        let node = app.access_node(it).unwrap();
        (node.data().controls().len(), node.data().error_message().is_some())
    };
    assert_eq!(relations(&app), (1, true));
    app.edit(|ui| ui.remove(other));
    assert_eq!(relations(&app), (0, false));
}

#[test]
fn any_request_reaches_the_widget_with_its_part() {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let log = heard.clone();
    let view = speaker(|cx| cx.add_part(7, named("bar"))).focusable().on_event(move |_, event| {
        if let Event::Action(action) = event {
            log.borrow_mut().push(action.clone());
        }
    });
    let mut app = with_sheet("", view);
    let (custom, data) = (accesskit::Action::CustomAction, Some(ActionData::CustomAction(3)));
    app.request(app.id("it"), Request::Other { part: None, action: custom, data: data.clone() });
    for action in [accesskit::Action::Click, accesskit::Action::Focus] {
        app.request(app.id("it"), Request::Other { part: Some(7), action, data: None });
    }
    let focus = Action::Other { part: Some(7), action: accesskit::Action::Focus, data: None };
    let asked = [Action::Other { part: None, action: custom, data }, Action::ClickPart(7), focus];
    assert_eq!((&heard.borrow()[..], app.focused_id()), (&asked[..], "it"));
}
