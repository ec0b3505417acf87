#![doc = include_str!("../README.md")]

mod characters;
#[cfg(feature = "cli")]
pub mod cli;
mod content;
mod decode;
mod encoding;
mod error;
mod excerpt;
mod file;
pub mod grammar;
mod lines;
mod stream;

pub use characters::printable;
pub use content::Content;
pub use decode::{Decoded, decode};
pub use encoding::{ENCODING_FLAG, Encoding};
pub use error::{Error, ErrorKind};
pub use file::{open_file, read_file, read_text};
pub use lines::{Line, Lines};
pub use stream::TextReader;
