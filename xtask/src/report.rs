//! Solves inputs, checks them against the stored answers, and shows the result.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use common_parse::cli;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::inputs::Collection;
use crate::output::{self, ALARM, duration};
use crate::puzzle::{Answer, Puzzle, Solved};

/// How an input's answers compare with the stored ones, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Check {
    Ok,
    /// No answer is stored.
    Unchecked,
    /// The time ran out before the proof, and the stored optimum is within what is known.
    Unproven,
    Mismatch,
    /// The input could not be read.
    Error,
}

impl Check {
    /// Parts beyond the stored ones are not checked.
    pub(crate) fn of(found: &[Answer], stored: &[String]) -> Self {
        let part = |(found, stored): (&Answer, &String)| match found {
            Answer::Exact(text) if text == stored => Self::Ok,
            Answer::Unproven { best, bound, is_maximum } => {
                let range = if *is_maximum { [best, bound] } else { [bound, best] };
                if is_possible(stored, best, range) { Self::Unproven } else { Self::Mismatch }
            }
            _ => Self::Mismatch,
        };
        found.iter().zip(stored).map(part).max().unwrap_or(Self::Unchecked)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Unchecked => "unchecked",
            Self::Unproven => "unproven",
            Self::Mismatch => "mismatch",
            Self::Error => "error",
        }
    }
}

/// Whether a stored optimum is still possible. `infeasible` is, as long as no layout is known.
fn is_possible(
    stored: &str,
    achieved: &Option<String>,
    [least, most]: [&Option<String>; 2],
) -> bool {
    let Ok(stored) = stored.parse::<f64>() else { return achieved.is_none() };
    let number = |text: &Option<String>| text.as_ref()?.parse::<f64>().ok();
    number(least).is_none_or(|least| least <= stored)
        && number(most).is_none_or(|most| stored <= most)
}

#[derive(Debug)]
struct Row {
    puzzle: Puzzle,
    name: String,
    stored: Vec<String>,
    outcome: Result<Solved>,
}

impl Row {
    fn check(&self) -> Check {
        self.outcome
            .as_ref()
            .map_or(Check::Error, |solved| Check::of(&solved.answers, &self.stored))
    }

    fn cells(&self) -> Vec<String> {
        let check = match self.check() {
            Check::Mismatch => format!("MISMATCH: stored {}", self.stored.join(", ")),
            Check::Error => "ERROR".to_owned(),
            check => check.name().to_owned(),
        };
        let Ok(solved) = &self.outcome else {
            return vec![self.name.clone(), String::new(), check];
        };
        let times = [solved.parse_time, solved.solve_time].map(|time| duration(time.as_secs_f64()));
        [self.name.clone(), solved.answers.iter().join(", "), check]
            .into_iter()
            .chain(times)
            .collect()
    }

    fn to_json(&self) -> Value {
        let mut row = json!({
            "puzzle": self.puzzle.name(),
            "input": self.name,
            "check": self.check().name(),
            "stored": self.stored.iter().map(|text| answer_json(text)).collect_vec(),
        });
        match &self.outcome {
            Err(error) => row["error"] = format!("{error:#}").into(),
            Ok(solved) => {
                row["notes"] = json!(solved.notes);
                row["parse_seconds"] = solved.parse_time.as_secs_f64().into();
                row["solve_seconds"] = solved.solve_time.as_secs_f64().into();
                for (&part, answer) in self.puzzle.parts().iter().zip(&solved.answers) {
                    row[part] = answer.exact().map_or(Value::Null, answer_json);
                    let Answer::Unproven { best, bound, is_maximum } = answer else { continue };
                    let names = if *is_maximum {
                        ["profit", "upper_bound"]
                    } else {
                        ["value", "lower_bound"]
                    };
                    for (name, figure) in names.into_iter().zip([best, bound]) {
                        row[name] = figure.as_deref().map(answer_json).into();
                    }
                }
            }
        }
        row
    }
}

/// A number as a number, `none` as null, and any other word as text.
pub(crate) fn answer_json(text: &str) -> Value {
    match text.parse() {
        Ok(number) => Value::Number(number),
        Err(_) if text == Answer::NONE => Value::Null,
        Err(_) => text.into(),
    }
}

#[derive(Debug, Default)]
pub(crate) struct Report {
    rows: Vec<Row>,
    damaged_answer_files: Vec<anyhow::Error>,
}

