//! No output destroys a file.

use std::fs;

use crate::assert_has;
use crate::desk::Desk;

const PROBLEM: &str =
    r#"{"containers": [{"width": 2, "height": 2}], "items": [{"width": 1, "height": 1}]}"#;

fn desk() -> Desk {
    let desk = Desk::new();
    for (name, text) in [
        ("in.json", PROBLEM),
        ("placed.json", r#"{"placements": []}"#),
        ("log", "earlier\n"),
        ("x_items.csv", "WIDTH,HEIGHT\n1,1\n"),
        ("x_bins.csv", "WIDTH,HEIGHT\n2,2\n"),
        ("x_defects.csv", "BIN,X,Y,WIDTH,HEIGHT\n"),
        ("x_parameters.csv", "NAME,VALUE\n"),
    ] {
        desk.write(name, text);
    }
    desk.shell("ln -s in.json soft; ln in.json hard; ln log log2; ln -s new dangling; ln -s . here; ln -s loop loop", 0);
    desk
}

/// Each name in the folder, with its content if it is a file.
fn contents(desk: &Desk) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let paths = fs::read_dir(&desk.0).unwrap().map(|entry| entry.unwrap().path());
    let mut contents: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).ok())).collect();
    contents.sort();
    contents
}

#[test]
fn an_output_that_is_an_input_or_another_output_is_refused() {
    let desk = desk();
    let before = contents(&desk);
    for (line, cause) in [
        ("solve x_items.csv --csv x_bins.csv", "also the input, x_bins.csv"),
        ("solve x_items.csv --svg here/x_defects.csv", "also the input"),
        ("convert x_items.csv -o x_parameters.csv", "also the input"),
        ("compare in.json x_items.csv --svg x_bins.csv", "also the input"),
        ("solve - --svg in.json < in.json", "also the input, standard input"),
        ("convert - -o hard < in.json", "also the input"),
        ("convert /dev/stdin -o in.json < in.json", "also the input"),
        ("solve in.json --svg soft", "also the input"),
        ("solve soft --csv hard", "also the input"),
        ("solve in.json --json >> hard", "also the input"),
        ("check in.json placed.json >> placed.json", "also the input"),
        ("solve in.json --svg new --csv ./new", "--svg and --csv name the same file"),
        ("solve in.json --svg here/new --csv dangling", "the same file"),
        ("solve in.json --svg log --csv log2", "the same file"),
        ("solve in.json --json --csv log >> log", "standard output"),
        ("compare in.json --json --svg log >> log", "standard output"),
        ("generate -o loop", "loop"),
        ("generate -o log/", "folder"),
    ] {
        assert_has(&desk.shell(&format!("pack {line}"), 2), &[cause]);
        assert_eq!(contents(&desk), before, "{line}");
    }
}

#[test]
fn a_file_that_the_shell_appends_to_keeps_what_it_had() {
    let desk = desk();
    let placements = desk.run("solve in.json --csv -", 0).out;
    for output in ["/dev/stdout >> log", "log >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        desk.write("log", "earlier\n");
        desk.shell(&format!("pack solve in.json --csv {output}"), 0);
        assert_eq!(desk.read("log"), format!("earlier\n{placements}"), "{output}");
    }
}

#[test]
fn links_stay_links_and_devices_may_be_shared() {
    let desk = desk();
    desk.shell("pack convert in.json -o dangling && test -L dangling", 0);
    assert_has(&desk.read("new"), &["containers"]);
    desk.shell("pack solve in.json --json --svg /dev/null --csv /dev/null > /dev/null", 0);
}
