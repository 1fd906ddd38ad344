//! Text to trees. Nothing here knows what a name means.

pub(crate) mod ast;
mod directive;
mod feed;
mod grammar;
mod lexer;
pub(crate) mod operator;
mod reader;
mod recovery;
mod statements;
mod token;
mod values;

pub(crate) use directive::is_macro_name;
pub(crate) use feed::{Content, Feed, Root, feed};
pub(crate) use lexer::unix_line_ends;
pub(crate) use reader::parse_value;
