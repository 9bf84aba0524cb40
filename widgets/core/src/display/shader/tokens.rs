//! Splits WGSL into tokens. It accepts any text, and leaves mistakes for naga to find.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// A bracket of any shape, including the `<` of a template list.
    Open,
    Close,
    /// An operator or separator.
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Its offset in the source, in bytes.
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// The text of `tokens[index]`, or none outside them.
pub fn text_at<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}

pub fn text_before<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    text_at(tokens, index.wrapping_sub(1))
}

pub fn tokenize(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::<Token<'_>>::new(), skip_blanks(source));
    // Each `<` that may yet open a template list, by WGSL's rule, with the brackets around it.
    let (mut candidates, mut depth) = (Vec::<(usize, usize)>::new(), 0);
    while let Some(first) = rest.chars().next() {
        let is_fraction = first == '.' && rest[1..].starts_with(|c: char| c.is_ascii_digit());
        let (kind, length) = match first {
            _ if first.is_ascii_digit() || is_fraction => (Kind::Number, number_length(rest)),
            _ if is_in_word(first) => {
                (Kind::Word, rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()))
            }
            '(' | '[' | '{' => (Kind::Open, 1),
            ')' | ']' | '}' => (Kind::Close, 1),
            '>' if let Some((open, _)) = candidates.pop_if(|open| open.1 == depth) => {
                tokens[open].kind = Kind::Open;
                (Kind::Close, 1)
            }
            _ => {
                let pairs = ["<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "->"];
                (Kind::Sign, 1 + usize::from(pairs.iter().any(|pair| rest.starts_with(pair))))
            }
        };
        let text = &rest[..length];
        match text {
            "<" if tokens.last().is_some_and(|last| last.kind == Kind::Word) => {
                candidates.push((tokens.len(), depth));
            }
            "(" | "[" => depth += 1,
            ")" | "]" | "&&" | "||" => {
                while candidates.pop_if(|open| open.1 >= depth).is_some() {}
                depth = depth.saturating_sub(usize::from(kind == Kind::Close));
            }
            "=" | ":" | ";" | "{" => (candidates, depth) = (Vec::new(), 0),
            _ => {}
        }
        tokens.push(Token { kind, text, start: source.len() - rest.len() });
        rest = skip_blanks(&rest[length..]);
    }
    tokens
}

/// One declaration, directive or assertion at the top level.
pub struct Declaration<'a> {
    /// Such as `fn`, `struct` or `const`.
    pub keyword: &'a str,
    pub name: Option<&'a str>,
    pub tokens: &'a [Token<'a>],
}

pub fn declarations<'a>(tokens: &'a [Token<'a>]) -> Vec<Declaration<'a>> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0usize);
    let (mut keyword, mut name) = ("", None);
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            Kind::Word if depth > 0 || text_before(tokens, index) == "@" => {}
            Kind::Word if keyword.is_empty() => keyword = token.text,
            Kind::Word
                if matches!(keyword, "fn" | "struct" | "alias" | "const" | "var" | "override") =>
            {
                name = name.or(Some(token.text));
            }
            _ => {}
        }
        if (depth == 0 && matches!(token.text, ";" | "}")) || index + 1 == tokens.len() {
            found.push(Declaration { keyword, name, tokens: &tokens[start..=index] });
            (start, keyword, name) = (index + 1, "", None);
        }
    }
    found
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_blank(c: char) -> bool {
    is_line_end(c) || matches!(c, ' ' | '\t' | '\u{200e}' | '\u{200f}')
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || is_blank(c))
}

fn skip_blanks(mut text: &str) -> &str {
    let mut open_comments = 0;
    while let Some(first) = text.chars().next() {
        let length = match text.get(..2) {
            Some("//") if open_comments == 0 => text.find(is_line_end).unwrap_or(text.len()),
            Some("/*") => {
                open_comments += 1;
                2
            }
            Some("*/") if open_comments > 0 => {
                open_comments -= 1;
                2
            }
            _ if open_comments > 0 || is_blank(first) => first.len_utf8(),
            _ => break,
        };
        text = &text[length..];
    }
    text
}

fn number_length(text: &str) -> usize {
    let exponent = if text.starts_with("0x") || text.starts_with("0X") { b'p' } else { b'e' };
    let (mut previous, mut has_point) = (0u8, false);
    let is_inside = |&byte: &u8| {
        let is_exponent_sign = matches!(byte, b'+' | b'-') && previous == exponent;
        previous = byte.to_ascii_lowercase();
        let is_point = byte == b'.' && !std::mem::replace(&mut has_point, true);
        byte.is_ascii_alphanumeric() || is_point || is_exponent_sign
    };
    text.bytes().take_while(is_inside).count()
}
