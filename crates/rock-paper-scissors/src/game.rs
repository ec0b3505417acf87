//! One round, and the rules that score it.
//!
//! The puzzle's two parts differ only in what X, Y and Z mean, so each is one value of [`Rules`].

/// What a player shows. In a guide, the opponent's are A, B and C.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Beats scissors.
    Rock,
    /// Beats rock.
    Paper,
    /// Beats paper.
    Scissors,
}

impl Shape {
    /// Each beats the one before it, and the first beats the last.
    pub const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    /// How a round ends for the player who shows this shape.
    #[inline]
    pub fn against(self, opponent: Self) -> Outcome {
        use Shape::{Paper, Rock, Scissors};
        match (self, opponent) {
            (Rock, Scissors) | (Paper, Rock) | (Scissors, Paper) => Outcome::Win,
            _ if self == opponent => Outcome::Draw,
            _ => Outcome::Loss,
        }
    }
}

/// How a round ends for us.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The opponent's shape beats ours.
    Loss,
    /// The shapes are the same.
    Draw,
    /// Our shape beats the opponent's.
    Win,
}

/// A guide's second column, whose meaning is up to the [`Rules`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Letter {
    /// `X`
    X,
    /// `Y`
    Y,
    /// `Z`
    Z,
}

impl Letter {
    /// In alphabetical order.
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];
}

/// What a letter tells us to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    /// Show this shape.
    Play(Shape),
    /// Show whichever shape ends the round so.
    Reach(Outcome),
}

/// The meanings of X, Y and Z, and the points for each shape and outcome.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    meanings: [Meaning; 3],
    shape_points: [i32; 3],
    outcome_points: [i32; 3],
}

impl Rules {
    /// X, Y and Z are rock, paper and scissors.
    pub const PART1: Self = Self::new([
        Meaning::Play(Shape::Rock),
        Meaning::Play(Shape::Paper),
        Meaning::Play(Shape::Scissors),
    ]);

    /// X, Y and Z are lose, draw and win.
    pub const PART2: Self = Self::new([
        Meaning::Reach(Outcome::Loss),
        Meaning::Reach(Outcome::Draw),
        Meaning::Reach(Outcome::Win),
    ]);

    /// These meanings of X, Y and Z, with the puzzle's points: 1, 2 and 3 for rock, paper and
    /// scissors; 0, 3 and 6 for a loss, a draw and a win.
    pub const fn new(meanings: [Meaning; 3]) -> Self {
        Self { meanings, shape_points: [1, 2, 3], outcome_points: [0, 3, 6] }
    }

    /// Sets the points for showing a shape.
    #[must_use]
    pub const fn with_shape_points(mut self, shape: Shape, points: i32) -> Self {
        self.shape_points[shape as usize] = points;
        self
    }

    /// Sets the points for an outcome.
    #[must_use]
    pub const fn with_outcome_points(mut self, outcome: Outcome, points: i32) -> Self {
        self.outcome_points[outcome as usize] = points;
        self
    }

    /// The shape that we show in a round.
    #[inline]
    pub fn reply(&self, opponent: Shape, letter: Letter) -> Shape {
        let steps_ahead = match self.meanings[letter as usize] {
            Meaning::Play(shape) => return shape,
            Meaning::Reach(Outcome::Draw) => 0,
            Meaning::Reach(Outcome::Win) => 1,
            Meaning::Reach(Outcome::Loss) => 2,
        };
        Shape::ALL[(opponent as usize + steps_ahead) % 3]
    }

    /// Our points for a round.
    #[inline]
    pub fn points(&self, opponent: Shape, letter: Letter) -> i64 {
        let ours = self.reply(opponent, letter);
        i64::from(self.shape_points[ours as usize])
            + i64::from(self.outcome_points[ours.against(opponent) as usize])
    }
}
