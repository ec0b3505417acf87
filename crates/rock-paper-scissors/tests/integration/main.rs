//! Scoring and reading guides.

#[cfg(feature = "cli")]
mod command;

use std::io::Read;

use itertools::iproduct;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rock_paper_scissors::{
    Error, ErrorKind, Guide, Letter, Meaning, Outcome, Rules, Shape, parse, part1, part2, read,
};

fn text_of(rounds: &[(usize, usize)]) -> String {
    rounds
        .iter()
        .flat_map(|&(theirs, ours)| [['A', 'B', 'C'][theirs], ' ', ['X', 'Y', 'Z'][ours], '\n'])
        .collect()
}

fn by_line(result: Result<Guide, Error>) -> Result<Guide, Option<u64>> {
    result.map_err(|error| error.line())
}

#[test]
fn all_nine_pairs_follow_the_closed_forms() {
    for (m, n) in iproduct!(1..=3i128, 1..=3i128) {
        let guide = parse(&text_of(&[(m as usize - 1, n as usize - 1)])).unwrap();
        assert_eq!(part1(&guide), 3 * (1 + n - m).rem_euclid(3) + n);
        assert_eq!(part2(&guide), 3 * (n - 1) + (m + n) % 3 + 1);
    }
}

#[test]
fn untidy_guides_score_as_the_clean_one() {
    for text in [
        "A Y\nB X\nC Z",
        "A Y\r\nB X\r\nC Z\r\n",
        "A Y\rB X\rC Z\r",
        "\u{FEFF}a y\n\n\tB\u{A0} x \nc\tZ\n\n",
    ] {
        let utf16: Vec<_> =
            format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for guide in [parse(text), read(text.as_bytes()), read(&utf16[..])].map(Result::unwrap) {
            assert_eq!((part1(&guide), part2(&guide)), (15, 12), "{text:?}");
        }
    }
}

#[test]
fn damage_far_into_a_stream_is_located() {
    let text = "A Y\n".repeat(100_000) + "\nB Q\nC Z\n";
    let error = read(text.as_bytes()).unwrap_err();
    assert_eq!(
        (error.line(), error.column(), error.expected()),
        (Some(100_002), Some(3), Some("X, Y or Z"))
    );
}

#[test]
fn bytes_that_are_not_text_are_refused_at_their_line() {
    let error = read(&b"A Y\nB\xA0X\n"[..]).unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
    assert!(error.message().ends_with("save the file as UTF-8"), "{error}");
}

#[test]
fn an_endless_line_is_refused() {
    assert_eq!(read(std::io::repeat(b'A')).unwrap_err().kind(), ErrorKind::Limit);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_rules_score_as_playing_each_round_does(
        rounds in vec((0..3usize, 0..3usize), 1..1200),
        meanings in [0..6usize, 0..6, 0..6],
        points: [i32; 6],
    ) {
        let outcomes = [Outcome::Draw, Outcome::Win, Outcome::Loss];
        let meaning = |code: usize| if code < 3 { Meaning::Play(Shape::ALL[code]) } else { Meaning::Reach(outcomes[code - 3]) };
        let rules = (0..3).fold(Rules::new(meanings.map(meaning)), |rules, at| {
            rules.with_shape_points(Shape::ALL[at], points[at]).with_outcome_points(outcomes[at], points[3 + at])
        });
        let (mut total, mut results) = (0, [0; 3]);
        for &(theirs, letter) in &rounds {
            let result = |ours| (3 + ours - theirs) % 3;
            let ours = (0..3).find(|&ours| [ours, 3 + result(ours)].contains(&meanings[letter])).unwrap();
            total += i128::from(points[ours]) + i128::from(points[3 + result(ours)]);
            results[result(ours)] += 1;
        }
        let guide = parse(&text_of(&rounds)).unwrap();
        let score = guide.score(&rules);
        prop_assert_eq!((score.points, [score.draws, score.wins, score.losses]), (total, results));
        prop_assert_eq!(guide, rounds.iter().map(|&(theirs, ours)| (Shape::ALL[theirs], Letter::ALL[ours])).collect());
    }

    #[test]
    fn the_fast_path_the_grammar_and_the_stream_agree_on_mutated_bytes(
        rounds in vec((0..3usize, 0..3usize), 1..1200),
        edits in vec((any::<Index>(), prop_oneof![vec(any::<u8>(), 0..40), "[ADXWa \r\n]".prop_map(String::into_bytes)]), 0..3),
        cut: Index,
    ) {
        let mut bytes = text_of(&rounds).into_bytes();
        for (at, new) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..=at, new);
        }
        let text = common_parse::decode(&bytes);
        // No indented line is canonical.
        let by_grammar = by_line(parse(&format!(" {}", text.replace('\n', "\n "))));
        prop_assert_eq!(&by_line(parse(&text)), &by_grammar);
        let (front, back) = bytes.split_at(cut.index(bytes.len()));
        prop_assert_eq!(&by_line(read(front.chain(back))), &by_grammar);
    }
}
