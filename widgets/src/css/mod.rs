//! CSS text, read into and printed from typed styles.
