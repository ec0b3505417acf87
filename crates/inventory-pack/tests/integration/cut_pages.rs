//! The pages that `cut` prints.

use roxmltree::Document;

use crate::assert_has;
use crate::cut::{WARDROBE, cut};
use crate::desk::Desk;

/// The lines of text on each page of an SVG.
fn pages(svg: &str) -> Vec<Vec<String>> {
    let document = Document::parse(svg).unwrap();
    let pages = document.descendants().filter(|node| node.attribute("class") == Some("page"));
    pages
        .map(|page| {
            let lines = page.children().filter(|node| node.has_tag_name("text"));
            lines.map(|line| line.text().unwrap_or_default().to_owned()).collect()
        })
        .collect()
}

#[test]
fn a_summary_is_followed_by_a_page_for_each_distinct_sheet() {
    let list = "Name,Length,Width,Qty,Grain,Edge band\nDoor,1400,500,6,yes,all round\n";
    let pages = pages(&cut(&Desk::new(), list, "--sheet 2440x1220 --trim 10 --svg -", 0).out);
    let [summary, sheet] = &pages[..] else { panic!("{pages:?}") };
    assert_has(
        &summary.join("|"),
        &[
            "Cutting plan: parts.csv",
            "3 sheets, proven fewest",
            "P1|Door|1400|500|6|all: edge band|length|all round|1–3",
        ],
    );
    assert_has(
        &sheet.join("|"),
        &[
            "Cut 3 sheets like this|Sheets 1–3 of 3",
            "P1 Door|1400 x 500 ↔",
            "offcut|1017 x 1200",
            "grain",
            "T4|the sheet, 2420 x 1210|↔ rip, from top|1200|the sheet|trim",
            "the sheet, 2420 x 1200|↕ cross|1400|piece for cut 2|offcut 1017 x 1200",
            "2–3|1400 x 1200 from cut 1|↔ rip|500|2 × P1 Door|offcut 1400 x 194",
            "Page 2 of 2",
        ],
    );
}

#[test]
fn a_job_in_inches_has_fractions_and_letter_paper() {
    let desk = Desk::new();
    desk.write("parts.csv", "Name,Length,Width,Grain\nShelf,23 5/8,11 1/4,yes\n");
    let svg = |flags| desk.run(&format!("cut parts.csv --sheet 96x48 --kerf 1/8 {flags}"), 0).out;
    assert_has(&svg("--svg -"), &[r#"width="612pt""#, ">23 5/8 x 11 1/4 ↔<", "kerf of 1/8."]);
    assert_has(&svg("--paper A4 --svg -"), &[r#"width="595.28pt""#]);
    assert_has(&cut(&desk, WARDROBE, "--sheet 2440x1220 --svg -", 0).out, &[r#"width="595.28pt""#]);
}

#[test]
fn names_stay_text() {
    let list = "Name,Length,Width,Material\n<b>&amp;\x1b[2J\u{ffff},900,600,</text>\u{202e}\n";
    let desk = Desk::new();
    assert_has(&cut(&desk, list, "--sheet 1000x700 --svg plan.svg", 0).out, &["</text>\u{fffd}: "]);
    let pages = pages(&desk.read("plan.svg"));
    assert_has(&pages[1].join("|"), &["P1 <b>&amp;\u{fffd}[2J\u{fffd}", "</text>\u{fffd}"]);
}
