//! Keeps a node for each span box and each view in a widget's text.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{AnyView, Cx, Ui, View, Widget, mount};
use crate::style::Styled;
use crate::text::{BoxContent, InlineBox, Span, TextLayout, span};
use crate::tree::{Flags, Group, WidgetId};

struct Builder(Box<dyn Fn(&mut Ui) -> AnyView>);

/// A view that stands in a line of text, as one unbreakable piece. `text` stands for it where the
/// line is copied, searched or read out.
///
/// When a label gets new spans, it keeps the widget if they hold a clone of this span, or one with
/// the same [key](Span::key). Otherwise the view is built anew.
pub fn inline_view<V: Into<AnyView>>(
    text: impl Into<String>,
    build: impl Fn(&mut Ui) -> V + 'static,
) -> Span {
    span(text).shown_as(Rc::new(Builder(Box::new(move |ui| build(ui).into()))))
}

/// The node of a span. The widget that has the text lays it out and gives it what to paint.
struct SpanNode;

impl Widget for SpanNode {
    fn name(&self) -> &'static str {
        "span"
    }
}

/// What tells a view apart from the others in its text.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Key(Rc<str>),
    Builder(*const ()),
}

fn identity(own: &InlineBox) -> Option<Identity> {
    let BoxContent::View(view) = &own.content else { return None };
    Some(
        view.key.clone().map_or(Identity::Builder(Rc::as_ptr(&view.builder).cast()), Identity::Key),
    )
}

impl Cx<'_> {
    /// As [`TextLayout::set_spans`], and the spans that have classes, styles or views become
    /// descendants of the widget. `text` must be what its [`Widget::text_layout`] gives.
    pub fn set_spans(
        &mut self,
        text: &mut TextLayout,
        spans: impl IntoIterator<Item = Span>,
    ) -> bool {
        let old = text.boxes().to_vec();
        let changed = text.set_spans(spans);
        if changed {
            self.replace_inlines(&old, text.boxes());
        }
        changed
    }

    /// As [`TextLayout::set_text`], and what [`set_spans`](Self::set_spans) has added is removed.
    pub fn set_text(&mut self, text: &mut TextLayout, plain: impl Into<String>) -> bool {
        self.set_string(text, plain.into())
    }

    fn set_string(&mut self, text: &mut TextLayout, plain: String) -> bool {
        if !text.boxes().is_empty() {
            self.set_spans(text, []);
            text.set_text(plain);
            return true;
        }
        text.set_text(plain)
    }

    fn replace_inlines(&mut self, old: &[InlineBox], new: &[InlineBox]) {
        if old == new {
            return;
        }
        let (host, ui) = (self.id, &mut *self.ui);
        let Some(node) = ui.tree.get_mut(host) else { return };
        node.flags = (node.flags - Flags::FLOW) | Flags::HAS_INLINES | Flags::CUSTOM_LAYOUT;
        let mut nodes = std::mem::take(&mut node.rare_mut().inlines).into_vec();

        // The boxes before the first difference in structure keep their nodes, and so their motions.
        let is_alike =
            |(a, b): &(&InlineBox, &InlineBox)| a.parent == b.parent && identity(a) == identity(b);
        let kept = old.iter().zip(new).take_while(is_alike).count().min(nodes.len());
        for ((old, new), &id) in old.iter().zip(new).zip(&nodes).take(kept) {
            restyle(ui, id, &old.content, &new.content);
        }
        let mut unused = nodes.split_off(kept);
        let mut views = FxHashMap::<_, Vec<usize>>::default();
        for (at, own) in old[kept..].iter().enumerate().take(unused.len()).rev() {
            identity(own).into_iter().for_each(|own| views.entry(own).or_default().push(at));
        }
        for own in &new[kept..] {
            let parent = own.parent.map_or(host, |index| nodes[index as usize]);
            let known = identity(own).and_then(|own| views.get_mut(&own)?.pop());
            nodes.push(match known.filter(|&at| ui.reparent(unused[at], parent, usize::MAX)) {
                Some(at) => std::mem::replace(&mut unused[at], WidgetId::nothing()),
                None => mount_box(ui, parent, &own.content),
            });
        }
        unused.into_iter().for_each(|id| ui.remove(id));
        put_views_in_front(ui, &nodes);
        if let Some(node) = ui.tree.get_mut(host) {
            node.rare_mut().inlines = nodes.into();
        }
    }
}

/// Puts the boxes that are or hold views after their other siblings, so that no span's background
/// is painted over a view.
fn put_views_in_front(ui: &mut Ui, nodes: &[WidgetId]) {
    let (tree, mut ranks, mut parents) = (&mut ui.tree, FxHashMap::default(), FxHashMap::default());
    for (index, &id) in nodes.iter().enumerate().rev() {
        let Some(node) = tree.get(id) else { continue };
        let is_front = !node.flags.contains(Flags::SPAN) || parents.get(&id) == Some(&true);
        ranks.insert(id, (is_front, index));
        *parents.entry(node.parent.unwrap_or(id)).or_default() |= is_front;
    }
    for parent in parents.into_keys() {
        if !tree[parent].children.iter().filter_map(|child| ranks.get(child)).is_sorted() {
            tree[parent].children.sort_by_key(|child| ranks.get(child));
            tree.mark_children(parent);
        }
    }
}

fn restyle(ui: &mut Ui, id: WidgetId, old: &BoxContent, new: &BoxContent) {
    if let (BoxContent::Span { classes: before, .. }, BoxContent::Span { classes, style }) =
        (old, new)
        && old != new
    {
        for class in before.iter().chain(classes) {
            ui.set_class(id, class.clone(), classes.contains(class));
        }
        ui.set_style(id, style.clone());
    }
}

fn mount_box(ui: &mut Ui, parent: WidgetId, content: &BoxContent) -> WidgetId {
    let view = match content {
        BoxContent::Span { classes, style } => {
            let view = View::new(SpanNode).styled(style);
            let mut view = classes.iter().fold(view, |view, class| view.class(class.clone())).any();
            view.parts.flags.insert(Flags::SPAN);
            view
        }
        BoxContent::View(view) => match view.builder.downcast_ref() {
            Some(Builder(build)) => ui.build(build),
            None => return WidgetId::nothing(),
        },
    };
    mount::child(ui, parent, Group::APPENDED, view)
}
