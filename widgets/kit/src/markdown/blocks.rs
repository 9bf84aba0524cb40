//! Reads Markdown into blocks, which compare equal where their text is unchanged.

use std::iter::Peekable;

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};

use super::limits::{Budget, DEEPEST, Limit};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Block {
    Paragraph(Vec<Inline>),
    /// From 1 to 6.
    Heading(usize, Vec<Inline>),
    /// Code, or HTML as it was written.
    Verbatim(String),
    Quote(Vec<Block>),
    /// With the first number, if it is numbered.
    List(Option<u64>, Vec<Item>),
    /// The first row is the header.
    Table(Vec<Side>, Vec<Vec<Vec<Inline>>>),
    Rule,
    /// Says why the document shows as its source.
    Refusal(Limit),
}

impl Block {
    fn verbatim(text: &str) -> Self {
        Self::Verbatim(text.replace("\r\n", "\n").trim_end_matches('\n').into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Item {
    /// Whether it is ticked, if it is a task.
    pub done: Option<bool>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Inline {
    Text(String, Look),
    Image { source: String, text: String, look: Look },
}

/// The inline style of a run of text. Each count is the nesting depth of that kind of markup.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub emphasis: u32,
    pub strong: u32,
    pub struck: u32,
    pub is_code: bool,
    pub link: Option<String>,
}

struct Reader<'a> {
    events: Peekable<std::vec::IntoIter<Event<'a>>>,
    /// The mark of the task whose item is being read.
    task: Option<bool>,
}

/// A document that is past a limit gives a notice, and then its whole source.
pub(super) fn read(source: &str) -> Vec<Block> {
    let source = source.trim_start_matches('\u{feff}');
    read_within_limits(source)
        .unwrap_or_else(|limit| vec![Block::Refusal(limit), Block::verbatim(source)])
}

fn read_within_limits(source: &str) -> Result<Vec<Block>, Limit> {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let mut budget = Budget::of(source)?;
    let padded;
    let mut parser = Parser::new_ext(source, options);
    // The parser stops resolving references, in silence, once their targets outgrow its input. A long
    // blank line before the text puts that point past our own limit.
    let lengths = (parser.reference_definitions().iter())
        .map(|(_, to)| to.dest.len() + to.title.as_deref().map_or(0, str::len));
    let most_expanded = lengths.max().unwrap_or(0).saturating_mul(source.matches(']').count());
    if most_expanded >= source.len() {
        padded = " ".repeat(most_expanded.min(budget.target_bytes())) + "\n" + source;
        parser = Parser::new_ext(&padded, options);
    }
    let events: Vec<_> =
        parser.map(|event| budget.spend_on(&event).map(|()| event)).collect::<Result<_, _>>()?;
    Ok(Reader { events: events.into_iter().peekable(), task: None }.blocks(0))
}

fn is_inline(event: &Event<'_>) -> bool {
    let tag = match event {
        Event::Start(tag) => tag.to_end(),
        Event::End(tag) => *tag,
        other => return *other != Event::Rule,
    };
    matches!(
        tag,
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image
    )
}

impl Reader<'_> {
    /// Reads blocks up to the end of their container.
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let (mut blocks, mut flattened) = (Vec::new(), 0);
        loop {
            // The items of a tight list hold text with no paragraph around it.
            if self.events.peek().is_some_and(is_inline) {
                blocks.push(Block::Paragraph(self.inlines()));
            }
            let block = match self.events.next() {
                Some(Event::Start(Tag::Paragraph)) => Block::Paragraph(self.leaf()),
                Some(Event::Start(Tag::Heading { level, .. })) => {
                    Block::Heading(level as usize, self.leaf())
                }
                Some(Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock)) => {
                    Block::verbatim(&plain(&self.leaf()))
                }
                Some(Event::Start(Tag::Table(sides))) => self.table(&sides),
                Some(Event::Start(Tag::BlockQuote(_))) if depth < DEEPEST => {
                    Block::Quote(self.blocks(depth + 1))
                }
                Some(Event::Start(Tag::List(first))) if depth < DEEPEST => {
                    Block::List(first, self.items(depth + 1))
                }
                Some(Event::Start(_)) => {
                    flattened += 1;
                    continue;
                }
                Some(Event::End(_)) if flattened > 0 => {
                    flattened -= 1;
                    continue;
                }
                Some(Event::Rule) => Block::Rule,
                _ => return blocks,
            };
            blocks.push(block);
        }
    }

    fn items(&mut self, depth: usize) -> Vec<Item> {
        let (mut items, outer) = (Vec::new(), self.task.take());
        while let Some(Event::Start(Tag::Item)) = self.events.next() {
            let blocks = self.blocks(depth);
            items.push(Item { done: self.task.take(), blocks });
        }
        self.task = outer;
        items
    }

    fn table(&mut self, sides: &[Alignment]) -> Block {
        let mut rows = Vec::new();
        while let Some(Event::Start(_)) = self.events.next() {
            let cell = || matches!(self.events.next(), Some(Event::Start(_))).then(|| self.leaf());
            rows.push(std::iter::from_fn(cell).collect());
        }
        let side = |side: &Alignment| match side {
            Alignment::Center => Side::Middle,
            Alignment::Right => Side::End,
            Alignment::Left | Alignment::None => Side::Start,
        };
        Block::Table(sides.iter().map(side).collect(), rows)
    }

    /// Reads to the end of a block that holds only text.
    fn leaf(&mut self) -> Vec<Inline> {
        let inlines = self.inlines();
        self.events.next();
        inlines
    }

    fn inlines(&mut self) -> Vec<Inline> {
        let (mut inlines, mut look, mut images) = (Vec::new(), Look::default(), 0);
        while let Some(event) = self.events.next_if(is_inline) {
            let mut write = |new: &str, look: Look| match inlines.last_mut() {
                Some(Inline::Image { text, .. }) if images > 0 => text.push_str(new),
                Some(Inline::Text(text, last)) if *last == look => text.push_str(new),
                _ => inlines.push(Inline::Text(new.into(), look)),
            };
            match event {
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    write(&text, look.clone())
                }
                Event::Code(text) => write(&text, Look { is_code: true, ..look.clone() }),
                Event::SoftBreak => write(" ", look.clone()),
                Event::HardBreak => write("\n", look.clone()),
                Event::TaskListMarker(done) => self.task = Some(done),
                Event::Start(Tag::Emphasis) => look.emphasis += 1,
                Event::End(TagEnd::Emphasis) => look.emphasis -= 1,
                Event::Start(Tag::Strong) => look.strong += 1,
                Event::End(TagEnd::Strong) => look.strong -= 1,
                Event::Start(Tag::Strikethrough) => look.struck += 1,
                Event::End(TagEnd::Strikethrough) => look.struck -= 1,
                Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                    let scheme =
                        if link_type == pulldown_cmark::LinkType::Email { "mailto:" } else { "" };
                    look.link = Some(format!("{scheme}{dest_url}"));
                }
                Event::End(TagEnd::Link) => look.link = None,
                Event::Start(Tag::Image { dest_url, .. }) => {
                    let image = Inline::Image {
                        source: dest_url.to_string(),
                        text: String::new(),
                        look: look.clone(),
                    };
                    inlines.extend((images == 0).then_some(image));
                    images += 1;
                }
                Event::End(TagEnd::Image) => images -= 1,
                _ => {}
            }
        }
        inlines
    }
}

fn plain(inlines: &[Inline]) -> String {
    inlines.iter().map(|(Inline::Text(text, _) | Inline::Image { text, .. })| &text[..]).collect()
}
