//! What must hold of any plan's pages, for a person to read them.

use std::collections::HashSet;

use itertools::Itertools;

use super::lettering::Ruler;
use super::page::{Anchor, Area, Mark, Page, Paper, Text, WHITE};
use super::sections::pages;
use crate::testing::random_job;
use inventory_pack_core::Options;

pub(super) fn texts(page: &Page) -> impl Iterator<Item = &Text> {
    page.marks.iter().filter_map(|mark| if let Mark::Text(text) = mark { Some(text) } else { None })
}

/// The box of its capitals.
pub(super) fn ink(ruler: &Ruler, text: &Text) -> Area {
    let (length, drop, [x, y]) =
        (ruler.width(text.style, &text.words), text.style.baseline_offset(), text.at);
    let shift = match text.anchor {
        Anchor::Start => length / 2.0,
        Anchor::Middle => 0.0,
        Anchor::End => -length / 2.0,
    };
    match text.is_upward {
        false => Area::around([x + shift, y - drop], length, 2.0 * drop),
        true => Area::around([x - drop, y - shift], 2.0 * drop, length),
    }
}

pub(super) fn meet(a: Area, b: Area) -> bool {
    a.left < b.right() && b.left < a.right() && a.top < b.bottom() && b.top < a.bottom()
}

#[test]
fn every_cut_is_numbered_and_no_text_meets_another_or_the_edge_of_the_paper() {
    let (ruler, mut details) = (Ruler::built_in(), 0);
    for (seed, rows, sides) in [(1, 14, 60..1100), (2, 30, 35..330), (3, 25, 40..600)] {
        let job = random_job(seed, rows, sides);
        let plan = job.plan(&Options::default().with_steps(200)).unwrap();
        for paper in [Paper::A4, Paper::Letter] {
            let (pages, [width, height]) = (pages(&plan, paper, &ruler), paper.size());
            for page in &pages {
                let inks = texts(page).map(|text| (&text.words, ink(&ruler, text))).collect_vec();
                for (index, &(words, a)) in inks.iter().enumerate() {
                    let room = [a.left, a.top, width - a.right(), height - a.bottom()];
                    assert!(room.iter().all(|&room| room >= 30.0), "{words}");
                    let met = inks[..index].iter().find(|&&(_, b)| meet(a, b));
                    assert_eq!(met, None, "{words}");
                }
            }
            let sections = pages.chunk_by(|_, next| next.bookmark.is_none()).skip(1);
            for (layout, section) in plan.layouts().zip_eq(sections) {
                let badges = section.iter().flat_map(texts).filter(|text| text.grey == WHITE);
                let badges: HashSet<_> = badges.map(|text| text.words.as_str()).collect();
                for number in 1..=layout.cuts.cuts().len() {
                    assert!(badges.contains(&*number.to_string()), "cut {number} of job {seed}");
                }
                details += section
                    .iter()
                    .flat_map(texts)
                    .filter(|text| text.words.ends_with(", enlarged"))
                    .count();
            }
        }
    }
    assert!(details > 0);
}
