//! Turns display lists into pixels.
