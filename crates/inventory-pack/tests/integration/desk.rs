//! A folder in which tests run the binary.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_inventory-pack");
pub(crate) const LIST: &str = "name,w,h,value,qty,notes\ngem,1,1,5,2,shiny\nslab,2,2,9,1,\n";

/// A folder to run in, which holds `list.csv`.
pub(crate) struct Desk(pub(crate) TempDir);

pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Desk {
    pub(crate) fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("list.csv", LIST);
        desk
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub(crate) fn pipe(&self, input: &str, line: &str) -> Run {
        let mut command = assert_cmd::Command::new(BINARY);
        let output =
            command.current_dir(&self.0).args(line.split(' ')).write_stdin(input).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!out.contains('\x1b') && !err.contains('\x1b'), "{out}{err}");
        Run { status: output.status.code().unwrap(), out, err }
    }

    /// Runs a line of shell, in which `pack` is the binary, and gives its standard error.
    #[cfg(unix)]
    #[track_caller]
    pub(crate) fn shell(&self, line: &str, status: i32) -> String {
        let script = format!(r#"pack() {{ "$0" "$@"; }}; {line}"#);
        let output = std::process::Command::new("sh")
            .current_dir(&self.0)
            .args(["-c", &script, BINARY])
            .output()
            .unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}\n{err}");
        err
    }

    #[track_caller]
    pub(crate) fn run(&self, line: &str, status: i32) -> Run {
        let run = self.pipe("", line);
        assert_eq!(run.status, status, "{line}\n{}{}", run.out, run.err);
        run
    }
}

impl Run {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
