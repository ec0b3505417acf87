//! The user's Python, which runs the peers through `driver.py`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use tempfile::TempDir;

use super::plain::{PeerPlacement, Plain};
use super::score::Claim;

const DRIVER: &str = include_str!("driver.py");

/// A peer is stopped when it has run for twice its limit and this much more.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug, Deserialize)]
pub(super) struct Reply {
    pub(super) status: Claim,
    pub(super) seconds: f64,
    pub(super) placements: Vec<PeerPlacement>,
}

pub(super) struct Python {
    program: PathBuf,
    scratch: TempDir,
}

impl Python {
    /// The given interpreter, or else the first that the PATH offers, if any.
    pub(super) fn find(given: Option<&Path>) -> Result<Option<Self>> {
        let runs = |program: &&Path| {
            Command::new(program)
                .arg("--version")
                .output()
                .is_ok_and(|output| output.status.success())
        };
        if let Some(program) = given {
            ensure!(runs(&program), "cannot run the Python at {}", program.display());
        }
        let Some(program) =
            given.or_else(|| ["python3", "python"].map(Path::new).into_iter().find(runs))
        else {
            return Ok(None);
        };
        let scratch = TempDir::new().context("cannot make a temporary folder")?;
        fs::write(scratch.path().join("driver.py"), DRIVER)?;
        Ok(Some(Self { program: program.to_owned(), scratch }))
    }

    /// The peer's version, or `None` when it cannot be imported.
    pub(super) fn version(&self, peer: &str) -> Option<String> {
        let output = self.driver().args(["version", peer]).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    pub(super) fn solve(
        &self,
        configuration: &str,
        problem: &Plain,
        limit: Duration,
    ) -> Result<Reply> {
        let [request, reply, log] =
            ["request.json", "reply.json", "log.txt"].map(|name| self.scratch.path().join(name));
        fs::write(&request, serde_json::to_vec(problem)?)?;
        fs::write(&reply, "")?;
        let mut child = (self.driver())
            .args(["solve", configuration, &limit.as_secs_f64().to_string()])
            .args([&request, &reply])
            .stdout(Stdio::null())
            .stderr(File::create(&log)?)
            .spawn()?;
        let started = Instant::now();
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            }
            if started.elapsed() > limit.saturating_mul(2).saturating_add(PATIENCE) {
                child.kill()?;
                child.wait()?;
                bail!("stopped after {:.0?}", started.elapsed());
            }
            thread::sleep(Duration::from_millis(20));
        };
        if !status.success() {
            let log = common_parse::read_file(&log)?;
            bail!("{status}: {}", log.lines().last().unwrap_or("no message"));
        }
        serde_json::from_slice(&fs::read(&reply)?).context("its reply is malformed")
    }

    fn driver(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(self.scratch.path().join("driver.py")).stdin(Stdio::null());
        command
    }
}
