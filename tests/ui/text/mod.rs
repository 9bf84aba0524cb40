#[path = "../../../widgets/core/src/text/awkward.rs"]
mod awkward;
mod bound;
mod composition;
mod field;
mod font_files;
mod fonts;
mod inline;
mod keys;
mod label;
mod lettering;
mod long_line;
mod number;
mod reader;
mod selection;
mod states;
