//! Typed styles, and the cascade that resolves them.
