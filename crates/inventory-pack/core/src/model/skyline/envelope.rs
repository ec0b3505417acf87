//! A skyline of up to millions of ledges, for the first layout, for finishing, and for finding the holes in a layout.
//!
//! A plain list would move half its ledges at each change, and be read through to find the next high
//! one. This keeps them in short runs, each of which knows its highest ledge and so can be skipped.
//! On a plain list, a whole solve of 300,000 narrow items takes about a third longer.

use super::Ledge;

/// A run that grows past this many ledges is split.
const LONGEST_RUN: usize = 128;

struct Run {
    ledges: Vec<Ledge>,
    highest: u32,
}

impl Run {
    fn new(ledges: Vec<Ledge>) -> Self {
        Self { highest: ledges.iter().map(|ledge| ledge.y).max().unwrap_or(0), ledges }
    }
}

/// Neighbours in different runs may be level with each other.
pub(crate) struct Envelope(Vec<Run>);

impl Envelope {
    pub(crate) fn new(width: u32) -> Self {
        Self(vec![Run::new(vec![Ledge { x: 0, width, y: 0 }])])
    }

    /// The run and the position in it of the ledge that holds `x`.
    fn locate(&self, x: u32) -> (usize, usize) {
        let run = self.0.partition_point(|run| run.ledges[0].x <= x) - 1;
        (run, self.0[run].ledges.partition_point(|ledge| ledge.x <= x) - 1)
    }

    pub(crate) fn height_at(&self, x: u32) -> u32 {
        let (run, position) = self.locate(x);
        self.0[run].ledges[position].y
    }

    /// The ledge that holds `x`, and those to its right.
    pub(crate) fn rightward(&self, x: u32) -> impl Iterator<Item = &Ledge> {
        let (run, position) = self.locate(x);
        self.0[run].ledges[position..]
            .iter()
            .chain(self.0[run + 1..].iter().flat_map(|run| &run.ledges))
    }

    /// The first ledge higher than `level`, from the one that holds `x` rightward.
    pub(crate) fn rise_to_the_right(&self, x: u32, level: u32) -> Option<Ledge> {
        let (run, position) = self.locate(x);
        let later =
            self.0[run + 1..].iter().filter(|run| run.highest > level).flat_map(|run| &run.ledges);
        self.0[run].ledges[position..].iter().chain(later).find(|ledge| ledge.y > level).copied()
    }

    /// The first ledge higher than `level`, from the one that holds `x` leftward.
    pub(crate) fn rise_to_the_left(&self, x: u32, level: u32) -> Option<Ledge> {
        let (run, position) = self.locate(x);
        let earlier =
            self.0[..run].iter().filter(|run| run.highest > level).flat_map(|run| &run.ledges);
        earlier.chain(&self.0[run].ledges[..=position]).rfind(|ledge| ledge.y > level).copied()
    }

    /// Raises everything from `left` to `right` to `top`, which is no lower than any of it.
    pub(crate) fn raise(&mut self, left: u32, right: u32, top: u32) {
        let ((first_run, mut first), (last_run, mut last)) =
            (self.locate(left), self.locate(right - 1));
        if last_run > first_run {
            let tail =
                self.0.drain(first_run + 1..=last_run).next_back().expect("the range has a run");
            let head = &mut self.0[first_run];
            last += head.ledges.len();
            head.ledges.extend(tail.ledges);
            head.highest = head.highest.max(tail.highest);
        }
        let Run { ledges, highest } = &mut self.0[first_run];
        *highest = top.max(*highest);
        // Level neighbours join it.
        first -= usize::from(ledges[first].x == left && first > 0 && ledges[first - 1].y == top);
        last += usize::from(
            ledges[last].right() == right && ledges.get(last + 1).is_some_and(|next| next.y == top),
        );
        let (before, after) = (ledges[first], ledges[last]);
        let left = if before.y == top { before.x } else { left };
        let right = if after.y == top { after.right() } else { right };
        let parts = [
            Ledge { width: left - before.x, ..before },
            Ledge { x: left, width: right - left, y: top },
            Ledge { x: right, width: after.right() - right, ..after },
        ];
        let kept = usize::from(parts[0].width == 0)..2 + usize::from(parts[2].width > 0);
        ledges.splice(first..=last, parts[kept].iter().copied());
        if ledges.len() > LONGEST_RUN {
            let halves = [ledges[..ledges.len() / 2].to_vec(), ledges[ledges.len() / 2..].to_vec()];
            self.0.splice(first_run..=first_run, halves.map(Run::new));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_agrees_with_a_height_for_each_column() {
        let mut random = Random::new(1);
        let (mut envelope, mut heights) = (Envelope::new(3000), vec![0u32; 3000]);
        for round in 0..20_000 {
            let left = random.below(3000);
            let right =
                (left + 1 + random.below(if round % 3000 == 2999 { 900 } else { 4 })).min(3000);
            let top = heights[left..right].iter().max().unwrap() + random.below(3) as u32;
            heights[left..right].fill(top);
            envelope.raise(left as u32, right as u32, top);

            let x = random.below(3000);
            let level = heights[x] + random.below(12) as u32;
            assert_eq!(envelope.height_at(x as u32), heights[x]);
            assert_eq!(
                envelope.rise_to_the_right(x as u32, level).map(|ledge| ledge.x as usize),
                (x..3000).find(|&x| heights[x] > level)
            );
            assert_eq!(
                envelope.rise_to_the_left(x as u32, level).map(|ledge| ledge.right() as usize - 1),
                (0..x).rfind(|&x| heights[x] > level)
            );
        }
        assert!(envelope.0.len() > 1);
    }
}
