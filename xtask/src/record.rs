//! `record`: stores the answers that the crates give now, for later runs to be checked against.

use anyhow::Result;
use common_parse::cli;
use itertools::Itertools;
use serde_json::json;

use crate::context::Context;
use crate::inputs::{self, Collection};
use crate::output;
use crate::packing::Budget;
use crate::puzzle::{Answer, Puzzle};
use crate::report::{Check, answer_json};

pub(crate) const EXAMPLES: &str = "\
Examples:
  # After adding an input, such as inputs/personal/rpg-sim/mine.txt
  cargo xtask record
  # After editing one, so that its answers change
  cargo xtask record rpg-sim --overwrite";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Record only this puzzle's answers
    puzzle: Option<Puzzle>,
    /// Also replace the stored answers that differ
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    budget: Budget,
}

/// Fails when an answer had to be left unrecorded.
pub(crate) fn run(args: &Args, context: &Context) -> Result<bool> {
    let mut recorded = Vec::new();
    let (mut refused, mut unreadable) = (0, Vec::new());
    let collections = inputs::collections(&context.inputs, args.puzzle)?.into_iter();
    // Nothing is written until every answers file is known to be sound.
    let collections: Vec<_> = collections
        .map(|Collection { inputs, answers }| answers.map(|file| (inputs, file)))
        .try_collect()?;
    for (inputs, mut file) in collections {
        let earlier = recorded.len();
        for input in inputs {
            let solved = input.puzzle.solve(&input.path, args.budget.time_limit);
            let Ok(solved) = solved.map_err(|error| unreadable.push(error)) else {
                continue;
            };
            match to_store(&solved.answers, file.get(&input.key), args.overwrite) {
                Ok(None) => {}
                Ok(Some(answers)) => {
                    file.set(&input.key, &answers)?;
                    recorded.push((input.name, answers));
                }
                Err(reason) => {
                    let message = format!("{} is not recorded: {reason}", input.name);
                    match Check::of(&solved.answers, file.get(&input.key)) {
                        Check::Mismatch => output::mismatch(message),
                        _ => cli::warn(message),
                    }
                    refused += 1;
                }
            }
        }
        if recorded.len() > earlier {
            file.save()?;
        }
    }

    let lines =
        recorded.iter().map(|(name, answers)| format!("recorded {name}: {}\n", answers.join(" ")));
    let text =
        if recorded.is_empty() { "Nothing was recorded.\n".to_owned() } else { lines.collect() };
    let entries = recorded.iter().map(|(name, answers)| {
        json!({"input": name, "answers": answers.iter().map(|text| answer_json(text)).collect_vec()})
    });
    let ok = refused == 0 && unreadable.is_empty();
    context.show(&text, &json!({"version": 1, "ok": ok, "recorded": entries.collect_vec()}))?;
    output::fail_if_unreadable(unreadable.iter())?;
    Ok(ok)
}

/// The answers to write, `None` when the stored ones stand, or why neither will do.
fn to_store(
    found: &[Answer],
    stored: &[String],
    overwrite: bool,
) -> Result<Option<Vec<String>>, String> {
    match Check::of(found, stored) {
        Check::Ok | Check::Unproven if stored.len() == found.len() => Ok(None),
        Check::Mismatch if !overwrite => Err(format!(
            "it gives {}, but {} is stored; --overwrite replaces that",
            found.iter().join(" "),
            stored.join(" ")
        )),
        _ => {
            let exact: Option<_> =
                found.iter().map(|answer| answer.exact().map(str::to_owned)).collect();
            Ok(Some(exact.ok_or("its optimum is not proven; try a longer --time-limit")?))
        }
    }
}
