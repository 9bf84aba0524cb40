//! The blocks that have widgets, and how they follow a change to the document.

use cloisonne_core::style::{Direction, Style, Styled};
use cloisonne_core::{Handle, Signal, Ui, WidgetId};
use cloisonne_widgets::authoring::part;
use cloisonne_widgets::controls::Label;
use imara_diff::{Algorithm, Diff, Hunk, InternedInput, Interner};

use super::blocks::{Block, Content, Kind};
use super::runs::{RUN, Runs};
use super::spans::Piece;
use super::stream::Patch;
use super::table::SharedColumns;
use super::views::{Body, Builder};

pub(super) struct Shown {
    pub kind: Kind,
    pub id: WidgetId,
    pub content: ShownContent,
    /// The label of a numbered item's number.
    number: Option<Handle<Label>>,
    /// What the block's first letter has given it, for its marker or bar to be on the right side.
    direction: Option<Direction>,
}

pub(super) enum ShownContent {
    Inlines(Signal<Vec<Piece>>),
    Text(Signal<String>),
    Blocks(Children),
}

pub(super) struct Children {
    pub shown: Vec<Shown>,
    runs: Runs,
    /// The first number, if the children are the items of a numbered list.
    first_number: Option<u64>,
    /// The columns, if they are the rows of a table.
    columns: Option<SharedColumns>,
}

impl Children {
    pub fn new(holder: WidgetId) -> Self {
        Self { shown: Vec::new(), runs: Runs::new(holder, RUN), first_number: None, columns: None }
    }

    pub fn apply(&mut self, ui: &mut Ui, builder: &Builder, patch: Patch) {
        let Patch { mut block, kept, mut blocks } = patch;
        if kept > 0 {
            self.shown[block].update(ui, builder, kept, blocks.remove(0).content);
            block += 1;
        }
        self.replace(ui, builder, block, blocks);
    }

    /// Replaces the children from the index `from` on. Those that are the same are left alone,
    /// wherever they now are, and each other one is updated if that in its place is of its kind.
    fn replace(&mut self, ui: &mut Ui, builder: &Builder, from: usize, new: Vec<Block>) {
        let old = Vec::from_iter(self.shown.drain(from..).map(|own| (own.block(ui), own)));
        let mut blocks = InternedInput {
            before: Vec::new(),
            after: Vec::new(),
            interner: Interner::new(new.len()),
        };
        blocks.update_before(old.iter().map(|own| &own.0));
        blocks.update_after(new.iter());
        let changes = Vec::from_iter(Diff::compute(Algorithm::Histogram, &blocks).hunks());

        let (mut old, mut new, mut passed) = (old.into_iter().map(|own| own.1), new.into_iter(), 0);
        for Hunk { before, after } in changes {
            let same = (before.start - std::mem::replace(&mut passed, before.end)) as usize;
            self.keep(ui, old.by_ref().take(same));
            new.by_ref().take(same).for_each(drop);
            let mut replaced = old.by_ref().take(before.len());
            for block in new.by_ref().take(after.len()) {
                match replaced.next() {
                    Some(mut own) if own.kind == block.kind => {
                        own.update(ui, builder, 0, block.content);
                        self.keep(ui, [own].into_iter());
                    }
                    other => {
                        other
                            .into_iter()
                            .for_each(|own| self.runs.remove(ui, self.shown.len(), own.id));
                        let own = self.mount(ui, builder, self.shown.len(), block);
                        self.shown.push(own);
                    }
                }
            }
            for (nth, own) in Vec::from_iter(replaced).into_iter().enumerate().rev() {
                self.runs.remove(ui, self.shown.len() + nth, own.id);
            }
        }
        self.keep(ui, old);
    }

    /// Takes in children that have their widgets, and may now have other numbers.
    fn keep(&mut self, ui: &mut Ui, kept: impl Iterator<Item = Shown>) {
        for own in kept {
            if let Some((label, first)) = own.number.zip(self.first_number) {
                let number = first + self.shown.len() as u64;
                ui.update(label, |label, cx| label.set_text(cx, format!("{number}.")));
            }
            self.shown.push(own);
        }
    }

