//! Text in to both answers out, beside merely counting the lines.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rock_paper_scissors::{parse, part1, part2};

fn main() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut pick = |letters: [char; 3]| letters[rng.next_u32() as usize % 3];
    let text: String =
        (0..2500).flat_map(|_| [pick(['A', 'B', 'C']), ' ', pick(['X', 'Y', 'Z']), '\n']).collect();
    let untidy = text.to_lowercase();
    let solve = |text| parse(black_box(text)).map(|guide| (part1(&guide), part2(&guide))).unwrap();

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("rock-paper-scissors");
    group.throughput(Throughput::Bytes(text.len() as u64));
    group.bench_function("baseline: count lines", |b| b.iter(|| black_box(&text).lines().count()));
    group.bench_function("both parts", |b| b.iter(|| solve(&text)));
    group.bench_function("both parts, grammar alone", |b| b.iter(|| solve(&untidy)));
    group.finish();
    criterion.final_summary();
}
