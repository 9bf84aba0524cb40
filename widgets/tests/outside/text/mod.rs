#[path = "../../../core/src/text/awkward.rs"]
mod awkward;
mod field;
mod label;
mod number;
mod reader;
