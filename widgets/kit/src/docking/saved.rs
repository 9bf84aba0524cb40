//! A dock's layout as text that an app can store.
//!
//! After the name and the version come the nodes, each before its two halves. A split is `row=` or
//! `column=` and its first half's share. A pane is `pane` or `active-pane`, and then a `tab=` or
//! `shown=` for each tab, with its name percent-encoded. White space parts the words.

use std::fmt::Write;
use std::hash::Hash;
use std::iter::Peekable;
use std::str::SplitWhitespace;

use cloisonne_core::Axis;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use rustc_hash::FxHashSet;

use super::layout::{DEEPEST, DockLayout, Node, Pane, TabEntry};

const NAME: &str = "dock-layout";
const VERSION: u32 = 1;
const ENCODED: &AsciiSet = &CONTROLS.add(b' ').add(b'%');

/// Why text is not a [`DockLayout`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read the dock layout: {0}")]
pub struct DockLayoutError(String);

type Words<'a> = Peekable<SplitWhitespace<'a>>;

impl<K: Clone + Eq + Hash> DockLayout<K> {
    /// The layout as one line of text, which every later release reads. `name` gives what stands for
    /// a tab in it, or `None` to leave the tab out.
    pub fn save(&self, name: impl Fn(&K) -> Option<String>) -> String {
        let mut text = format!("{NAME} {VERSION}");
        for (node, _) in self.root.all() {
            match node {
                Node::Split { axis: Axis::Horizontal, share, .. } => {
                    _ = write!(text, " row={share}")
                }
                Node::Split { share, .. } => _ = write!(text, " column={share}"),
                Node::Pane(pane) => {
                    text += if pane.id == self.active { " active-pane" } else { " pane" };
                    for (index, name) in
                        pane.keys().enumerate().filter_map(|(index, key)| Some((index, name(key)?)))
                    {
                        let kind = if index == pane.shown { "shown" } else { "tab" };
                        _ = write!(text, " {kind}={}", utf8_percent_encode(&name, ENCODED));
                    }
                }
            }
        }
        text
    }

    /// Reads what [`save`](Self::save) gave. `key` gives the tab that a name stands for, or `None` if
    /// that no longer exists. A pane with no tab left gives its room to its neighbour.
    pub fn restore(
        text: &str,
        mut key: impl FnMut(&str) -> Option<K>,
    ) -> Result<Self, DockLayoutError> {
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace().peekable();
        match (words.next(), words.next().map(str::parse)) {
            (Some(NAME), Some(Ok(VERSION))) => {}
            (Some(NAME), Some(Ok(other))) => {
                return Err(DockLayoutError(format!("it is of version {other}, not {VERSION}")));
            }
            _ => return Err(DockLayoutError(format!("it does not start with `{NAME} {VERSION}`"))),
        }
        // If two names map to one key, only the first makes a tab.
        let (mut layout, mut seen) = (Self::new(), FxHashSet::default());
        let mut key = |name: &str| key(name).filter(|key| seen.insert(key.clone()));
        layout.root = layout.read_node(&mut words, &mut key, 0).map_err(DockLayoutError)?;
        if let Some(word) = words.next() {
            return Err(DockLayoutError(format!("`{word:.40}` follows its last pane")));
        }
        let first = layout.panes().next().map(|pane| pane.id);
        layout.active =
            first.filter(|_| layout.pane(layout.active).is_none()).unwrap_or(layout.active);
        layout.prune();
        Ok(layout)
    }

    fn read_node(
        &mut self,
        words: &mut Words<'_>,
        key: &mut dyn FnMut(&str) -> Option<K>,
        depth: usize,
    ) -> Result<Node<K>, String> {
        let (id, word) = (self.new_id(), words.next().ok_or("it ends where a pane should be")?);
        let wrong = || format!("`{word:.40}` is no pane, and no split with a share from 0 to 1");
        let (axis, share) = match word.split_once('=') {
            Some(("row", share)) => (Axis::Horizontal, share),
            Some(("column", share)) => (Axis::Vertical, share),
            None if word == "pane" || word == "active-pane" => {
                self.active = if word == "pane" { self.active } else { id };
                return read_tabs(words, key, Pane::empty(id)).map(Node::Pane);
            }
            _ => return Err(wrong()),
        };
        let share =
            share.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or_else(wrong)?;
        if depth == DEEPEST {
            return Err(format!("its panes are split more than {DEEPEST} deep"));
        }
        let halves =
            [self.read_node(words, key, depth + 1)?, self.read_node(words, key, depth + 1)?];
        Ok(Node::Split { id, axis, share, halves: Box::new(halves) })
    }
}

fn read_tabs<K>(
    words: &mut Words<'_>,
    key: &mut dyn FnMut(&str) -> Option<K>,
    mut pane: Pane<K>,
) -> Result<Pane<K>, String> {
    while let Some((kind @ ("tab" | "shown"), name)) =
        words.peek().and_then(|word| word.split_once('='))
    {
        words.next();
        let name = percent_decode_str(name)
            .decode_utf8()
            .map_err(|_| format!("the name `{name:.40}` is not UTF-8"))?;
        pane.shown = if kind == "shown" { pane.tabs.len() } else { pane.shown };
        pane.tabs.extend(key(&name).map(TabEntry::new));
    }
    pane.shown = pane.shown.min(pane.tabs.len().saturating_sub(1));
    Ok(pane)
}
