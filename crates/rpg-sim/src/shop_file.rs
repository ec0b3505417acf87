//! The format of a shop, which extends the puzzle's table.
//!
//! A line with a colon is a slot's heading or the player's hit points. Any other line is an item.

use std::ops::RangeInclusive;

use common_parse::grammar::{Parsed, is_space, keyword, number, spaces, symbol, token};
use common_parse::{Error, ErrorKind, Line, Lines};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::one_of;
use nom::combinator::{cut, eof, opt, value};
use nom::sequence::{preceded, terminated};

use crate::boss_file::armor;
use crate::fight::checked_hit_points;
use crate::{Item, Shop, Slot};

/// Reads a shop: a heading for each slot, such as `Rings (0-2):`, then a line for each item with
/// its name, cost, damage and armor. A line such as `Hit Points: 80` sets the player's.
///
/// `Weapons`, `Armor` and `Rings` have the puzzle's numbers to buy unless their heading gives
/// others, so the puzzle's table can be pasted as it is.
///
/// # Errors
/// If a line is damaged, a slot is repeated, empty or cannot be filled, or there is no slot.
pub fn parse_shop(text: &str) -> Result<Shop, Error> {
    read_shop(text).map_err(|error| error.or_wrong_file(text))
}

impl Shop {
    /// The puzzle's shop: one weapon, at most one armor and up to two rings.
    pub fn puzzle() -> Self {
        parse_shop(include_str!("puzzle_shop.txt")).expect("the puzzle's shop is well formed")
    }
}

fn read_shop(text: &str) -> Result<Shop, Error> {
    let mut lines = Lines::new(text).peekable();
    let mut names = std::collections::HashSet::new();
    let mut slots = Vec::new();
    let mut hit_points = None;
    while let Some(line) = lines.next() {
        let start = line.text().trim_start_matches(is_space);
        let blame = |kind, message: &str| line.blame(start, Error::new(kind, message));
        if let Ok((rest, _)) = (keyword("Hit Points"), symbol(':')).parse(start) {
            let amount = line.parse(preceded((keyword("Hit Points"), symbol(':')), number))?;
            checked_hit_points(amount)
                .map_err(|error| line.blame(rest.trim_start_matches(is_space), error))?;
            if hit_points.replace(amount).is_some() {
                return Err(blame(ErrorKind::Repeated, "`Hit Points` is given twice"));
            }
            continue;
        }
        if !start.contains(':') {
            return Err(line.blame(start, Error::expecting("a heading like `Rings (0-2):`", start)));
        }
        let (name, buy) = line.parse(heading)?;
        let buy = buy.or_else(|| usual_purchase(name)).ok_or_else(|| {
            let message = format!("say how many to buy, as in `{name} (1):` or `{name} (0-2):`");
            blame(ErrorKind::Missing, &message)
        })?;
        if !names.insert(name.to_lowercase()) {
            return Err(blame(ErrorKind::Repeated, &format!("the slot `{name}` is given twice")));
        }
        let rows = std::iter::from_fn(|| lines.next_if(|line| !line.text().contains(':')));
        let items = rows.map(item).collect::<Result<Vec<_>, _>>()?;
        if items.is_empty() {
            return Err(blame(ErrorKind::Missing, &format!("the slot `{name}` has no items")));
        }
        slots.push(Slot::new(name, buy, items).map_err(|error| line.blame(start, error))?);
    }
    match hit_points {
        _ if slots.is_empty() => Err(Error::new(ErrorKind::Missing, "the shop has no slots")),
        Some(hit_points) => Shop::new(slots).with_hit_points(hit_points),
        None => Ok(Shop::new(slots)),
    }
}

fn heading(input: &str) -> Parsed<'_, (&str, Option<RangeInclusive<usize>>)> {
    let name = token("a slot's name", take_till1(|c| c == '(' || c == ':'));
    let count = || number::<u32>.map(|count| count as usize);
    let range = (count(), opt(preceded((spaces, one_of("-–")), cut(count()))));
    let range = range.map(|(least, most)| least..=most.unwrap_or(least));
    let buy = opt(preceded(symbol('('), cut(terminated(range, symbol(')')))));
    let columns = alt((value((), eof), value((), (keyword("Cost Damage"), armor))));
    let columns = token("`Cost Damage Armor`, in that order, or nothing", columns);
    terminated(
        (name.map(|name: &str| name.trim_end_matches(is_space)), buy),
        (symbol(':'), columns),
    )
    .parse(input)
}

fn usual_purchase(name: &str) -> Option<RangeInclusive<usize>> {
    match name.to_lowercase().as_str() {
        "weapons" | "weapon" => Some(1..=1),
        "armor" | "armour" => Some(0..=1),
        "rings" | "ring" => Some(0..=2),
        _ => None,
    }
}

/// A name may hold spaces and digits, so the columns are counted from the right.
fn item(line: Line<'_>) -> Result<Item, Error> {
    let text = line.text().trim_matches(is_space);
    let name = (0..3).fold(text, |rest, _| without_last_word(rest));
    if name.is_empty() {
        let error =
            Error::new(ErrorKind::Syntax, "expected an item's name, cost, damage and armor");
        return Err(line.blame(text, error));
    }
    // In `Mark 2  20 6 0`, only the gaps show that the 2 is part of the name and not a column.
    let stem = without_last_word(name);
    let last_word = name[stem.len()..].trim_start_matches(is_space);
    let ends_in_number = !stem.is_empty() && last_word.bytes().all(|byte| byte.is_ascii_digit());
    let column_gap_after = |start: &str| {
        let gap = &text[start.len()..];
        gap.starts_with('\t') || gap.chars().take(2).all(is_space)
    };
    if ends_in_number && (column_gap_after(stem) || !column_gap_after(name)) {
        let message = "ambiguous: a fourth number, or part of the name? A name that ends in a number needs one space before that number and two after";
        return Err(line.blame(last_word, Error::new(ErrorKind::Syntax, message)));
    }
    let skip_name = (spaces, tag(name));
    let (cost, damage, armor) = line.parse(preceded(skip_name, (number, number, number)))?;
    Ok(Item::new(name, cost, damage, armor))
}

fn without_last_word(text: &str) -> &str {
    text.trim_end_matches(|c| !is_space(c)).trim_end_matches(is_space)
}
