//! `generate`: full-size inputs, since the puzzles' own may not be shared.

use std::fs;

use anyhow::Result;
use inventory_pack::formats::write_problem;
use inventory_pack::generate::Recipe;
use itertools::Itertools;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::json;

use crate::context::Context;
use crate::files;

const ROUNDS: usize = 2500;
const SUES: usize = 500;
const ATTRIBUTES: [&str; 10] = [
    "children",
    "cats",
    "samoyeds",
    "pomeranians",
    "akitas",
    "vizslas",
    "goldfish",
    "trees",
    "cars",
    "perfumes",
];

pub(crate) const EXAMPLES: &str = "\
Examples:
  # Are the shipped inputs those of the default seed?
  cargo xtask generate --check
  # Another set, in another folder
  cargo xtask generate --seed 2 --inputs other-inputs";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The seed; the shipped inputs come from the default
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write nothing, and fail if a file differs from what would be written
    #[arg(long)]
    check: bool,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<bool> {
    let dice = || Dice(Xoshiro256PlusPlus::seed_from_u64(args.seed));
    let rotating = Recipe::default().with_rotation(true);
    let inputs = [
        ("rpg-sim/generated.txt", boss(&mut dice())),
        ("rock-paper-scissors/generated.txt", guide(&mut dice())),
        ("sue-filter/generated.txt", aunts(&mut dice())?),
        ("inventory-pack/generated.json", inventory(Recipe::default(), args.seed)?),
        ("inventory-pack/generated-rotate.json", inventory(rotating, args.seed)?),
    ];
    let mut changed = Vec::new();
    for (name, text) in inputs {
        let path = context.inputs.join(name);
        // Compared line by line, as git may have changed the line ends.
        if !fs::read_to_string(&path).is_ok_and(|present| present.lines().eq(text.lines())) {
            if !args.check {
                files::write(&path, &text)?;
            }
            changed.push(name);
        }
    }
    let verb = if args.check { "out of date:" } else { "wrote" };
    let text = match changed[..] {
        [] => "The generated inputs are up to date.\n".to_owned(),
        _ => changed.iter().map(|name| format!("{verb} {name}\n")).collect(),
    };
    let ok = changed.is_empty() || !args.check;
    context.show(&text, &json!({"version": 1, "ok": ok, "changed": changed}))?;
    Ok(ok)
}

/// Random numbers that stay the same for a seed. `rand` may change its default generator and its
/// way of drawing from a range between versions, so both are fixed here.
struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }
}

/// Strong enough to beat some loadouts, and weak enough to lose to others.
fn boss(dice: &mut Dice) -> String {
    let (hit_points, damage, armor) = (90 + dice.below(31), 7 + dice.below(4), 1 + dice.below(3));
    format!("Hit Points: {hit_points}\nDamage: {damage}\nArmor: {armor}\n")
}

fn guide(dice: &mut Dice) -> String {
    let round =
        |_| format!("{} {}\n", ["A", "B", "C"][dice.below(3)], ["X", "Y", "Z"][dice.below(3)]);
    (0..ROUNDS).map(round).collect()
}

/// As in the puzzle, each part has exactly one match, and they are different Sues.
fn aunts(dice: &mut Dice) -> Result<String> {
    let first = dice.below(SUES);
    let second = (first + 1 + dice.below(SUES - 1)) % SUES;
    let mut text = String::new();
    for index in 0..SUES {
        text += &loop {
            let line = aunt(index + 1, dice);
            let sue = sue_filter::parse(&line)?;
            let matches = [sue_filter::part1(&sue).is_some(), sue_filter::part2(&sue).is_some()];
            if matches == [index == first, index == second] {
                break line;
            }
        };
    }
    Ok(text)
}

fn aunt(number: usize, dice: &mut Dice) -> String {
    let mut unused = ATTRIBUTES.to_vec();
    let fact = |_| format!("{}: {}", unused.remove(dice.below(unused.len())), dice.below(11));
    format!("Sue {number}: {}\n", (0..3).map(fact).join(", "))
}

fn inventory(recipe: Recipe, seed: u64) -> Result<String> {
    let mut json = Vec::new();
    write_problem(&mut json, &recipe.generate(seed)?)?;
    Ok(String::from_utf8(json)?)
}
