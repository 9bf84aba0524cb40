//! Decides which links may be handed to the user's browser or mail program.

use percent_encoding::percent_decode_str;

/// The links that are opened. Others, such as `file:`, could start a program.
const SCHEMES: [&str; 4] = ["https://", "http://", "mailto:", "tel:"];

/// The fields that a `mailto:` link may fill in. Mail programs have others that attach or insert a
/// file of the user's, each under a name of its own.
const MAIL_FIELDS: [&str; 9] =
    ["to", "cc", "bcc", "subject", "body", "keywords", "reply-to", "in-reply-to", "references"];

/// A link passes through a launcher or two on its way, and each may undo one layer of escapes.
const DECODINGS: usize = 4;

/// The link as the system is to get it, or why it is refused.
pub(super) fn checked(link: &str) -> Result<String, String> {
    let link = link.trim();
    let has = |scheme: &&str| {
        link.get(..scheme.len()).is_some_and(|own| own.eq_ignore_ascii_case(scheme))
    };
    let cause = if !SCHEMES.iter().any(has) || link.contains(char::is_control) {
        format!("a link is one line that starts with {SCHEMES:?}")
    } else if has(&"mailto:") && (has_other_field(link) || hides_attachment(link)) {
        format!("a mail link may attach nothing, and may fill in only {MAIL_FIELDS:?}")
    } else {
        // Windows puts the link between quotes on a command line, so one of its own would add options.
        return Ok(link.replace('"', "%22"));
    };
    Err(format!("cannot open {link:.80?}: {cause}"))
}

fn has_other_field(link: &str) -> bool {
    let query = link.split_once('?').map_or("", |(_, query)| query);
    let mut names = query.split('&').filter_map(|field| Some(field.split_once('=')?.0));
    names.any(|name| !MAIL_FIELDS.iter().any(|known| known.eq_ignore_ascii_case(name)))
}

/// Launchers split links more loosely than the standard does, and some decode them first. So an
/// `attach=` or `attachment=` counts wherever it stands.
fn hides_attachment(link: &str) -> bool {
    let mut text = link.to_owned();
    for _ in 0..DECODINGS {
        text = percent_decode_str(&text).decode_utf8_lossy().to_ascii_lowercase();
    }
    let mut before_equals = text.rsplit('=').skip(1).map(str::trim_end);
    before_equals
        .any(|name| ["attach", "attachment", "attachments"].iter().any(|end| name.ends_with(end)))
}
