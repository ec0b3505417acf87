//! The `rock-paper-scissors` command.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use common_parse::cli;
use rock_paper_scissors::{Guide, Letter, Rules, Shape, part1, part2};
use serde_json::{Value, json};

const EXAMPLES: &str = "Examples:
  rock-paper-scissors guide.txt --explain
  printf 'A Y\\nB X\\nC Z\\n' | rock-paper-scissors - --json";

const PARTS: [(&str, Rules); 2] = [
    ("X, Y, Z are rock, paper, scissors", Rules::PART1),
    ("X, Y, Z are lose, draw, win", Rules::PART2),
];

/// Scores a rock-paper-scissors strategy guide (Advent of Code 2022, day 2)
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES)]
struct Args {
    /// The guide, with lines like `A Y`, or - for standard input
    file: PathBuf,
    /// Show the tally of the nine pairs, and how each part scores them
    #[arg(long)]
    explain: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    cli::run(|out| {
        let guide = cli::stream(&args.file, |source| rock_paper_scissors::read(source))?;
        if args.json {
            writeln!(out, "{}", as_json(&guide, args.explain))?;
        } else {
            writeln!(out, "Part 1: {}\nPart 2: {}", part1(&guide), part2(&guide))?;
            if args.explain {
                explain(out, &guide)?;
            }
        }
        Ok(true)
    })
}

fn pair_name(opponent: Shape, letter: Letter) -> String {
    format!("{} {letter:?}", ['A', 'B', 'C'][opponent as usize])
}

fn as_json(guide: &Guide, explain: bool) -> Value {
    let mut object =
        json!({"part1": part1(guide), "part2": part2(guide), "rounds": guide.rounds()});
    if explain {
        object["tally"] = guide
            .tally()
            .map(|(opponent, letter, count)| (pair_name(opponent, letter), count))
            .collect();
        let [first, second] = PARTS.map(|(_, rules)| {
            let score = guide.score(&rules);
            json!({"wins": score.wins, "draws": score.draws, "losses": score.losses})
        });
        object["outcomes"] = json!({"part1": first, "part2": second});
    }
    object
}

fn explain(out: &mut dyn Write, guide: &Guide) -> io::Result<()> {
    let width = (guide.rounds().to_string().len() + 1).max("Rounds".len());
    for (part, (reading, rules)) in (1..).zip(PARTS) {
        writeln!(out, "\nPart {part}: {reading}")?;
        writeln!(
            out,
            "Pair  {:>width$}  Theirs    Ours      Result  Each  {:>width$}",
            "Rounds", "Points"
        )?;
        for (opponent, letter, count) in guide.tally() {
            let (ours, each) = (rules.reply(opponent, letter), rules.points(opponent, letter));
            let (pair, points) =
                (pair_name(opponent, letter), i128::from(count) * i128::from(each));
            let result = format!("{:?}", ours.against(opponent));
            let [theirs, ours] = [opponent, ours].map(|shape| format!("{shape:?}"));
            writeln!(
                out,
                "{pair}   {count:width$}  {theirs:8}  {ours:8}  {result:6}  {each:4}  {points:width$}"
            )?;
        }
        let score = guide.score(&rules);
        writeln!(
            out,
            "Won {}, drew {}, lost {}: {} points",
            score.wins, score.draws, score.losses, score.points
        )?;
    }
    Ok(())
}
