//! The tasks, run as a user runs them, on scratch folders of inputs.

mod checking;
mod generating;
#[cfg(unix)]
mod passing_flags;
mod peers;
mod recording;
mod released;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// Its answers are 15 and 12.
const GUIDE: &str = "A Y\nB X\nC Z\n";
/// Its answers are 121 and 201.
const BOSS: &str = "Hit Points: 103\nDamage: 9\nArmor: 2\n";
/// Its optimum is 6.5.
const CASE: &str = r#"{"containers": [{"width": 3, "height": 2}], "items": [
    {"width": 2, "height": 2, "profit": 5}, {"width": 1, "height": 2, "profit": 1.5}, {"width": 3, "height": 1}]}"#;
/// Its least height is 1.5.
const STRIP: &str = r#"{"minimize": "height", "containers": [{"width": 2}],
    "items": [{"width": 1, "height": 0.5, "copies": 5}]}"#;

struct Folder(TempDir);

struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs in this folder, with it as the inputs.
    fn xtask(&self, arguments: &str) -> Outcome {
        finish(xtask(arguments).args(["--inputs", "."]).current_dir(self.0.path()))
    }
}

impl Outcome {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    /// The input and the check of each result.
    fn checks(&self) -> Vec<String> {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let check = |row: &Value| format!("{} {}", text(&row["input"]), text(&row["check"]));
        self.json()["results"].as_array().unwrap().iter().map(check).collect()
    }
}

fn xtask(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(arguments.split_whitespace());
    command
}

fn finish(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().unwrap(), stdout, stderr }
}
