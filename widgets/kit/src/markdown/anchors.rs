//! Finds the heading that a link such as `#getting-started` names, as GitHub does.

use std::collections::HashMap;

use cloisonne_core::{Ui, WidgetId};

use super::blocks::Kind;
use super::shown::{Shown, ShownContent};

fn slug(text: &str) -> String {
    let kept = text.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.flat_map(char::to_lowercase).map(|c| if c == ' ' { '-' } else { c }).collect()
}

/// Headings with the same text get `-1`, `-2` and so on after the first.
pub(super) fn heading_named(ui: &Ui, blocks: &[Shown], name: &str) -> Option<WidgetId> {
    let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
    let (name, mut seen) = (name.to_lowercase(), HashMap::<String, usize>::new());
    let mut open = Vec::from_iter(blocks.iter().rev());
    while let Some(block) = open.pop() {
        match (&block.kind, &block.content) {
            (_, ShownContent::Blocks(children)) => open.extend(children.shown.iter().rev()),
            (Kind::Heading(_), ShownContent::Inlines(pieces)) => {
                let text = pieces.try_read(ui)?.iter().map(|piece| &*piece.inline.text);
                let own = slug(&String::from_iter(text));
                let count = seen.entry(own.clone()).or_default();
                let own = if *count == 0 { own } else { format!("{own}-{count}") };
                *count += 1;
                if own == name {
                    return Some(block.id);
                }
            }
            _ => {}
        }
    }
    None
}
