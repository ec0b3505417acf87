//! The complete search for figures: an exact cover of a bin's cells (Knuth 2000), in which some may stay empty.
//!
//! Every place of every copy is listed as a bitboard, and each node keeps only the places that are still free.
//! A cell that none of them covers is waste. The search branches on the cell or the lot that has the fewest
//! places, and restarts with fresh noise now and then, remembering its dead ends.

use std::collections::HashSet;
use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::verdict::{Laid, Verdict};
use crate::model::Rect;
use crate::random::Random;
use crate::solver::coroutine::{Effort, Exhausted};
use crate::solver::presolve::plain::Bin;
use crate::solver::presolve::rules::Rules;
use crate::solver::space::bits::ones;
use crate::solver::space::board::{Board, Look};
use crate::solver::space::lots::{Lot, total_area};
use crate::solver::tuning::cover::*;

/// Whether the bin is small enough to list every place in it.
pub(super) fn suits(bin: &Bin, lots: &[Lot]) -> bool {
    bin.open_area() <= 64 * 16
        && u64::from(bin.width) * u64::from(bin.height) <= MOST_GRID_CELLS
        && lots.len() as u64 * bin.open_area() <= MOST_PLACES / 8
}

pub(super) async fn search(
    rules: &Rules,
    bin: &Bin,
    lots: &[Lot],
    random: &mut Random,
    mut effort: Effort<'_>,
) -> Verdict<Vec<Laid>> {
    if total_area(lots) > bin.open_area() {
        return Verdict::Impossible;
    }

    match bin.open_area().div_ceil(64) {
        0..=1 => Search::<1>::new(rules, bin, lots, &mut effort).run(random, effort).await,
        2 => Search::<2>::new(rules, bin, lots, &mut effort).run(random, effort).await,
        3..=4 => Search::<4>::new(rules, bin, lots, &mut effort).run(random, effort).await,
        _ => Search::<16>::new(rules, bin, lots, &mut effort).run(random, effort).await,
    }
    .into()
}

/// A bit for each open cell of the bin.
type Mask<const N: usize> = [u64; N];

fn combine<const N: usize>(a: Mask<N>, b: Mask<N>, operation: impl Fn(u64, u64) -> u64) -> Mask<N> {
    std::array::from_fn(|word| operation(a[word], b[word]))
}

fn meet<const N: usize>(a: &Mask<N>, b: &Mask<N>) -> bool {
    a.iter().zip(b).fold(0, |bits, (a, b)| bits | (a & b)) != 0
}

fn count<const N: usize>(mask: &Mask<N>) -> u32 {
    mask.iter().map(|word| word.count_ones()).sum()
}

#[derive(Clone, Copy)]
struct Place<const N: usize> {
    cells: Mask<N>,
    lot: u32,
    /// Its position among all the places.
    id: u32,
}

/// A node on the path from the root.
struct Node<const N: usize> {
    /// The cells that are neither covered nor given up, and how many more of them may stay empty.
    free: Mask<N>,
    slack: u32,
    /// Its places in the list, and the positions of those that it has yet to try, the best last.
    places: Range<usize>,
    options: Range<usize>,
    /// The cell that it may still give up.
    cell: Option<Mask<N>>,
    /// The position of the place that the path goes on by.
    chosen: Option<usize>,
    nodes_before: u64,
}

struct Search<'a, const N: usize> {
    lots: &'a [Lot],
    cells: Vec<[u32; 2]>,
    laid: Vec<Laid>,
    /// The places of each node on the path, one node after another.
    places: Vec<Place<N>>,
    options: Vec<usize>,
    path: Vec<Node<N>>,
    /// The copies of each lot that are left. A lot of single cells has none, as those take any that stay empty.
    left: Vec<u32>,
    /// The dark cells of a chessboard, and by how many each lot can cover more of one colour.
    dark: Mask<N>,
    imbalances: Vec<u32>,
    priorities: Vec<u32>,
    /// What is added to the priority of the lots that dives have left out, so that awkward ones go earlier.
    lessons: Vec<u32>,
    /// Whether the bin is so narrow that a copy in its middle would cut it in two.
    is_narrow: bool,
    /// It branches on a lot that has up to this many times the places of the scarcest cell.
    lot_bias: f32,
    counts: Vec<u32>,
    dead_ends: HashSet<(Mask<N>, Vec<u32>)>,
    nodes: u64,
}

