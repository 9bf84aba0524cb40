//! Styles as CSS text and as Rust code.

mod builder;
mod expressions;
mod paints;
mod values;

pub(crate) use expressions::{Code, ToRust, array, call, chain, exact, variant};
pub(crate) use values::{ToCss, degrees, identifier, joined, percentage, quoted, to_css};

use crate::style::{Declaration, Name, Piece, Prop, Shorthand, State, Style, Template, each_slot};

impl Style {
    /// The style as CSS, one declaration to a line, which [`Style::parse`] reads back.
    ///
    /// An image or a shader has no CSS form, and is printed as `none` with a comment. A value that
    /// CSS refuses, such as a negative padding, is printed as it was given.
    ///
    /// ```
    /// # use cloisonne_core::prelude::*;
    /// let style = Style::new().padding([8, 16]).border(1, Color::BLACK);
    /// assert_eq!(style.to_css(), "padding: 8px 16px;\nborder: 1px solid #000000;\n");
    /// ```
    pub fn to_css(&self) -> String {
        let (mut rest, mut css) = (self.declarations(), String::new());
        while !rest.is_empty() {
            let (taken, text) = next_lines(rest);
            css += &text;
            rest = &rest[taken..];
        }
        css
    }
}

/// The CSS for one or more declarations from the start of `rest`, and how many those are.
fn next_lines(rest: &[Declaration]) -> (usize, String) {
    let folded = Shorthand::ALL.iter().filter_map(|&shorthand| fold(shorthand, rest));
    // If two shorthands cover as many declarations, the earlier in the table is the more usual.
    folded.rev().max_by_key(|(taken, _)| *taken).unwrap_or_else(|| (1, longhands(&rest[0])))
}

fn line(name: &str, value: &str, important: bool) -> String {
    format!("{name}: {value}{};\n", if important { " !important" } else { "" })
}

fn longhands(declaration: &Declaration) -> String {
    let line = |name: &str, value: &str| line(name, value, declaration.is_important());
    match declaration {
        Declaration::Set(longhand) => {
            let ((prop, head), value) = (longhand.key(), longhand.value().css());
            each_slot(head.slots).map(|slot| line(prop.slot_names(slot)[0], &value)).collect()
        }
        Declaration::Wide { name, keyword, .. } => line(name.as_str(), &keyword.css()),
        Declaration::Pending { name, value, .. } => line(name.as_str(), &value.css()),
        Declaration::Custom { variable, .. } => {
            line(&identifier(&variable.name), &variable.value.css())
        }
        Declaration::When(state, block) => {
            let body: String = block.to_css().lines().map(|line| format!("  {line}\n")).collect();
            match state {
                State::Starting => format!("@starting-style {{\n{body}}}\n"),
                _ => format!("&:{} {{\n{body}}}\n", state.css()),
            }
        }
    }
}

/// Writes the longest run of declarations that it can as one shorthand. The text is a guess, which
/// is kept only if it reads back as exactly that run.
fn fold(shorthand: Shorthand, rest: &[Declaration]) -> Option<(usize, String)> {
    let owns = |(prop, slots): (Prop, u8)| {
        shorthand.parts().iter().any(|part| part.0 == prop && slots & !part.1 == 0)
    };
    let belongs = |each: &&Declaration| {
        matches!(each, Declaration::Set(_) | Declaration::Wide { .. }) && each.parts().all(owns)
    };
    let longest = rest.iter().take_while(belongs).count();
    (1..=longest).rev().find_map(|taken| {
        let run = &rest[..taken];
        let name = Name::Shorthand(shorthand).as_str();
        let text = line(name, &guess(shorthand, run)?, run[0].is_important());
        (Style::parse(&text).0.declarations() == run).then_some((taken, text))
    })
}

fn guess(shorthand: Shorthand, run: &[Declaration]) -> Option<String> {
    let sets = || run.iter().filter_map(Declaration::longhand);
    let &[(_, slots)] = shorthand.parts() else {
        let values: Vec<String> = sets().map(|longhand| longhand.value().css()).collect();
        return (!values.is_empty()).then(|| values.join(" "));
    };
    let at = |slot: usize| sets().find(|longhand| longhand.key().1.slots & 1 << slot != 0);
    let values = each_slot(slots).map(|slot| Some(at(slot)?.value().css()));
    let mut values = values.collect::<Option<Vec<_>>>()?;
    if matches!(shorthand, Shorthand::GridRow | Shorthand::GridColumn) {
        return Some(values.join(" / "));
    }
    // As in CSS, a trailing side that equals its opposite is omitted.
    while values.len() > 1 && values.last() == values.get(values.len().saturating_sub(3)) {
        values.pop();
    }
    Some(values.join(" "))
}

impl ToCss for Template {
    fn css(&self) -> String {
        joined(&self.0, "")
    }
}

impl ToCss for Piece {
    fn css(&self) -> String {
        match self {
            Self::Text(text) => text.to_string(),
            Self::Var { name, fallback: None } => format!("var({})", identifier(name)),
            Self::Var { name, fallback: Some(or) } => {
                format!("var({}, {})", identifier(name), or.css())
            }
        }
    }
}
