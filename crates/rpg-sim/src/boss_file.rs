//! The format of a boss. A grammar defines it, and a fast path reads the puzzle's own spelling.

use common_parse::grammar::{Parsed, is_space, keyword, number, symbol, token};
use common_parse::{Error, ErrorKind, Lines};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{consumed, value};
use nom::sequence::separated_pair;

use crate::Fighter;
use crate::fight::checked_hit_points;

const STATS: [&str; 3] = ["Hit Points", "Damage", "Armor"];
const HIT_POINTS: usize = 0;
const DAMAGE: usize = 1;
const ARMOR: usize = 2;

/// Reads a boss: `Hit Points: 103`, `Damage: 9` and `Armor: 2`, one to a line, in any order.
///
/// # Errors
/// If a line is damaged, a stat is repeated or missing, or the hit points are 0.
pub fn parse(text: &str) -> Result<Fighter, Error> {
    match canonical(text.as_bytes()) {
        Some(boss) => Ok(boss),
        None => by_grammar(text).map_err(|error| error.or_wrong_file(text)),
    }
}

pub(crate) fn armor(input: &str) -> Parsed<'_, ()> {
    alt((keyword("Armor"), keyword("Armour"))).parse(input)
}

/// The definition of the format. The fast path accepts nothing that this would not.
fn by_grammar(text: &str) -> Result<Fighter, Error> {
    let mut values = [None; STATS.len()];
    for line in Lines::new(text) {
        let stat = alt((
            value(HIT_POINTS, keyword("Hit Points")),
            value(DAMAGE, keyword("Damage")),
            value(ARMOR, armor),
        ));
        let stat = token("`Hit Points`, `Damage` or `Armor`", consumed(stat));
        let ((name, stat), (digits, amount)) =
            line.parse(separated_pair(stat, symbol(':'), consumed(number)))?;
        if values[stat].replace(amount).is_some() {
            let message = format!("`{}` is given twice", STATS[stat]);
            return Err(line.blame(name, Error::new(ErrorKind::Repeated, message)));
        }
        if stat == HIT_POINTS {
            checked_hit_points(amount)
                .map_err(|error| line.blame(digits.trim_start_matches(is_space), error))?;
        }
    }
    let [hit_points, damage, armor] = std::array::from_fn(|stat| {
        values[stat].ok_or_else(|| {
            Error::new(ErrorKind::Missing, format_args!("the boss has no `{}:` line", STATS[stat]))
                .at_offset(text, text.trim_end().len())
        })
    });
    Fighter::new(hit_points?, damage?, armor?)
}

/// The fast path, for the three lines exactly as the puzzle gives them.
fn canonical(bytes: &[u8]) -> Option<Fighter> {
    let (hit_points, rest) = digits(bytes.strip_prefix(b"Hit Points: ")?)?;
    let (damage, rest) = digits(rest.strip_prefix(b"\nDamage: ")?)?;
    let (armor, rest) = digits(rest.strip_prefix(b"\nArmor: ")?)?;
    Fighter::new(hit_points, damage, armor).ok().filter(|_| matches!(rest, b"" | b"\n"))
}

#[inline]
fn digits(bytes: &[u8]) -> Option<(u64, &[u8])> {
    nom::character::complete::u64::<_, ()>(bytes).ok().map(|(rest, value)| (value, rest))
}
