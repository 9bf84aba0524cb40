//! Turns the parser's events into blocks, and notes where a later reading could start.

use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::autolink::{ends_in_address, with_autolinks};
use super::blocks::{Block, Content, Form, Inline, Kind, Look, Side};
use super::html::{is_line_break, without_comments};
use super::limits::{Budget, DEEPEST, Limit, Spent};

/// The start of a line from which the rest of a document reads the same with nothing before it but
/// `head`.
#[derive(Clone, Debug)]
pub(super) struct Checkpoint {
    pub offset: usize,
    /// The lines that open the block which the line is in: a fence, or a table's header.
    pub head: Range<usize>,
    /// The index of that block, or of the one that starts there, among the outermost blocks.
    pub block: usize,
    /// How much of the block comes before: so many items or rows, or bytes of code.
    pub kept: usize,
    pub spent: Spent,
}

pub(super) type Events<'a> = Box<dyn Iterator<Item = (Event<'a>, Range<usize>)> + 'a>;

pub(super) struct Reader<'a> {
    source: &'a str,
    events: Events<'a>,
    next: Option<(Event<'a>, Range<usize>)>,
    budget: Budget,
    /// Once a limit is passed, there are no more events.
    passed: Option<Limit>,
    /// The mark of the task whose item is being read.
    task: Option<bool>,
    checkpoints: Vec<Checkpoint>,
    /// The index of the outermost block that is being read.
    block: usize,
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

impl<'a> Reader<'a> {
    pub fn read(
        source: &'a str,
        events: Events<'a>,
        budget: Budget,
    ) -> Result<(Vec<Block>, Vec<Checkpoint>), Limit> {
        let (next, passed, task, checkpoints) = (None, None, None, Vec::new());
        let mut reader = Self { source, events, next, budget, passed, task, checkpoints, block: 0 };
        reader.take();
        let blocks = reader.blocks(0);
        reader.passed.map_or(Ok((blocks, reader.checkpoints)), Err)
    }

    fn take(&mut self) -> Option<(Event<'a>, Range<usize>)> {
        let mut next = self.events.next().filter(|_| self.passed.is_none());
        if let Some(limit) = next.as_ref().and_then(|own| self.budget.spend_on(&own.0).err()) {
            (self.passed, next) = (Some(limit), None);
        }
        std::mem::replace(&mut self.next, next)
    }

    fn is_at_inline(&self) -> bool {
        self.next.as_ref().is_some_and(|own| is_inline(&own.0))
    }

    /// The start of the first line with anything on it in the source from `offset` on.
    fn line_start(&self, offset: usize) -> usize {
        let rest = self.source[offset..].trim_start_matches([' ', '\t', '\n', '\r']);
        self.source[..self.source.len() - rest.len()].rfind(['\n', '\r']).map_or(0, |end| end + 1)
    }

    /// Whether `bytes` reach the end of the source, and its unfinished last line is one dash.
    fn ends_in_a_dash(&self, bytes: &Range<usize>) -> bool {
        let last = || self.source.rsplit(['\n', '\r']).next().unwrap_or_default();
        bytes.end >= self.source.trim_end_matches(' ').len()
            && last().trim_matches([' ', '>']) == "-"
    }

    fn note(&mut self, offset: usize, head: Range<usize>, kept: usize) {
        let (block, spent) = (self.block, self.budget.spent);
        self.checkpoints.push(Checkpoint { offset, head, block, kept, spent });
    }

    /// Reads blocks up to the end of their container.
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let (mut blocks, mut flattened, mut last_end) = (Vec::new(), 0, 0);
        loop {
            // The items of a tight list hold text with no paragraph around it.
            if self.is_at_inline() {
                blocks.extend(paragraph(self.inlines()));
            }
            let Some((event, bytes)) = self.take() else { return blocks };
            if depth == 0 {
                let start = self.line_start(bytes.start);
                // What follows a link's definition may read otherwise without it.
                let between = self.source.get(std::mem::replace(&mut last_end, bytes.end)..start);
                self.block = blocks.len();
                if between.is_none_or(|between| between.trim().is_empty()) {
                    self.note(start, 0..0, 0);
                }
            }
            let block = match event {
                Event::Start(Tag::Paragraph) => paragraph(self.leaf()),
                // While a list under a paragraph arrives, its first dash alone would underline that.
                Event::Start(Tag::Heading { .. }) if self.ends_in_a_dash(&bytes) => {
                    paragraph(self.leaf())
                }
                Event::Start(Tag::Heading { level, .. }) => {
                    let content = Content::Inlines(self.leaf());
                    Some(Block { kind: Kind::Heading(level as usize), content })
                }
                Event::Start(Tag::CodeBlock(kind)) => Some(self.code(&kind, bytes, depth)),
                Event::Start(Tag::HtmlBlock) => {
                    let html = self.text();
                    let shown = without_comments(&html);
                    let is_blank = shown.trim().is_empty() || is_line_break(shown.trim());
                    (!is_blank).then(|| Block::source(&shown))
                }
                Event::Start(Tag::Table(sides)) => Some(self.table(&sides, bytes, depth)),
                Event::Start(Tag::BlockQuote(_)) if depth < DEEPEST => {
                    Some(Block::of(Kind::Quote, self.blocks(depth + 1)))
                }
                Event::Start(Tag::List(first)) if depth < DEEPEST => {
                    Some(Block::of(Kind::List(first), self.items(depth)))
                }
                Event::Start(_) => {
                    flattened += 1;
                    None
                }
                Event::End(_) if flattened > 0 => {
                    flattened -= 1;
                    None
                }
                Event::Rule => Some(Block::of(Kind::Rule, Vec::new())),
                _ => return blocks,
            };
            blocks.extend(block);
        }
    }

    fn items(&mut self, depth: usize) -> Vec<Block> {
        let (mut items, outer) = (Vec::new(), self.task.take());
        while let Some((Event::Start(Tag::Item), bytes)) = self.take() {
            if depth == 0 && !items.is_empty() {
                self.note(self.line_start(bytes.start), 0..0, items.len());
            }
            let blocks = self.blocks(depth + 1);
            items.push(Block::of(Kind::Item(self.task.take()), blocks));
        }
        self.task = outer;
        items
    }

    fn code(&mut self, kind: &CodeBlockKind<'_>, bytes: Range<usize>, depth: usize) -> Block {
        let text = self.text().replace("\r\n", "\n");
        let CodeBlockKind::Fenced(info) = kind else {
            return Block { kind: Kind::Code(String::new()), content: Content::Text(text) };
        };
        let start = self.line_start(bytes.start);
        let written = self.source.get(start..bytes.end).unwrap_or_default();
        // Each line of the code is one of the source, unless a lone `\r` ends some.
        if depth == 0 && written.matches('\r').count() == written.matches("\r\n").count() {
            let mut lines = written.split_inclusive('\n').map(str::len);
            let head = start..start + lines.next().unwrap_or(0);
            let (mut offset, mut kept) = (head.end, 0);
            for (length, shown) in lines.zip(text.split_inclusive('\n')) {
                if kept > 0 {
                    self.note(offset, head.clone(), kept);
                }
                (offset, kept) = (offset + length, kept + shown.len());
            }
        }
        let language = info.split([' ', '\t', ',']).next().unwrap_or_default();
        Block { kind: Kind::Code(language.into()), content: Content::Text(text) }
    }

    fn table(&mut self, sides: &[Alignment], bytes: Range<usize>, depth: usize) -> Block {
        let (mut rows, mut head) = (Vec::new(), self.line_start(bytes.start)..0);
        while let Some((Event::Start(_), bytes)) = self.take() {
            let (is_header, start) = (rows.is_empty(), self.line_start(bytes.start));
            if rows.len() == 1 {
                head.end = start;
            }
            if depth == 0 && !is_header {
                self.note(start, head.clone(), rows.len());
            }
            let mut cells = Vec::new();
            while let Some((Event::Start(_), _)) = self.take() {
                let side = match sides.get(cells.len()) {
                    Some(Alignment::Center) => Side::Middle,
                    Some(Alignment::Right) => Side::End,
                    _ => Side::Start,
                };
                let content = Content::Inlines(self.leaf());
                cells.push(Block { kind: Kind::Cell { is_header, side }, content });
            }
            rows.push(Block::of(Kind::Row { is_header }, cells));
        }
        Block::of(Kind::Table, rows)
    }

    /// Reads to the end of a block whose text has no markup.
    fn text(&mut self) -> String {
        let mut all = String::new();
        while let Some((Event::Text(text) | Event::Html(text), _)) = self.take() {
            all.push_str(&text);
        }
        all
    }

    /// Reads to the end of a block that holds only inline content.
    fn leaf(&mut self) -> Vec<Inline> {
        let inlines = self.inlines();
        self.take();
        inlines
    }

    fn inlines(&mut self) -> Vec<Inline> {
        let (mut inlines, mut look, mut images) = (Vec::<Inline>::new(), Look::default(), 0);
        while self.is_at_inline()
            && let Some((mut event, bytes)) = self.take()
        {
            // What looks like emphasis within a bare address, as in `/__init__.py`, is a part of it.
            if let Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough) = event
                && let Some(last) =
                    inlines.last().filter(|own| own.form == Form::Text && own.look == look)
                && look.link.is_none()
                && ends_in_address(&last.text)
                && !self.source[bytes.clone()].contains(char::is_whitespace)
            {
                let is_end =
                    |own: &(Event<'_>, _)| matches!(own.0, Event::End(_)) && own.1 == bytes;
                while self.take().is_some_and(|own| !is_end(&own)) {}
                event = Event::Text(self.source[bytes].into());
            }
            let mut write = |new: &str, form: Form| match inlines.last_mut() {
                Some(last) if images > 0 => last.text.push_str(new),
                Some(last) if form == Form::Text && (&last.form, &last.look) == (&form, &look) => {
                    last.text.push_str(new);
                }
                _ => inlines.push(Inline { text: new.into(), form, look: look.clone() }),
            };
            match event {
                Event::InlineHtml(html) if is_line_break(&html) => write("\n", Form::Text),
                Event::InlineHtml(html) if html.starts_with("<!--") => {}
                Event::Text(text) | Event::InlineHtml(text) => write(&text, Form::Text),
                Event::Code(text) => write(&text, Form::Code),
                Event::SoftBreak => write(" ", Form::Text),
                Event::HardBreak => write("\n", Form::Text),
                Event::TaskListMarker(done) => self.task = Some(done),
                Event::Start(Tag::Emphasis) => look.emphasis += 1,
                Event::End(TagEnd::Emphasis) => look.emphasis -= 1,
                Event::Start(Tag::Strong) => look.strong += 1,
                Event::End(TagEnd::Strong) => look.strong -= 1,
                Event::Start(Tag::Strikethrough) => look.struck += 1,
                Event::End(TagEnd::Strikethrough) => look.struck -= 1,
                Event::Start(Tag::Link { link_type, dest_url, .. }) if images == 0 => {
                    let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                    look.link = Some(format!("{scheme}{dest_url}"));
                }
                Event::End(TagEnd::Link) if images == 0 => look.link = None,
                Event::Start(Tag::Image { dest_url, .. }) => {
                    write("", Form::Image(dest_url.to_string()));
                    images += 1;
                }
                Event::End(TagEnd::Image) => images -= 1,
                _ => {}
            }
        }
        // A line end in the source after `<br>` would start the next line with a space.
        for inline in
            inlines.iter_mut().filter(|own| own.form == Form::Text && own.text.contains("\n "))
        {
            inline.text = inline.text.replace("\n ", "\n");
        }
        with_autolinks(inlines)
    }
}

fn paragraph(inlines: Vec<Inline>) -> Option<Block> {
    (!inlines.is_empty())
        .then_some(Block { kind: Kind::Paragraph, content: Content::Inlines(inlines) })
}
