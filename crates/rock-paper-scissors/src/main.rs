//! The `rock-paper-scissors` command.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Parser;
use common_parse::cli;
use itertools::Itertools;
use rock_paper_scissors::{Guide, Letter, Meaning, Outcome, Rules, Shape};
use serde_json::{Number, Value, json};

const EXAMPLES: &str = "\
Examples:
  # Both answers, and how they add up
  rock-paper-scissors guide.txt --explain
  # Another reading of the second column, and other points
  rock-paper-scissors guide.txt --meanings win,lose,rock --points loss=-10,paper=5
  # A guide on standard input
  printf 'A Y\\nB X\\nC Z\\n' | rock-paper-scissors - --json";

/// The words for the shapes and the outcomes. Messages use the first word for each.
const WORDS: [(&str, Meaning); 7] = [
    ("rock", Meaning::Play(Shape::Rock)),
    ("paper", Meaning::Play(Shape::Paper)),
    ("scissors", Meaning::Play(Shape::Scissors)),
    ("lose", Meaning::Reach(Outcome::Loss)),
    ("draw", Meaning::Reach(Outcome::Draw)),
    ("win", Meaning::Reach(Outcome::Win)),
    ("loss", Meaning::Reach(Outcome::Loss)),
];

/// Scores a rock-paper-scissors strategy guide (Advent of Code 2022, day 2)
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES)]
struct Args {
    /// The guide, with lines like `A Y`, or - for standard input
    file: PathBuf,
    /// What X, Y and Z mean in part 2: each is rock, paper, scissors, lose, draw or win
    #[arg(long, value_name = "X,Y,Z", default_value = "lose,draw,win", value_parser = meanings)]
    meanings: [Meaning; 3],
    /// Other points for some shapes or outcomes, in both parts [default: rock=1,paper=2,scissors=3,loss=0,draw=3,win=6]
    #[arg(long, value_name = "WHAT=N", value_delimiter = ',', value_parser = points)]
    points: Vec<(Meaning, i32)>,
    /// Show the tally of the nine pairs, and how each part scores them
    #[arg(long)]
    explain: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn meaning(word: &str) -> Result<Meaning> {
    match WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word.trim())) {
        Some(&(_, meaning)) => Ok(meaning),
        None => bail!("expected rock, paper, scissors, lose, draw or win, found `{word}`"),
    }
}

fn word(meaning: Meaning) -> &'static str {
    WORDS.iter().find(|(_, known)| *known == meaning).map_or("?", |(word, _)| word)
}

fn meanings(text: &str) -> Result<[Meaning; 3]> {
    let words = text.split(',').collect_array();
    let [x, y, z] = words.context("expected three meanings, such as win,lose,rock")?;
    Ok([meaning(x)?, meaning(y)?, meaning(z)?])
}

fn points(text: &str) -> Result<(Meaning, i32)> {
    let (name, number) =
        text.split_once('=').context("expected a name and points, such as win=10")?;
    let number = number.trim().parse().ok();
    Ok((meaning(name)?, number.context("points are whole numbers, up to 2147483647 either way")?))
}

/// One way to read the guide.
struct Part {
    meanings: [Meaning; 3],
    rules: Rules,
}

impl Part {
    fn new(meanings: [Meaning; 3], points: &[(Meaning, i32)]) -> Self {
        let rules = points.iter().fold(Rules::new(meanings), |rules, &(what, points)| match what {
            Meaning::Play(shape) => rules.with_shape_points(shape, points),
            Meaning::Reach(outcome) => rules.with_outcome_points(outcome, points),
            _ => rules,
        });
        Self { meanings, rules }
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    cli::run(|out| {
        if let Some(twice) = args.points.iter().map(|&(what, _)| word(what)).duplicates().next() {
            bail!("--points names `{twice}` twice");
        }
        let parts = [Shape::ALL.map(Meaning::Play), args.meanings]
            .map(|meanings| Part::new(meanings, &args.points));
        let guide = cli::stream(&args.file, |source| rock_paper_scissors::read(source))?;
        if args.json {
            writeln!(out, "{}", as_json(&guide, &parts, args.explain)?)?;
            return Ok(true);
        }
        for (number, part) in (1..).zip(&parts) {
            writeln!(out, "Part {number}: {}", guide.score(&part.rules).points)?;
        }
        if args.explain {
            explain(out, &guide, &parts)?;
        }
        Ok(true)
    })
}

fn pair_name(opponent: Shape, letter: Letter) -> String {
    format!("{} {letter:?}", ['A', 'B', 'C'][opponent as usize])
}

fn as_json(guide: &Guide, parts: &[Part; 2], explain: bool) -> Result<Value> {
    let mut object = json!({});
    for (key, part) in ["part1", "part2"].into_iter().zip(parts) {
        let points = Number::from_i128(guide.score(&part.rules).points);
        object[key] =
            points.context("a total is past 64 bits, so only the text can show it")?.into();
    }
    object["rounds"] = guide.rounds().into();
    if explain {
        object["tally"] = guide
            .tally()
            .map(|(opponent, letter, count)| (pair_name(opponent, letter), count))
            .collect();
        let [first, second] = parts.each_ref().map(|part| {
            let score = guide.score(&part.rules);
            json!({"wins": score.wins, "draws": score.draws, "losses": score.losses})
        });
        object["outcomes"] = json!({"part1": first, "part2": second});
    }
    Ok(object)
}

fn explain(out: &mut dyn Write, guide: &Guide, parts: &[Part; 2]) -> io::Result<()> {
    for (part, Part { meanings, rules }) in (1..).zip(parts) {
        let each = guide.tally().map(|(opponent, letter, _)| rules.points(opponent, letter));
        let digits = each.map(|each| each.to_string().len()).max().unwrap_or(0);
        let each_width = digits.max("Each".len());
        let width = (guide.rounds().to_string().len() + digits).max("Rounds".len());
        writeln!(out, "\nPart {part}: X, Y, Z are {}", meanings.map(word).join(", "))?;
        writeln!(
            out,
            "Pair  {:>width$}  Theirs    Ours      Result  {:>each_width$}  {:>width$}",
            "Rounds", "Each", "Points"
        )?;
        for (opponent, letter, count) in guide.tally() {
            let (ours, each) = (rules.reply(opponent, letter), rules.points(opponent, letter));
            let (pair, points) =
                (pair_name(opponent, letter), i128::from(count) * i128::from(each));
            let result = format!("{:?}", ours.against(opponent));
            let [theirs, ours] = [opponent, ours].map(|shape| format!("{shape:?}"));
            writeln!(
                out,
                "{pair}   {count:width$}  {theirs:8}  {ours:8}  {result:6}  {each:each_width$}  {points:width$}"
            )?;
        }
        let score = guide.score(rules);
        writeln!(
            out,
            "Won {}, drew {}, lost {}: {} points",
            score.wins, score.draws, score.losses, score.points
        )?;
    }
    Ok(())
}
