//! Tells screen readers of the paragraphs that changed.
//!
//! Blocks hold paragraphs, which hold text runs. Each is placed within its parent, so a paragraph
//! that only moves sends no run again, and most send nothing.

use accesskit::{Affine, Node, NodeId, Role, TextPosition, TextSelection};
use kurbo::Vec2;
use rustc_hash::FxHashMap;

use super::Editor;
use super::document::{At, Paragraph};
use crate::text::runs::{Nodes, Runs, Source};

#[derive(Default)]
pub(super) struct BlockNode {
    /// The block's node id, and the origin that the node was last sent with.
    sent: Option<(NodeId, Vec2)>,
    /// Whether any of the block's paragraphs has changed or moved since the node was last sent.
    pub stale: bool,
    /// Whether any of its runs has bounds. If none has, its origin is of no consequence.
    has_bounds: bool,
}

pub(super) struct ParagraphNode {
    id: NodeId,
    origin: Vec2,
    runs: Runs,
    pub stale: bool,
}

fn container(origin: Vec2, children: Vec<NodeId>) -> Node {
    let mut node = Node::new(Role::GenericContainer);
    node.set_transform(Affine::translate((origin.x, origin.y)));
    node.set_children(children);
    node
}

impl Paragraph {
    fn describe(&mut self, origin: Vec2, masked: bool, out: &mut impl Nodes) -> NodeId {
        let node = self.node.get_or_insert_with(|| {
            let (id, runs) = (out.new_id(), Runs::default());
            Box::new(ParagraphNode { id, origin, runs, stale: true })
        });
        if node.stale {
            let (text, shaped, ends_line) =
                (&self.text, self.shaped.as_deref(), !self.end.is_empty());
            node.runs
                .describe(&Source { text, shaped, origin: Vec2::ZERO, ends_line, masked }, out);
        }
        if node.stale || node.origin != origin {
            out.push(node.id, container(origin, node.runs.ids().collect()));
        }
        (node.origin, node.stale) = (origin, false);
        node.id
    }
}

impl Editor {
    /// The left of each shaped piece that shares a row, by its block and index. An edit in another
    /// block can move it, so its own block is marked stale.
    fn place_pieces(&mut self) -> FxHashMap<(usize, usize), f64> {
        let mut lefts = FxHashMap::default();
        let blocks = if self.document.has_cuts() { self.document.blocks.len() } else { 0 };
        for block in (0..blocks).filter(|&block| self.document.blocks[block].width > 0.0) {
            let paragraphs = self.document.onwards(self.document.block_start(block));
            for at in paragraphs.take_while(|at| at.block == block) {
                if self.shares_row(at) && self.document[at].shaped.is_some() {
                    lefts.insert((block, at.index), self.left(at));
                }
            }
        }
        for &(block, _) in lefts.keys() {
            self.document.blocks[block].node.stale = true;
        }
        lefts
    }

    /// Sends what changed, or if `fresh`, everything. Returns the children and the selection of
    /// the widget's own node, in which the text's top left is `origin`.
    pub(crate) fn describe_text(
        &mut self,
        mut origin: Vec2,
        fresh: bool,
        out: &mut impl Nodes,
    ) -> (Vec<NodeId>, TextSelection) {
        let lefts = self.place_pieces();
        let mut children = Vec::with_capacity(self.document.blocks.len());
        for (index, block) in self.document.blocks.iter_mut().enumerate() {
            if fresh {
                block.node.sent = None;
                block.paragraphs.iter_mut().for_each(|paragraph| paragraph.node = None);
            }
            let id = block.node.sent.map_or_else(|| out.new_id(), |(id, _)| id);
            let moved =
                block.node.sent.is_none_or(|(_, old)| old != origin && block.node.has_bounds);
            if block.node.stale || moved {
                let mut top = 0.0;
                let ids = block.paragraphs.iter_mut().enumerate().map(|(nth, paragraph)| {
                    let left = lefts.get(&(index, nth)).copied().unwrap_or(0.0);
                    let id = paragraph.describe(Vec2::new(left, top), self.masked, out);
                    top += f64::from(paragraph.height);
                    id
                });
                let node = container(origin, ids.collect());
                out.push(id, node);
                let has_bounds = block.paragraphs.iter().any(|each| each.shaped.is_some());
                block.node = BlockNode { sent: Some((id, origin)), stale: false, has_bounds };
            }
            children.push(id);
            origin.y += block.height;
        }
        let [anchor, focus] = [self.selection.anchor, self.selection.focus.offset].map(|offset| {
            let at = self.document.at_offset(offset);
            let node = self.document[at].node.as_ref().expect("every paragraph was described");
            node.runs.position(offset - at.start)
        });
        (children, TextSelection { anchor, focus })
    }

    /// The offset of a position in the runs that were last sent.
    pub(crate) fn offset_of(&self, position: TextPosition) -> Option<usize> {
        self.document.onwards(At::default()).find_map(|at| {
            let paragraph = &self.document[at];
            let offset = paragraph.node.as_ref()?.runs.offset(position)?;
            // The runs count a line end as one byte, however long it is in the document.
            Some(at.start + if offset > paragraph.text.len() { paragraph.len() } else { offset })
        })
    }
}
