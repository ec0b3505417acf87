//! Names, counts and sizes as people read them.

use common_parse::printable;

use super::label::clipped;
use crate::model::{Container, Item, Problem, ResourceLimit};

/// The widest that a name is shown.
const NAME_COLUMNS: usize = 40;

/// Names that end in one of these are put in the plural. Any other may be a material, a product
/// code or another language, and is left as it is.
const COUNT_NOUNS: [&str; 26] = [
    "atlas",
    "bag",
    "bed",
    "bin",
    "blank",
    "board",
    "box",
    "carton",
    "case",
    "chest",
    "container",
    "crate",
    "layer",
    "offcut",
    "page",
    "pallet",
    "pane",
    "panel",
    "plate",
    "pocket",
    "remnant",
    "roll",
    "sheet",
    "slab",
    "texture",
    "tray",
];

/// The user's name for something, safe to print and of a length that fits a line.
pub(crate) fn shown_name(name: Option<&str>) -> Option<String> {
    let name = name?.trim();
    // Combining marks take no columns, so a name of any length could fit: limit its bytes too.
    let start = &name[..name.floor_char_boundary(8 * NAME_COLUMNS)];
    (!name.is_empty()).then(|| clipped(&printable(start), NAME_COLUMNS))
}

/// The text on one line, without the characters that XML forbids or that a terminal would act on.
pub fn safe_for_xml(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// An item's name, or else its id, or else its position.
pub(crate) fn item_title(item: &Item, index: usize) -> String {
    shown_name(item.name().or(item.id())).unwrap_or_else(|| format!("item {index}"))
}

pub(super) fn resource_name(limit: &ResourceLimit) -> String {
    shown_name(Some(limit.resource())).unwrap_or_else(|| "the nameless resource".to_owned())
}

/// A container's name, or else its id.
pub(super) fn container_name(container: &Container) -> Option<String> {
    shown_name(container.name().or(container.id()))
}

/// The name that all these containers have, if they have one.
pub(super) fn common_name<'a>(
    mut containers: impl Iterator<Item = &'a Container>,
) -> Option<String> {
    let name = |container: &'a Container| container.name().or(container.id());
    let first = name(containers.next()?);
    shown_name(first.filter(|_| containers.all(|other| name(other) == first)))
}

/// "7 sheets", "7 × 18 mm birch", or with no name "7 containers".
pub(super) fn counted_containers(count: u64, name: Option<&str>) -> String {
    let name = name.unwrap_or("container");
    let last_word = name.rsplit(' ').next().unwrap_or(name).to_ascii_lowercase();
    let is_noun = COUNT_NOUNS.contains(&last_word.as_str())
        && name.starts_with(char::is_alphabetic)
        && name.ends_with(char::is_lowercase);
    match count {
        _ if !is_noun => format!("{count} × {name}"),
        1 => format!("1 {name}"),
        _ if name.ends_with(['s', 'x']) => format!("{count} {name}es"),
        _ => format!("{count} {name}s"),
    }
}

/// `1 cut` or `2 cuts`
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", agreeing(count, "", "s"))
}

/// As [`counted`], for a noun whose plural is not just an added `s`.
pub(crate) fn counted_as(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", agreeing(count, one, many))
}

/// The form of a word that goes with the count.
pub fn agreeing<'a>(count: u64, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

pub(super) fn size(problem: &Problem, width: u32, height: u32) -> String {
    let sides = [width, height].map(|side| problem.units.written_length(side.into()));
    sides.join(if problem.units.has_fractions { " x " } else { "x" })
}

/// A share, rounded down so that 100% means all.
pub fn percent(part: u128, whole: u128) -> String {
    let tenths = part * 1000 / whole.max(1);
    match tenths % 10 {
        0 => format!("{}%", tenths / 10),
        tenth => format!("{}.{tenth}%", tenths / 10),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_nouns_are_put_in_the_plural() {
        let names = ["Sheet", "big box", "atlas", "plywood", "18 mm sheet", "SHEET", "板"];
        assert_eq!(
            names.map(|name| counted_containers(2, Some(name))),
            [
                "2 Sheets",
                "2 big boxes",
                "2 atlases",
                "2 × plywood",
                "2 × 18 mm sheet",
                "2 × SHEET",
                "2 × 板"
            ]
        );
        assert_eq!(
            [1, 3].map(|count| counted_containers(count, None)),
            ["1 container", "3 containers"]
        );
    }
}
