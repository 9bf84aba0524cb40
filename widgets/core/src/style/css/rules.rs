//! Stylesheets: style rules and at-rules.

use cssparser::Token;

use super::CssError;
use super::declarations::block;
use super::error::{Errors, excerpt, suggestion};
use super::input::{Fault, Input, Parsed, invalid, keyword};
use super::selectors::selector;
use super::tokens::{Node, check, tokenize, too_deep};
use crate::style::motion::css::{keyframes, keyframes_name};
use crate::style::{KeyframesRule, Media, Rule, Stylesheet};

impl Stylesheet {
    /// Reads a stylesheet. Rules and declarations that are invalid or not supported are left out,
    /// each with an error, which [`CssError::in_file`] can give a file name.
    pub fn parse(css: &str) -> (Self, Vec<CssError>) {
        let mut reader = Reader::default();
        match tokenize(css) {
            Ok(nodes) => reader.rules(&nodes, Media::ALL),
            Err(error) => reader.errors.0.push(error),
        }
        (Self { rules: reader.rules.into(), keyframes: reader.keyframes.into() }, reader.errors.0)
    }
}

#[derive(Default)]
struct Reader {
    rules: Vec<Rule>,
    keyframes: Vec<KeyframesRule>,
    errors: Errors,
}

impl Reader {
    /// `media` is where the enclosing `@media` rules hold.
    fn rules(&mut self, nodes: &[Node], media: Media) {
        let ends = |node: &Node| {
            matches!(
                node.token,
                Token::CurlyBracketBlock | Token::CloseCurlyBracket | Token::Semicolon
            )
        };
        for rule in nodes.split_inclusive(ends) {
            if let Err(cause) = self.rule(rule, media) {
                self.errors.add(&rule[0], None, || cause);
            }
        }
    }

    fn rule(&mut self, nodes: &[Node], media: Media) -> Result<(), String> {
        let (prelude, body) = match nodes {
            [only] if only.token == Token::Semicolon => return Ok(()),
            [.., body] if body.too_deep => return Err(too_deep()),
            [prelude @ .., body] if body.token == Token::CurlyBracketBlock => {
                (prelude, Some(&*body.children))
            }
            _ => (nodes, None),
        };
        check(prelude)?;
        let body = body.ok_or("expected a block in `{ }`");
        let Token::AtKeyword(name) = &nodes[0].token else {
            let (body, selectors) = (body?, Input::entire(prelude, |p| p.commas(selector))?);
            let style = block(body, &mut self.errors);
            let rule = |selector| Rule { selector, style: style.clone(), media };
            self.rules.extend(selectors.into_iter().map(rule));
            return Ok(());
        };
        match &*name.to_ascii_lowercase() {
            "charset" => {}
            "media" => {
                let queries = Input::entire(&prelude[1..], |p| p.commas(media_query))?;
                self.rules(
                    body?,
                    Media(media.0 & queries.iter().fold(0, |any, query| any | query.0)),
                );
            }
            "keyframes" | "-webkit-keyframes" => {
                let name = Input::entire(&prelude[1..], keyframes_name)?;
                let keyframes = keyframes(body?, &mut self.errors);
                self.keyframes.push(KeyframesRule { name, keyframes, media });
            }
            other => {
                let hint = suggestion(other, ["media", "keyframes"]);
                return Err(format!("`@{}` is not supported{hint}", excerpt(other)));
            }
        }
        Ok(())
    }
}

/// The settings in which a query holds.
fn media_query(p: &mut Input) -> Parsed<Media> {
    let is_negated = !p.word("only") && p.word("not");
    let mut holds = Media::ALL;
    loop {
        if !p.word("screen") && !p.word("all") {
            let feature = |node: &'_ Node| node.token == Token::ParenthesisBlock;
            let node = p.take("a feature in brackets", |node| feature(node).then_some(node))?;
            holds.0 &= Input::entire(&node.children, media_feature).map_err(Fault::Invalid)?.0;
        }
        if !p.word("and") {
            return Ok(if is_negated { holds.others() } else { holds });
        }
    }
}

fn media_feature(p: &mut Input) -> Parsed<Media> {
    if p.word("prefers-reduced-motion") {
        let reduced = Media::REDUCED_MOTION;
        let words = [("reduce", reduced), ("no-preference", reduced.others())];
        return if p.mark(":") { p.one_of(&words) } else { Ok(reduced) };
    }
    if p.word("prefers-contrast") {
        let high = Media::HIGH_CONTRAST;
        let words = [("more", high), ("no-preference", high.others()), ("less", Media(0))];
        return if p.mark(":") { p.one_of(&words) } else { Ok(high) };
    }
    if !p.word("prefers-color-scheme") {
        return invalid(
            "the media features are `prefers-color-scheme`, `prefers-contrast` and `prefers-reduced-motion`",
        );
    }
    p.expect_mark(":")?;
    keyword(p).map(Media::scheme)
}
