//! Seeded jobs for tests. They are not read from text, which spares the unit tests' build all the file readers.

use std::iter::repeat_with;
use std::ops::Range;

use super::Job;
use super::read::split;
use crate::formats::cut_list::{CutList, Group};
use crate::model::{Container, Item, Objective, Problem};
use inventory_pack_core::random::Random;

/// A cut list of this many rows, each of up to six copies, on sheets of 2440 x 1220.
pub(super) fn random_job(seed: u64, rows: usize, sides: Range<u32>) -> Job {
    let mut random = Random::new(seed);
    let part = || {
        let [length, width] = [(); 2].map(|()| sides.start + random.below(sides.len()) as u32);
        let name = "Seitenwand ".repeat(random.below(5));
        let may_turn = random.below(2) == 1;
        let copies = 1 + random.below(6) as u64;
        let part = Item::rectangle(length, width).with_rotation(may_turn).with_copies(copies);
        if name.is_empty() { part } else { part.with_name(name.trim_end()) }
    };
    let whole = Problem::builder()
        .minimize(Objective::Containers)
        .guillotine(true)
        .spacing(3)
        .container(Container::new(2440, 1220).with_margin(10))
        .items(repeat_with(part).take(rows))
        .build()
        .unwrap();
    split(CutList {
        whole,
        parts: repeat_with(Default::default).take(rows).collect(),
        sheets: vec![Default::default()],
        groups: vec![Group { parts: (0..rows).collect(), sheets: vec![0], ..Group::default() }],
        unplanned: Vec::new(),
        spare_stock: Vec::new(),
        unit: None,
        likely_unit: None,
        currency: None,
        assumptions: Vec::new(),
    })
    .unwrap()
}