    fn mount(&mut self, ui: &mut Ui, builder: &Builder, index: usize, block: Block) -> Shown {
        let Block { kind, content } = block;
        let columns = match kind {
            Kind::Table => Some(SharedColumns::default()),
            _ => self.columns.clone(),
        };
        let (mut made, mut blocks) = (None, Vec::new());
        let view = ui.build(|ui| {
            let body = match content {
                Content::Inlines(inlines) => {
                    let pieces = builder.pieces(ui, inlines, &[]);
                    Body::Inlines(ui.signal(pieces))
                }
                Content::Text(text) => Body::Text(ui.signal(text)),
                Content::Blocks(own) => {
                    blocks = own;
                    Body::Blocks(columns.clone())
                }
            };
            builder.block(ui, &kind, made.insert(body))
        });
        let id = self.runs.insert(ui, index, view);

        let (mut holder, mut number) = (id, None);
        if let Kind::Item(done) = kind {
            number =
                builder.add_marker(ui, id, done, self.first_number.map(|own| own + index as u64));
            holder = ui.append(id, part("blocks")).id();
        }
        let content = match made {
            Some(Body::Inlines(pieces)) => ShownContent::Inlines(pieces),
            Some(Body::Text(text)) => ShownContent::Text(text),
            _ => {
                // A table places its rows itself, and a row its cells.
                let runs = Runs::new(holder, if columns.is_some() { usize::MAX } else { RUN });
                let first_number = if let Kind::List(first) = kind { first } else { None };
                let mut children = Self { shown: Vec::new(), runs, first_number, columns };
                children.replace(ui, builder, 0, blocks);
                ShownContent::Blocks(children)
            }
        };
        let mut shown = Shown { kind, id, content, number, direction: None };
        shown.follow_direction(ui);
        shown
    }
}

impl Shown {
    /// What it shows now.
    fn block(&self, ui: &Ui) -> Block {
        let content = match &self.content {
            ShownContent::Inlines(own) => {
                let pieces = own.try_read(ui).into_iter().flatten();
                Content::Inlines(pieces.map(|own| own.inline.clone()).collect())
            }
            ShownContent::Text(own) => Content::Text(own.try_read(ui).cloned().unwrap_or_default()),
            ShownContent::Blocks(own) => {
                Content::Blocks(own.shown.iter().map(|own| own.block(ui)).collect())
            }
        };
        Block { kind: self.kind.clone(), content }
    }

    /// Replaces the content after the first `kept` children or bytes.
    fn update(&mut self, ui: &mut Ui, builder: &Builder, kept: usize, new: Content) {
        match (&mut self.content, new) {
            (ShownContent::Inlines(own), Content::Inlines(new)) => {
                let old = own.try_write(ui).map(std::mem::take).unwrap_or_default();
                let pieces = builder.pieces(ui, new, &old);
                own.try_write(ui).into_iter().zip([pieces]).for_each(|(own, new)| *own = new);
            }
            (ShownContent::Text(own), Content::Text(new))
                if own.try_read(ui).is_some_and(|own| own[kept..] != new) =>
            {
                own.write(ui).replace_range(kept.., &new);
            }
            (ShownContent::Blocks(own), Content::Blocks(new)) => {
                own.replace(ui, builder, kept, new)
            }
            _ => {}
        }
        self.follow_direction(ui);
    }

    fn follow_direction(&mut self, ui: &mut Ui) {
        if !matches!(self.kind, Kind::Item(_) | Kind::Quote | Kind::Table) {
            return;
        }
        let direction = self.first_direction(ui);
        if std::mem::replace(&mut self.direction, direction) != direction {
            ui.set_style(self.id, direction.into_iter().fold(Style::new(), Style::direction));
        }
    }

    fn first_direction(&self, ui: &Ui) -> Option<Direction> {
        match &self.content {
            ShownContent::Inlines(own) => {
                own.try_read(ui)?.iter().find_map(|own| Direction::of_text(&own.inline.text))
            }
            ShownContent::Text(_) => None,
            ShownContent::Blocks(own) => own.shown.first()?.first_direction(ui),
        }
    }
}
