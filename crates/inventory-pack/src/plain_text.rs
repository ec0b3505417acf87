//! Keeps users' names from acting on whatever shows them.

/// [`common_parse::printable`], as a string of its own.
pub(crate) fn printable(text: &str) -> String {
    common_parse::printable(text).into_owned()
}
