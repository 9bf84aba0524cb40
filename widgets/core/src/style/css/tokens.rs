//! CSS text as a tree of tokens.

use cssparser::{ParseError, Parser, Token};

use super::CssError;
use super::error::excerpt;
use crate::style::limits::{MAX_CSS_BYTES, MAX_NESTING};

/// A token, or a function or block with the tokens inside it.
pub(crate) struct Node<'a> {
    pub token: Token<'a>,
    /// The source, with any children.
    pub text: &'a str,
    pub children: Box<[Node<'a>]>,
    pub line: u32,
    pub column: u32,
    pub gap: Gap,
    /// A block past the limit of nesting, whose children were skipped.
    pub too_deep: bool,
}

/// What separates a token from the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    None,
    Comment,
    Space,
}

pub(super) fn tokenize(css: &str) -> Result<Vec<Node<'_>>, CssError> {
    if css.len() > MAX_CSS_BYTES {
        let cause = format!("the CSS is longer than the limit of {MAX_CSS_BYTES} bytes");
        return Err(CssError::at_start(cause));
    }
    Ok(read(&mut Parser::new(css.strip_prefix('\u{feff}').unwrap_or(css)), 0))
}

fn read<'a>(parser: &mut Parser<'a>, depth: usize) -> Vec<Node<'a>> {
    let (mut nodes, mut gap) = (Vec::new(), Gap::None);
    loop {
        let (start, at) = (parser.position(), parser.current_source_location());
        let token = match parser.next_including_whitespace_and_comments() {
            Ok(Token::WhiteSpace(_)) => {
                gap = Gap::Space;
                continue;
            }
            Ok(Token::Comment(_)) => {
                gap = gap.max(Gap::Comment);
                continue;
            }
            Ok(token) => token.clone(),
            Err(_) => return nodes,
        };
        let (mut children, mut too_deep) = (Vec::new(), false);
        if closer(&token).is_some() {
            too_deep = depth == MAX_NESTING;
            // This fails only for tokens left unread, which is how a block that is too deep is skipped.
            let _: Result<(), ParseError<()>> = parser.parse_nested_block(|inner| {
                if !too_deep {
                    children = read(inner, depth + 1);
                }
                Ok(())
            });
        }
        let (text, children) = (parser.slice_from(start), children.into());
        nodes.push(Node {
            token,
            text,
            children,
            line: at.line + 1,
            column: at.column,
            gap,
            too_deep,
        });
        gap = Gap::None;
    }
}

/// The bracket that ends the block which `token` opens.
pub(super) fn closer(token: &Token) -> Option<char> {
    match token {
        Token::Function(_) | Token::ParenthesisBlock => Some(')'),
        Token::SquareBracketBlock => Some(']'),
        Token::CurlyBracketBlock => Some('}'),
        _ => None,
    }
}

/// Rejects tokens that are invalid in any value or selector, and brackets that nest too deeply.
pub(crate) fn check(nodes: &[Node]) -> Result<(), String> {
    nodes.iter().try_for_each(|node| match node.token {
        _ if node.too_deep => Err(too_deep()),
        Token::BadString(_) => Err(format!("the string {} is not closed", excerpt(node.text))),
        _ if node.token.is_parse_error() => Err(format!("unexpected `{}`", excerpt(node.text))),
        _ => check(&node.children),
    })
}

pub(super) fn too_deep() -> String {
    format!("brackets nest deeper than the limit of {MAX_NESTING}")
}

impl Node<'_> {
    /// Whether it is a block in `{ }` that only the end of the text has closed.
    pub fn is_unclosed(&self) -> bool {
        let end = |node: &Node| node.text.as_bytes().as_ptr_range().end;
        self.token == Token::CurlyBracketBlock
            && (!self.text.ends_with('}') || self.children.last().map(end) == Some(end(self)))
    }

    pub fn ident(&self) -> Option<&str> {
        match &self.token {
            Token::Ident(name) => Some(name),
            _ => None,
        }
    }

    /// A name that is not one of the keywords which every property takes.
    pub fn custom_ident(&self) -> Option<&str> {
        let reserved = ["initial", "inherit", "unset", "revert", "revert-layer", "default"];
        self.ident().filter(|_| !reserved.iter().any(|word| self.is_word(word)))
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.ident().is_some_and(|name| name.eq_ignore_ascii_case(word))
    }

    pub fn is_function(&self, wanted: &str) -> bool {
        matches!(&self.token, Token::Function(name) if name.eq_ignore_ascii_case(wanted))
    }
}
