use std::fmt;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

const IN_FRAGMENT: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'#').add(b'%');
const IN_QUERY: &AsciiSet = &IN_FRAGMENT.add(b'&').add(b'=').add(b'+').add(b'\'');

/// Where in an app the user is: in a browser, the page's URL. It displays as that URL, to share.
///
/// ```
/// use cloisonne_core::system::Address;
///
/// let home = Address::default().join("https://example.org/notes/?sort=date");
/// let note = home.clone().with_fragment("to do").with_query("sort", Some("a&z"));
/// assert_eq!(note.to_string(), "https://example.org/notes/?sort=a%26z#to%20do");
/// assert_eq!((note.query("sort"), note.fragment()), (Some("a&z".into()), "to do".into()));
/// assert_eq!(home.join("archive").path(), "/notes/archive");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    /// The scheme and host, which only a browser has. All four parts keep their escapes.
    pub(super) origin: String,
    path: String,
    query: String,
    fragment: String,
}

/// The address `/`, at which an app starts outside a browser.
impl Default for Address {
    fn default() -> Self {
        let [origin, path, query, fragment] = ["", "/", "", ""].map(String::from);
        Self { origin, path, query, fragment }
    }
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}

/// The name and value of a query's field, in which `+` is a space.
fn decode_field(field: &str) -> (String, String) {
    let field = field.replace('+', " ");
    let (name, value) = field.split_once('=').unwrap_or((&field, ""));
    (decode(name), decode(value))
}

impl Address {
    /// Where a link leads from here: `#top`, `?page=2`, `notes/1`, `/notes`, or a whole URL. The
    /// link is taken as it is written, with its escapes.
    pub fn join(&self, link: &str) -> Self {
        let (rest, fragment) = link.split_once('#').unwrap_or((link, ""));
        let (place, query) = match rest.split_once('?') {
            Some(parts) => parts,
            None if rest.is_empty() => ("", &*self.query),
            None => (rest, ""),
        };
        let (origin, path) = match place.split_once("://") {
            Some((scheme, rest)) if !scheme.contains('/') => {
                let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
                ([scheme, "://", host].concat(), ["/", path].concat())
            }
            _ if place.is_empty() => (self.origin.clone(), self.path.clone()),
            _ if place.starts_with('/') => (self.origin.clone(), place.into()),
            _ => {
                let folder = self.path.rsplit_once('/').map_or("", |(folder, _)| folder);
                (self.origin.clone(), [folder, "/", place].concat())
            }
        };
        Self { origin, path, query: query.into(), fragment: fragment.into() }
    }

    /// What is between the host and any `?` or `#`, decoded. It starts with `/`.
    pub fn path(&self) -> String {
        decode(&self.path)
    }

    /// The value of the query's first field with this name, decoded.
    pub fn query(&self, name: &str) -> Option<String> {
        self.fields().map(decode_field).find(|field| field.0 == name).map(|field| field.1)
    }

    /// What follows the `#`, decoded.
    pub fn fragment(&self) -> String {
        decode(&self.fragment)
    }

    /// With this value for a field of the query, or with no such field.
    #[must_use]
    pub fn with_query(self, name: &str, value: Option<&str>) -> Self {
        let encode = |text| utf8_percent_encode(text, IN_QUERY);
        let new = value.map(|value| format!("{}={}", encode(name), encode(value)));
        let kept = self.fields().filter(|field| decode_field(field).0 != name);
        Self { query: Vec::from_iter(kept.chain(new.as_deref())).join("&"), ..self }
    }

    /// With any text after the `#`. A browser does not send that part to the server.
    #[must_use]
    pub fn with_fragment(self, text: &str) -> Self {
        Self { fragment: utf8_percent_encode(text, IN_FRAGMENT).to_string(), ..self }
    }

    fn fields(&self) -> impl Iterator<Item = &str> {
        self.query.split('&').filter(|field| !field.is_empty())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.origin)?;
        for (mark, part) in [("", &self.path), ("?", &self.query), ("#", &self.fragment)] {
            if !part.is_empty() {
                write!(f, "{mark}{part}")?;
            }
        }
        Ok(())
    }
}