impl<'a, const N: usize> Search<'a, N> {
    fn new(rules: &Rules, bin: &Bin, lots: &'a [Lot], effort: &mut Effort<'_>) -> Self {
        let (board, mut work) = (Board::new(bin), 100);
        let single = [Rect::new(0, 0, 1, 1)];
        // Ties go to the first cell, and a front along the shorter side has the fewest ways to go wrong.
        let cells = iproduct!(0..bin.width, 0..bin.height)
            .map(<[u32; 2]>::from)
            .filter(|&cell| board.fits(&single, cell, &mut work));
        let cells = cells
            .sorted_by_key(|&[x, y]| if bin.width >= bin.height { (x, y) } else { (y, x) })
            .collect_vec();
        let mut index_of = vec![0; (bin.width * bin.height) as usize];
        (0..)
            .zip(&cells)
            .for_each(|(index, [x, y])| index_of[(y * bin.width + x) as usize] = index);
        let mask_of = |cells: &mut dyn Iterator<Item = [u32; 2]>| {
            let mut mask = [0; N];
            cells
                .map(|[x, y]| index_of[(y * bin.width + x) as usize])
                .for_each(|index: usize| mask[index / 64] |= 1 << (index % 64));
            mask
        };
        let dark = mask_of(&mut cells.iter().copied().filter(|[x, y]| (x + y) % 2 == 0));
        let (mut places, mut laid, mut imbalances) = (Vec::new(), Vec::new(), vec![0; lots.len()]);
        for (index, lot) in lots.iter().enumerate().filter(|(_, lot)| lot.shape.area() > 1) {
            for look in Look::all(rules, lot.shape, lot.figure) {
                let own = look
                    .parts()
                    .iter()
                    .flat_map(|part| iproduct!(part.x..part.right(), part.y..part.top()))
                    .collect_vec();
                imbalances[index] = (2 * own.iter().filter(|(x, y)| (x + y) % 2 == 0).count())
                    .abs_diff(own.len()) as u32;
                for y in board.rows_for(look.bounds.height) {
                    for x in board.corners_in_row(look.parts(), look.bounds.width, y, &mut work) {
                        let cells = mask_of(&mut own.iter().map(|(left, low)| [x + left, y + low]));
                        places.push(Place { cells, lot: index as u32, id: laid.len() as u32 });
                        laid.push(Laid {
                            rect: look.at([x, y]),
                            figure: lot.figure,
                            pose: look.pose,
                        });
                    }
                }
            }
        }
        effort.meter.count(work + 8 * places.len());
        Self {
            lots,
            cells,
            laid,
            places,
            options: Vec::new(),
            path: Vec::new(),
            left: Vec::new(),
            dark,
            imbalances,
            priorities: Vec::new(),
            lessons: vec![0; lots.len()],
            is_narrow: NARROWNESS * bin.width.min(bin.height) <= bin.width.max(bin.height),
            lot_bias: 0.0,
            counts: vec![0; lots.len()],
            dead_ends: HashSet::new(),
            nodes: 0,
        }
    }