impl Report {
    /// Solves every input of the collections, whatever goes wrong with any of them.
    pub(crate) fn of(collections: Vec<Collection>, time_limit: Duration) -> Self {
        let mut report = Self::default();
        for Collection { inputs, answers } in collections {
            report.rows.extend(inputs.into_iter().map(|input| Row {
                stored: answers.iter().flat_map(|file| file.get(&input.key)).cloned().collect(),
                outcome: input.puzzle.solve(&input.path, time_limit),
                puzzle: input.puzzle,
                name: input.name,
            }));
            report.damaged_answer_files.extend(answers.err());
        }
        report
    }

    /// Solves a file that has no stored answers.
    pub(crate) fn of_file(puzzle: Puzzle, path: &Path, time_limit: Duration) -> Self {
        let name = cli::input_name(path);
        let row = Row { puzzle, name, stored: Vec::new(), outcome: puzzle.solve(path, time_limit) };
        Self { rows: vec![row], ..Self::default() }
    }

    pub(crate) fn text(&self) -> String {
        let headings = ["input", "answers", "check", "parse", "solve"];
        let table = output::plain_table(&headings, 3, self.rows.iter().map(Row::cells));
        let mut lines = table.lines().map(str::to_owned).collect_vec();
        for (line, row) in lines.iter_mut().skip(1).zip(&self.rows) {
            if row.check() >= Check::Mismatch {
                *line = format!("{ALARM}{line}{ALARM:#}");
            }
        }
        for (row, solved) in self.solved().filter(|(_, solved)| !solved.notes.is_empty()) {
            lines.push(format!("\n{}\n  {}", row.name, solved.notes.join("\n  ")));
        }
        let table = lines.join("\n");
        let checks = self.rows.iter().map(Row::check).sorted().dedup_with_count();
        let tally = checks.map(|(count, check)| format!("{count} {}", check.name())).join(", ");
        match self.rows.len() {
            0 => "No inputs.\n".to_owned(),
            1 => format!("{table}\n"),
            count => format!("{table}\n\n{count} inputs: {tally}.\n"),
        }
    }

    pub(crate) fn to_json(&self) -> Value {
        let results = self.rows.iter().map(Row::to_json).collect_vec();
        let errors =
            self.damaged_answer_files.iter().map(|error| format!("{error:#}")).collect_vec();
        let ok = self.errors().next().is_none() && self.matches();
        json!({"version": 1, "ok": ok, "results": results, "errors": errors})
    }

    /// Whether no answer contradicts a stored one, or an error when anything could not be read.
    /// Each mismatch is told again here, last, where nothing scrolls it away.
    pub(crate) fn verdict(&self) -> Result<bool> {
        for (row, solved) in self.solved().filter(|(row, _)| row.check() == Check::Mismatch) {
            let (found, stored) = (solved.answers.iter().join(", "), row.stored.join(", "));
            output::mismatch(format_args!("{} gives {found}, but {stored} is stored", row.name));
        }
        output::fail_if_unreadable(self.errors())?;
        Ok(self.matches())
    }

    fn solved(&self) -> impl Iterator<Item = (&Row, &Solved)> {
        self.rows.iter().filter_map(|row| Some((row, row.outcome.as_ref().ok()?)))
    }

    fn matches(&self) -> bool {
        self.rows.iter().all(|row| row.check() != Check::Mismatch)
    }

    fn errors(&self) -> impl Iterator<Item = &anyhow::Error> {
        self.rows
            .iter()
            .filter_map(|row| row.outcome.as_ref().err())
            .chain(&self.damaged_answer_files)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unproven_result_is_a_mismatch_only_when_it_refutes_the_stored_one() {
        let check = |least: Option<&str>, stored: &str| {
            let found = Answer::Unproven {
                best: least.map(str::to_owned),
                bound: Some("12.5".to_owned()),
                is_maximum: true,
            };
            Check::of(&[found], &[stored.to_owned()])
        };
        let stored = ["8", "9", "12.5", "13", "infeasible"];
        let [no, open] = [Check::Mismatch, Check::Unproven];
        assert_eq!(stored.map(|stored| check(Some("9"), stored)), [no, open, open, no, no]);
        assert_eq!(stored.map(|stored| check(None, stored)), [open, open, open, no, open]);
    }

    #[test]
    fn an_unproven_minimum_lies_between_its_bound_and_its_value() {
        let check = |value: Option<&str>, stored: &str| {
            let (bound, best) = (Some("7".to_owned()), value.map(str::to_owned));
            Check::of(&[Answer::Unproven { best, bound, is_maximum: false }], &[stored.to_owned()])
        };
        let stored = ["6", "7", "8.5", "9", "infeasible"];
        let [no, open] = [Check::Mismatch, Check::Unproven];
        assert_eq!(stored.map(|stored| check(Some("8.5"), stored)), [no, open, open, no, no]);
        assert_eq!(stored.map(|stored| check(None, stored)), [no, open, open, open, open]);
    }
}
