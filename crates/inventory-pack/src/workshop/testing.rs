//! Seeded jobs for tests.

use std::ops::Range;

use super::Job;
use crate::formats::ReadOptions;
use crate::random::Random;

/// A cut list of this many rows, each of up to six copies, on sheets of 2440 x 1220.
pub(super) fn random_job(seed: u64, rows: usize, sides: Range<u32>) -> Job {
    let mut random = Random::new(seed);
    let mut list = "Name,Length,Width,Qty,Grain\n".to_owned();
    for _ in 0..rows {
        let [length, width] = [(); 2].map(|()| sides.start + random.below(sides.len()) as u32);
        let name = "Seitenwand ".repeat(random.below(5));
        let grain = ["yes", "no"][random.below(2)];
        list += &format!("{name},{length},{width},{},{grain}\n", 1 + random.below(6));
    }
    let options = ReadOptions::default().with_container(2440, 1220).with_spacing(3).with_margin(10);
    Job::read(list.as_bytes(), &options).unwrap()
}
