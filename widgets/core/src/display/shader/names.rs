//! Prefixes a shader's names to avoid clashes with the renderer's, as the two share a module.

use rustc_hash::FxHashSet;

use super::tokens::{Declaration, Kind, Token, text_at, text_before};

/// `source`, with `prefix` before each name that it declares at the top level.
///
/// Such a name hides any built-in one, so wherever it is looked up it means the shader's own, or a
/// local that hides that in turn. Renaming all of those alike keeps the meaning.
pub fn prefixed(source: &str, declarations: &[Declaration<'_>], prefix: &str) -> String {
    let declared: FxHashSet<_> = declarations.iter().filter_map(|each| each.name).collect();
    let (mut renamed, mut copied) = (String::new(), 0);
    for declaration in declarations {
        for word in looked_up(declaration).filter(|word| declared.contains(word.text)) {
            renamed.extend([&source[copied..word.start], prefix]);
            copied = word.start;
        }
    }
    renamed + &source[copied..]
}

/// The words that are declared or looked up in a scope. The rest are members, swizzles, and words
/// whose place gives them their meaning.
fn looked_up<'a>(declaration: &Declaration<'a>) -> impl Iterator<Item = &'a Token<'a>> {
    let Declaration { keyword, tokens, .. } = *declaration;
    let mut in_fixed_words = matches!(keyword, "enable" | "requires" | "diagnostic");
    let is_looked_up = move |&(index, token): &(usize, &Token<'_>)| {
        let (before, after) = (text_before(tokens, index), text_at(tokens, index + 1));
        match (before, token.text) {
            ("@", "builtin" | "interpolate" | "diagnostic") => in_fixed_words = true,
            (_, ")") => in_fixed_words = false,
            _ => {}
        }
        let is_member = before == "." || (keyword == "struct" && after == ":");
        let is_address_space = before == "<" && text_at(tokens, index.wrapping_sub(2)) == "var";
        token.kind == Kind::Word
            && before != "@"
            && !(in_fixed_words || is_member || is_address_space)
    };
    tokens.iter().enumerate().filter(is_looked_up).map(|(_, token)| token)
}