    /// `None` proves that there is no way.
    async fn run(
        mut self,
        random: &mut Random,
        mut effort: Effort<'_>,
    ) -> Result<Option<Vec<Laid>>, Exhausted> {
        let all = 0..self.places.len();
        let whole: Mask<N> = std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(self.cells.len().saturating_sub(64 * word) as u32)
        });
        for dive in 1u64.. {
            self.left = self
                .lots
                .iter()
                .map(|lot| if lot.shape.area() > 1 { lot.count } else { 0 })
                .collect();
            let needed: u64 = self
                .lots
                .iter()
                .zip(&self.left)
                .map(|(lot, &left)| lot.shape.area() * u64::from(left))
                .sum();
            let slack = (self.cells.len() as u64 - needed) as u32;
            if !self.can_balance_exactly(&whole, slack) {
                return Ok(None);
            }
            // Large copies go first, as the small ones are easier to find room for.
            let priority = |lot: &Lot| {
                (lot.shape.width * lot.shape.height + lot.shape.area() as u32) * 8
                    + random.below(NOISE) as u32
            };
            self.priorities = self
                .lots
                .iter()
                .map(priority)
                .zip(&self.lessons)
                .map(|(own, lesson)| own + lesson)
                .collect();
            self.lot_bias = if self.is_narrow {
                0.0
            } else if dive == 1 || random.coin() {
                LOT_BIAS
            } else {
                1.0
            };
            let mut deepest = (0, self.left.clone());
            self.path.clear();
            self.options.clear();
            self.places.truncate(all.end);
            // Now and then a dive is longer, without limit, so that any tree is searched whole in the end.
            let until = self.nodes + (SHORTEST_DIVE << dive.trailing_zeros());
            let mut next = Some((whole, slack, all.clone()));
            while let Some((free, slack, places)) = next.filter(|_| self.nodes < until) {
                if self.left.iter().all(|&left| left == 0) {
                    return Ok(Some(self.answer(whole)));
                }
                if self.path.len() > deepest.0 {
                    deepest.0 = self.path.len();
                    deepest.1.clone_from(&self.left);
                }
                effort.spend(20 + self.lots.len() + places.len() * (1 + N) / 3).await?;
                effort.meter.count(self.open(free, slack, places, random));
                next = self.next_child();
                if next.is_none() {
                    return Ok(None);
                }
            }
            for (lesson, _) in self.lessons.iter_mut().zip(deepest.1).filter(|&(_, left)| left > 0)
            {
                *lesson = (*lesson + LESSON).min(u32::MAX / 2);
            }
        }
        Err(Exhausted)
    }

    fn imbalance(&self, free: &Mask<N>) -> u32 {
        (2 * count(&combine(*free, self.dark, |a, b| a & b))).abs_diff(count(free))
    }

    /// Whether some choice of colour for each copy and each empty cell evens out the chessboard.
    fn can_balance_exactly(&self, free: &Mask<N>, slack: u32) -> bool {
        let each = self
            .imbalances
            .iter()
            .zip(&self.left)
            .flat_map(|(&imbalance, &left)| std::iter::repeat_n(imbalance, left as usize));
        let sums =
            each.chain(std::iter::repeat_n(1, slack as usize)).fold(vec![0u32], |sums, own| {
                sums.iter()
                    .flat_map(|&sum| [sum + own, sum.abs_diff(own)])
                    .sorted_unstable()
                    .dedup()
                    .collect()
            });
        sums.contains(&self.imbalance(free))
    }

    /// Adds a node to the path, unless it is lost. Its places are those of `parents` that are free. Gives the work.
    fn open(
        &mut self,
        mut free: Mask<N>,
        slack: u32,
        parents: Range<usize>,
        random: &mut Random,
    ) -> usize {
        self.nodes += 1;
        let (start, taken) = (self.places.len(), free.map(|word| !word));
        self.places.extend_from_within(parents.clone());
        let mut end = start;
        for position in start..self.places.len() {
            let place = self.places[position];
            self.places[end] = place;
            end += usize::from(!meet(&place.cells, &taken) & (self.left[place.lot as usize] > 0));
        }
        self.places.truncate(end);
        // How many places cover each cell, in binary. The last plane says that there are too many to count.
        let mut planes = [[0; N]; PLANES];
        self.counts.fill(0);
        for place in &self.places[start..] {
            self.counts[place.lot as usize] += 1;
            let mut carry = place.cells;
            for plane in &mut planes[..PLANES - 1] {
                (*plane, carry) =
                    (combine(*plane, carry, |a, b| a ^ b), combine(*plane, carry, |a, b| a & b));
            }
            planes[PLANES - 1] = combine(planes[PLANES - 1], carry, |a, b| a | b);
        }
        let work = (end - start) * (1 + N);
        let covered =
            planes.into_iter().fold([0; N], |all, plane| combine(all, plane, |a, b| a | b));
        let slack = slack.checked_sub(count(&free) - count(&covered));
        free = covered;
        let most_imbalance: u32 =
            self.imbalances.iter().zip(&self.left).map(|(imbalance, left)| imbalance * left).sum();
        let Some(slack) = slack.filter(|&slack| {
            self.counts.iter().zip(&self.left).all(|(count, left)| count >= left)
                && self.imbalance(&free) <= most_imbalance + slack
                && (end - start < FEWEST_PLACES_TO_REMEMBER
                    || !self.dead_ends.contains(&(free, self.left.clone())))
        }) else {
            self.places.truncate(start);
            return work;
        };
        let scarcest = planes.into_iter().rev().fold(free, |cells, plane| {
            Some(combine(cells, plane, |a, b| a & !b))
                .filter(|fewer| *fewer != [0; N])
                .unwrap_or(cells)
        });
        let mut cell = [0; N];
        if let Some(word) = scarcest.iter().position(|&word| word != 0) {
            cell[word] = scarcest[word] & scarcest[word].wrapping_neg();
        }
        let first = self.options.len();
        self.options
            .extend((start..end).filter(|&position| meet(&self.places[position].cells, &cell)));
        let by_cell = (self.options.len() - first) as u32 + u32::from(slack > 0);
        let lot = (0..self.left.len())
            .filter(|&lot| self.left[lot] > 0)
            .min_by_key(|&lot| self.counts[lot]);
        let lot = lot.filter(|&lot| (self.counts[lot] as f32) < by_cell as f32 * self.lot_bias);
        if let Some(lot) = lot {
            self.options.truncate(first);
            self.options
                .extend((start..end).filter(|&position| self.places[position].lot as usize == lot));
        }
        let (places, priorities, salt) = (&self.places, &self.priorities, random.bits() as u32 | 1);
        self.options[first..].sort_unstable_by_key(|&position| {
            (
                priorities[places[position].lot as usize],
                places[position].id.wrapping_mul(salt).wrapping_mul(0x9E37_79B9),
            )
        });
        let cell = Some(cell).filter(|_| lot.is_none() && slack > 0);
        self.path.push(Node {
            free,
            slack,
            places: start..end,
            options: first..self.options.len(),
            cell,
            chosen: None,
            nodes_before: self.nodes,
        });
        work + (end - start) / 2 + 30
    }

    /// Backs up as far as it must, and makes the best untried move.
    fn next_child(&mut self) -> Option<(Mask<N>, u32, Range<usize>)> {
        loop {
            let node = self.path.last_mut()?;
            if let Some(position) = node.chosen.take() {
                let place = &mut self.places[position];
                self.left[place.lot as usize] += 1;
                // No way on has this place, so the node's later children need not list it.
                place.cells = [u64::MAX; N];
            }
            if let Some(option) = node.options.next_back() {
                let position = self.options[option];
                let place = self.places[position];
                node.chosen = Some(position);
                self.left[place.lot as usize] -= 1;
                return Some((
                    combine(node.free, place.cells, |a, b| a & !b),
                    node.slack,
                    node.places.clone(),
                ));
            } else if let Some(cell) = node.cell.take() {
                return Some((
                    combine(node.free, cell, |a, b| a & !b),
                    node.slack - 1,
                    node.places.clone(),
                ));
            }
            if self.nodes - node.nodes_before >= FEWEST_NODES_TO_REMEMBER
                && self.dead_ends.len() * (N + self.left.len()) < MOST_REMEMBERED_WORDS
            {
                self.dead_ends.insert((node.free, self.left.clone()));
            }
            self.places.truncate(node.places.start);
            self.options.truncate(node.options.start);
            self.path.pop();
        }
    }

    /// The places on the path, and the single cells in what those leave.
    fn answer(&self, whole: Mask<N>) -> Vec<Laid> {
        let chosen =
            self.path.iter().filter_map(|node| node.chosen).map(|position| self.places[position]);
        let empty =
            chosen.clone().fold(whole, |empty, place| combine(empty, place.cells, |a, b| a & !b));
        let empty = empty
            .iter()
            .enumerate()
            .flat_map(|(word, &bits)| ones(bits).map(move |bit| self.cells[64 * word + bit]));
        let singles = self
            .lots
            .iter()
            .filter(|lot| lot.shape.area() == 1)
            .map(|lot| lot.count as usize)
            .sum();
        let singles = empty.take(singles).map(|[x, y]| Laid::from(Rect::new(x, y, 1, 1)));
        chosen.map(|place| self.laid[place.id as usize]).chain(singles).collect()
    }
}
