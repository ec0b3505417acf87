//! Finds the inputs and their stored answers.
//!
//! The shipped inputs and the personal ones are two collections of one shape: a folder for each
//! puzzle, and an answers file beside them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use common_parse::{cli, printable};

use crate::answers::AnswerFile;
use crate::files;
use crate::puzzle::Puzzle;

const PERSONAL: &str = "personal";
const ANSWERS: &str = "answers.txt";

#[derive(Debug)]
pub(crate) struct Input {
    pub(crate) puzzle: Puzzle,
    pub(crate) path: PathBuf,
    /// Its path below its collection, with `/` on every system, as the answers file has it.
    pub(crate) key: String,
    /// Its path below the inputs folder.
    pub(crate) name: String,
}

#[derive(Debug)]
pub(crate) struct Collection {
    pub(crate) inputs: Vec<Input>,
    /// A damaged answers file does not keep the inputs from being run.
    pub(crate) answers: Result<AnswerFile>,
}

/// The shipped collection, and then the personal one if there is one.
pub(crate) fn collections(folder: &Path, only: Option<Puzzle>) -> Result<Vec<Collection>> {
    let mut found = vec![collection(folder, "", only)?];
    if folder.join(PERSONAL).is_dir() {
        found.push(collection(&folder.join(PERSONAL), &format!("{PERSONAL}/"), only)?);
    }
    Ok(found)
}

fn collection(folder: &Path, prefix: &str, only: Option<Puzzle>) -> Result<Collection> {
    let answers = AnswerFile::load(&folder.join(ANSWERS));
    let mut paths = Vec::new();
    for entry in files::list(folder)? {
        let key = file_name(&entry);
        if entry.is_dir() && Puzzle::of_path(&key).is_some() {
            let inside = files::list(&entry)?.into_iter();
            paths.extend(inside.map(|path| (format!("{key}/{}", file_name(&path)), path)));
        } else if ![PERSONAL, ANSWERS].contains(&key.as_str()) {
            paths.push((key, entry));
        }
    }
    // An answer whose input is gone is kept in the list, where it fails as a missing file.
    for key in answers.iter().flat_map(AnswerFile::keys) {
        if paths.iter().all(|(found, _)| found != key) {
            paths.push((key.to_owned(), folder.join(key)));
        }
    }

    let mut inputs = Vec::new();
    for (key, path) in paths.into_iter().filter(|(key, _)| !is_companion(key)) {
        let name = format!("{prefix}{}", printable(&key));
        match Puzzle::of_path(&key) {
            Some(puzzle) if only.is_some_and(|only| only != puzzle) => {}
            Some(puzzle) => inputs.push(Input { puzzle, path, key, name }),
            None => cli::warn(format_args!(
                "{name} is not run: an input goes in a folder named for its puzzle, as in {prefix}rpg-sim/mine.txt"
            )),
        }
    }
    inputs.sort_by_key(|input| input.puzzle);
    Ok(Collection { inputs, answers })
}

/// Whether a file is no input by itself: a note, or one that PackingSolver keeps beside its items.
fn is_companion(key: &str) -> bool {
    [".md", "_bins.csv", "_defects.csv", "_parameters.csv"]
        .iter()
        .any(|ending| key.ends_with(ending))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
