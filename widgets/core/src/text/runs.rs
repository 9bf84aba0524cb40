//! Describes text to screen readers, as runs of characters on one line and in one direction.

use std::ops::Range;

use accesskit::{Node, NodeId, Role, TextDirection, TextPosition};
use kurbo::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::BULLET;
use super::boundary::word_starts;
use super::lines::{Line, Placed};
use super::shaped::Shaped;

/// AccessKit counts a run's characters, and a character's bytes, in a `u8`.
const MOST: usize = u8::MAX as usize;

/// Receives the accessibility nodes that go inside a widget's own node.
pub(crate) trait Nodes {
    fn new_id(&mut self) -> NodeId;
    fn push(&mut self, id: NodeId, node: Node);
}

/// What the runs of a text are made from.
pub(super) struct Source<'a> {
    pub text: &'a str,
    /// The shaped text, already broken into lines. Without it, the runs have no geometry.
    pub shaped: Option<&'a Shaped>,
    pub origin: Vec2,
    /// Whether a line end follows the text.
    pub ends_line: bool,
    pub masked: bool,
}

/// The runs of a text as they were last described, in the order of the text. There is always one.
#[derive(Default)]
pub(crate) struct Runs(Vec<Run>);

struct Run {
    id: NodeId,
    start: usize,
    /// The bytes of each character.
    lengths: Box<[u8]>,
}

struct Character {
    bytes: Range<usize>,
    /// Its left and right, and whether it runs from right to left.
    place: (f32, f32, bool),
}

impl Runs {
    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        self.0.iter().map(|run| run.id)
    }

    pub(super) fn describe(&mut self, source: &Source, out: &mut impl Nodes) {
        let mut old = std::mem::take(&mut self.0).into_iter();
        let words: Vec<usize> =
            if source.masked { Vec::new() } else { word_starts(source.text).collect() };
        let lines: Vec<Option<&Line>> = match source.shaped {
            Some(shaped) => shaped.lines.iter().map(Some).collect(),
            None => vec![None],
        };
        for (index, &line) in lines.iter().enumerate() {
            let characters = source.characters(line, index + 1 == lines.len());
            let mut groups: Vec<&[Character]> = (characters
                .chunk_by(|a, b| a.place.2 == b.place.2))
            .flat_map(|group| group.chunks(MOST))
            .collect();
            if groups.is_empty() {
                groups.push(&[]);
            }
            let mut next_id = || old.next().map_or_else(|| out.new_id(), |run| run.id);
            let ids: Vec<NodeId> = groups.iter().map(|_| next_id()).collect();
            for (nth, (&id, group)) in ids.iter().zip(groups).enumerate() {
                let mut node = source.node(group, line, &words);
                if let Some(previous) = nth.checked_sub(1) {
                    node.set_previous_on_line(ids[previous]);
                }
                if let Some(&next) = ids.get(nth + 1) {
                    node.set_next_on_line(next);
                }
                out.push(id, node);
                let start = group.first().map_or(source.text.len(), |first| first.bytes.start);
                let lengths = group.iter().map(|each| each.bytes.len() as u8).collect();
                self.0.push(Run { id, start, lengths });
            }
        }
    }

    pub fn position(&self, offset: usize) -> TextPosition {
        let run = &self.0[self.0.partition_point(|run| run.start <= offset).max(1) - 1];
        let ends = run.lengths.iter().scan(run.start, |end, &length| {
            *end += usize::from(length);
            Some(*end)
        });
        TextPosition {
            node: run.id,
            character_index: ends.take_while(|&end| end <= offset).count(),
        }
    }

    /// `None` for a position in some other text.
    pub fn offset(&self, position: TextPosition) -> Option<usize> {
        let run = self.0.iter().find(|run| run.id == position.node)?;
        let before = run.lengths.iter().take(position.character_index);
        Some(run.start + before.map(|&length| usize::from(length)).sum::<usize>())
    }
}

impl Source<'_> {
    fn characters(&self, line: Option<&Line>, last: bool) -> Vec<Character> {
        let mut all = Vec::new();
        let mut push = |bytes: Range<usize>, place| {
            let mut start = bytes.start;
            while start < bytes.end {
                let end = self.text.floor_char_boundary(bytes.end.min(start + MOST));
                all.push(Character { bytes: std::mem::replace(&mut start, end)..end, place });
            }
        };
        let mut place = (0.0, 0.0, false);
        if let (Some(shaped), Some(line)) = (self.shaped, line) {
            let mut placed = shaped.placed(line);
            placed.sort_unstable_by_key(|placed| placed.cluster);
            let left = shaped.alignment(line).0;
            place = (left, left, line.rtl);
            for (nth, cluster) in line.clusters.clone().enumerate() {
                // A line end, and what an ellipsis hides, sit at the edge of what precedes them.
                let own = |placed: &Placed| (placed.left, placed.right, placed.rtl);
                let (left, right, rtl) = placed.get(nth).map_or(place, own);
                push(shaped.bytes(cluster), (left, right, rtl));
                place = if rtl { (left, left, rtl) } else { (right, right, rtl) };
            }
        } else {
            (self.text.grapheme_indices(true))
                .for_each(|(at, each)| push(at..at + each.len(), place));
        }
        if last && self.ends_line {
            all.push(Character { bytes: self.text.len()..self.text.len() + 1, place });
        }
        all
    }

    fn node(&self, characters: &[Character], line: Option<&Line>, words: &[usize]) -> Node {
        let mut node = Node::new(Role::TextRun);
        let shown = |character: &Character| match self.text.get(character.bytes.clone()) {
            None => "\n",
            Some(_) if self.masked => BULLET,
            Some(text) => text,
        };
        node.set_value(characters.iter().map(shown).collect::<String>());
        node.set_character_lengths(
            characters.iter().map(|c| shown(c).len() as u8).collect::<Vec<_>>(),
        );
        let starts_word = |&nth: &usize| words.binary_search(&characters[nth].bytes.start).is_ok();
        let starts = (0..characters.len()).filter(starts_word).map(|nth| nth as u8);
        node.set_word_starts(starts.collect::<Vec<_>>());

        let (Some(shaped), Some(line)) = (self.shaped, line) else { return node };
        let places = || characters.iter().map(|character| character.place);
        let left =
            places().map(|place| place.0).reduce(f32::min).unwrap_or(shaped.alignment(line).0);
        let right = places().map(|place| place.1).fold(left, f32::max);
        let rtl = places().next().map_or(line.rtl, |place| place.2);
        let [x0, x1] = [left, right].map(|x| self.origin.x + f64::from(x));
        let [y0, y1] = [line.top, line.bottom()].map(|y| self.origin.y + f64::from(y));
        node.set_bounds(accesskit::Rect { x0, y0, x1, y1 });
        node.set_text_direction(match rtl {
            true => TextDirection::RightToLeft,
            false => TextDirection::LeftToRight,
        });
        let positions = places().map(|place| if rtl { right - place.1 } else { place.0 - left });
        node.set_character_positions(positions.collect::<Vec<_>>());
        node.set_character_widths(places().map(|place| place.1 - place.0).collect::<Vec<_>>());
        node
    }
}
