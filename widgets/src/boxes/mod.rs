//! Turns a resolved style and a size into display items.
