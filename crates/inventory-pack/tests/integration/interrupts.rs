//! Ctrl-C and SIGTERM.

use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;

use crate::desk::{BINARY, Desk};

fn start(desk: &Desk, line: &str) -> Child {
    let mut command = Command::new(BINARY);
    command
        .current_dir(&desk.0)
        .args(line.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

fn wait_until(child: &mut Child, is_ready: impl Fn() -> bool) {
    while !is_ready() {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::yield_now();
    }
}

fn signal(desk: &Desk, child: &Child, name: &str) {
    desk.shell(&format!("kill -{name} {}", child.id()), 0);
}

#[test]
fn a_signal_ends_the_search_with_the_best_layout_so_far() {
    let desk = Desk::new();
    desk.run("generate --container 9973x9973 --items 300 --sides 300..2500 -o hard.json", 0);
    for name in ["INT", "TERM"] {
        let mut child = start(&desk, "solve hard.json --json --threads 1 --time-limit 600");
        // The handler is in place once its thread exists.
        let tasks = format!("/proc/{}/task", child.id());
        wait_until(&mut child, || fs::read_dir(&tasks).unwrap().count() >= 2);
        signal(&desk, &child, name);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(0));
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["status"], "feasible");
    }
}

#[test]
fn quitting_in_the_middle_of_writing_leaves_no_temporary_file() {
    let desk = Desk::new();
    desk.write("out.svg", "earlier");
    desk.shell("mkfifo pipe", 0);
    let files = || fs::read_dir(&desk.0).unwrap().map(|entry| entry.unwrap());
    for (name, status) in [("INT", 130), ("TERM", 143)] {
        // Nothing reads the pipe, so the picture waits in its temporary file.
        let mut child = start(&desk, "solve list.csv --container 3x2 --svg out.svg --csv pipe");
        let is_picture = |text: String| text.starts_with("<svg");
        wait_until(&mut child, || {
            let mut paths = files().map(|entry| entry.path());
            paths.any(|path| path.is_file() && fs::read_to_string(path).is_ok_and(is_picture))
        });
        while child.try_wait().unwrap().is_none() {
            signal(&desk, &child, name);
            thread::sleep(Duration::from_millis(20));
        }
        assert_eq!(child.wait().unwrap().code(), Some(status));
        assert_eq!((files().count(), desk.read("out.svg")), (3, "earlier".into()));
    }
}
