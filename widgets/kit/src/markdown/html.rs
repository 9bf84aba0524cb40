//! The two pieces of HTML that are not shown as text: comments and `<br>`.

pub(super) fn is_line_break(html: &str) -> bool {
    let inside = html.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    inside.is_some_and(|inside| inside.trim_end_matches('/').trim_end().eq_ignore_ascii_case("br"))
}

/// A comment that is never closed stays, since it would hide the rest of the document.
pub(super) fn without_comments(mut html: &str) -> String {
    let mut shown = String::new();
    while let Some(start) = html.find("<!--")
        // The dashes that open a comment may also close it, as in `<!-->`.
        && let Some(length) = html[start + 2..].find("-->")
    {
        shown.push_str(&html[..start]);
        html = &html[start + 2 + length + 3..];
    }
    shown + html
}
