//! A guide, kept as nine counts.
//!
//! A round scores the same wherever it stands, and only nine rounds are possible. So how often each
//! occurs is enough to score a guide of any length under any rules.

use itertools::iproduct;

use crate::{Letter, Outcome, Rules, Shape};

/// How often each of the nine pairs occurs. Build one with [`parse`](crate::parse),
/// [`read`](crate::read), or by collecting `(Shape, Letter)` rounds.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Guide {
    /// `A X`, `A Y`, `A Z`, `B X` and so on.
    pub(crate) counts: [u64; 9],
}

/// A guide's result under one set of rules.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Rounds won.
    pub wins: u64,
    /// Rounds drawn.
    pub draws: u64,
    /// Rounds lost.
    pub losses: u64,
    /// The total, wide enough for any count of rounds at any points.
    pub points: i128,
}

impl Guide {
    /// Adds a round.
    pub fn push(&mut self, opponent: Shape, letter: Letter) {
        self.counts[position(opponent, letter)] += 1;
    }

    /// The number of rounds.
    pub fn rounds(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The nine pairs with their counts, from `A X` to `C Z`.
    pub fn tally(&self) -> impl Iterator<Item = (Shape, Letter, u64)> {
        iproduct!(Shape::ALL, Letter::ALL)
            .map(|(opponent, letter)| (opponent, letter, self.count(opponent, letter)))
    }

    /// How often a pair occurs.
    pub fn count(&self, opponent: Shape, letter: Letter) -> u64 {
        self.counts[position(opponent, letter)]
    }

    /// Plays every round.
    #[inline(always)] // With constant rules, it compiles to nine multiplications.
    pub fn score(&self, rules: &Rules) -> Score {
        let mut score = Score::default();
        for opponent in Shape::ALL {
            for letter in Letter::ALL {
                let count = self.count(opponent, letter);
                score.points += i128::from(count) * i128::from(rules.points(opponent, letter));
                match rules.reply(opponent, letter).against(opponent) {
                    Outcome::Win => score.wins += count,
                    Outcome::Draw => score.draws += count,
                    Outcome::Loss => score.losses += count,
                }
            }
        }
        score
    }
}

impl FromIterator<(Shape, Letter)> for Guide {
    fn from_iter<I: IntoIterator<Item = (Shape, Letter)>>(rounds: I) -> Self {
        let mut guide = Self::default();
        rounds.into_iter().for_each(|(opponent, letter)| guide.push(opponent, letter));
        guide
    }
}

fn position(opponent: Shape, letter: Letter) -> usize {
    3 * opponent as usize + letter as usize
}
