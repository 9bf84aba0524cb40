//! A virtual list whose rows are the nodes of a tree.

mod indent;
mod moving;
mod nodes;
mod rows;

use std::hash::Hash;
use std::rc::Rc;

use cloisonne_core::style::{Direction, Styled};
use cloisonne_core::{AccessCx, AnyView, Cx, Event, EventType, Role, Ui, View, Widget};
pub use moving::NodesMoved;
pub use nodes::TreeNodes;
use rows::Rows;

use crate::sealed::Sealed;
use cloisonne_widgets::controls::{Activated, SelectionMode};
use cloisonne_widgets::controls::{VirtualList, VirtualListView};

type Ask<K, T> = Box<dyn Fn(&Ui, &K) -> T>;
type BuildIcon<K> = Box<dyn Fn(&mut Ui, &K) -> AnyView>;

struct NodeActivated<K>(K);
struct NodeOpened<K>(K);
struct NodeRenamed<K>(K, String);

struct Options<K> {
    text: Ask<K, String>,
    is_branch: Ask<K, bool>,
    icon: Option<BuildIcon<K>>,
    can_move: Option<Ask<NodesMoved<K>, bool>>,
}

/// The widget of [`tree_view`].
pub struct Tree<K> {
    nodes: TreeNodes<K>,
    /// Taken on mount, to build the rows.
    options: Option<Options<K>>,
    mode: SelectionMode,
}

/// Shows nodes under their branches, and builds only the rows in view. `text` gives a node's name,
/// and `is_branch` says whether it can be opened. Give it a [`View::label`] for screen readers.
pub fn tree_view<K: Clone + Eq + Hash + 'static>(
    nodes: TreeNodes<K>,
    text: impl Fn(&Ui, &K) -> String + 'static,
    is_branch: impl Fn(&Ui, &K) -> bool + 'static,
) -> View<Tree<K>> {
    let options = Options {
        text: Box::new(text),
        is_branch: Box::new(is_branch),
        icon: None,
        can_move: None,
    };
    View::new(Tree { nodes, options: Some(options), mode: SelectionMode::Single })
        .default_stylesheet(include_str!("tree.css"))
}

/// The builder methods of a [`tree_view`].
pub trait TreeView<K>: Sealed {
    /// Lets the user select several nodes, and not only one.
    fn select_several(self) -> Self;

    /// Puts a view before each node's text.
    fn icons<V: Into<AnyView>>(self, build: impl Fn(&mut Ui, &K) -> V + 'static) -> Self;

    /// Handles a double click or Enter on a leaf. On a branch, those open and close it.
    fn on_activate(self, handler: impl FnMut(&mut Ui, &K) + 'static) -> Self;

    /// Hears that the user has opened a branch, or that an open one has come to lack its children,
    /// so that the app can load them.
    fn on_open(self, handler: impl FnMut(&mut Ui, &K) + 'static) -> Self;

    /// Lets the user edit a node's text after F2, and gets what they typed.
    fn on_rename(self, handler: impl FnMut(&mut Ui, &K, &str) + 'static) -> Self;

    /// Lets the user drag the selected nodes elsewhere in the tree. `handler` moves them.
    fn on_move(self, handler: impl FnMut(&mut Ui, &NodesMoved<K>) + 'static) -> Self;

    /// Offers only the moves for which `condition` holds.
    fn can_move(self, condition: impl Fn(&Ui, &NodesMoved<K>) -> bool + 'static) -> Self;
}

impl<K: Clone + Eq + Hash + 'static> TreeView<K> for View<Tree<K>> {
    fn select_several(mut self) -> Self {
        self.widget_mut().mode = SelectionMode::Multiple;
        self
    }

    fn icons<V: Into<AnyView>>(mut self, build: impl Fn(&mut Ui, &K) -> V + 'static) -> Self {
        if let Some(options) = &mut self.widget_mut().options {
            options.icon = Some(Box::new(move |ui, key| build(ui, key).into()));
        }
        self
    }

    fn on_activate(self, mut handler: impl FnMut(&mut Ui, &K) + 'static) -> Self {
        self.on(move |ui, NodeActivated(key): &NodeActivated<K>| handler(ui, key))
    }

    fn on_open(self, mut handler: impl FnMut(&mut Ui, &K) + 'static) -> Self {
        self.on(move |ui, NodeOpened(key): &NodeOpened<K>| handler(ui, key))
    }

    fn on_rename(self, mut handler: impl FnMut(&mut Ui, &K, &str) + 'static) -> Self {
        self.on(move |ui, NodeRenamed(key, text): &NodeRenamed<K>| handler(ui, key, text))
    }

    fn on_move(self, handler: impl FnMut(&mut Ui, &NodesMoved<K>) + 'static) -> Self {
        self.on(handler)
    }

    fn can_move(mut self, condition: impl Fn(&Ui, &NodesMoved<K>) -> bool + 'static) -> Self {
        if let Some(options) = &mut self.widget_mut().options {
            options.can_move = Some(Box::new(condition));
        }
        self
    }
}

impl<K: Clone + Eq + Hash + 'static> Widget for Tree<K> {
    fn name(&self) -> &'static str {
        "tree-view"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<NodeActivated<K>>()
            || event.is::<NodeOpened<K>>()
            || event.is::<NodeRenamed<K>>()
            || event.is::<NodesMoved<K>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let Some(options) = self.options.take_if(|_| *event == Event::Mounted) else { return };
        let (tree, renames, moves) =
            (cx.id(), cx.has_handler::<NodeRenamed<K>>(), cx.has_handler::<NodesMoved<K>>());
        let rows = Rc::new(Rows {
            tree,
            nodes: self.nodes,
            options,
            renames,
            moves,
            search: Default::default(),
            is_dragging: cx.ui().signal(false),
            asked: Default::default(),
        });
        if cx.has_handler::<NodeOpened<K>>() {
            rows.ask_for_missing_children(cx.ui());
        }
        let filling = rows.clone();
        let mut body = VirtualList::view(move |ui, number, row| filling.fill(ui, number, row))
            .selection_mode(self.mode)
            .grow(1.0)
            .on(move |ui, &Activated(row)| rows.activate(ui, row));
        let list = body.widget_mut();
        list.set_delegate(indent::Body);
        if moves {
            list.make_draggable();
        }
        cx.ui().insert(tree, 0, self.nodes.rows.feed(body));
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let (id, is_mirrored) = (cx.id(), cx.direction() == Direction::Rtl);
        cx.ui().set_class(id, "rtl", is_mirrored);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Tree);
        if self.mode == SelectionMode::Multiple {
            cx.multiselectable();
        }
    }
}
