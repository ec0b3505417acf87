//! Ruin and recreate for profit (Schrimpf et al. 2000): take a few copies out, put in what fits best, and keep
//! the change unless it loses much.
//!
//! It works on [`Sheet`]s, which keep every rule by themselves, so it serves the rules that the beam search does
//! not know. A required copy that stays out grows in worth, until it is worth swapping for easier ones.

use std::sync::Arc;

use itertools::Itertools;

use crate::random::Random;
use crate::solver::construct::{Offer, shuffle_by_worth};
use crate::solver::context::Context;
use crate::solver::coroutine::Meter;
use crate::solver::presolve::plain::{Score, Spot};
use crate::solver::space::sheet::{Opening, Sheet};
use crate::solver::tuning::construct::BLINK_CHANCE;
use crate::solver::tuning::recreator::*;

/// Works until the incumbent is settled.
pub(crate) async fn run(context: Arc<Context>, mut random: Random, mut meter: Meter) {
    let least = context.plain.least_sides();
    let mut moves = FIRST_MOVES;
    while !context.incumbent.is_settled() {
        let mut search = Search::new(&context, least, &mut random);
        meter.spend(std::mem::take(&mut search.work)).await;
        if search.sheets.is_empty() {
            meter.rest().await;
            continue;
        }
        // Each run cools from its own heat, as no one heat suits every problem.
        let heat = MOST_HEAT * search.random.unit() * search.random.unit();
        for left in (0..moves).rev() {
            search.try_a_move(heat * left as f64 / moves as f64);
            if context.incumbent.is_settled() {
                return;
            }
            meter.spend(std::mem::take(&mut search.work)).await;
        }
        if search.others.is_empty() {
            moves = (moves + moves / 4).min(MOST_MOVES);
        }
    }
}

struct Search<'a> {
    context: &'a Context,
    random: &'a mut Random,
    sheets: Vec<Sheet>,
    blanks: Vec<Sheet>,
    /// The spots of the bins that it does not work on.
    others: Vec<Spot>,
    /// The pieces that it may pack, with the copies that are out, and a worth that grows while they must not be.
    stock: Vec<Offer>,
    /// The position in the stock of each piece that is there.
    positions: Vec<u32>,
    tally: Tally,
    best: Score,

    /// The sheets that the move has changed, and how each was before.
    touched: Vec<usize>,
    before: Vec<Sheet>,
    removed: Vec<u32>,
    inserted: Vec<u32>,
    queue: Vec<Offer>,
    work: usize,
}

/// The totals of the packing.
#[derive(Clone, Copy)]
struct Tally {
    score: Score,
    spare_weight: u64,
}

impl<'a> Search<'a> {
    /// Takes some of the incumbent's bins in hand.
    fn new(context: &'a Context, least: [u32; 2], random: &'a mut Random) -> Self {
        let (plain, standing) = (&context.plain, context.incumbent.standing());
        let mut contents = vec![Vec::new(); plain.bins.len()];
        standing.packing.iter().for_each(|spot| contents[spot.bin as usize].push(*spot));
        let is_suitable =
            |&bin: &usize| contents[bin].len() <= MOST_SPOTS && !plain.bins[bin].is_cluttered();
        let bins = (0..contents.len())
            .filter(is_suitable)
            .sorted_by_cached_key(|_| random.bits())
            .take(MOST_SHEETS);
        let blanks = bins.map(|bin| Sheet::blank(plain, bin as u32, least)).collect_vec();
        let mut work = 100 + 10 * (contents.len() + standing.packing.len() + plain.pieces.len());
        let left_over = plain.left_over(&standing.packing);
        let ranked = context.relaxation.ranking.iter().copied();
        let wanted = |&piece: &u32| {
            left_over[piece as usize] > 0
                && context.valuation.worth(&plain.pieces[piece as usize]) > 0.0
        };
        let in_hand =
            blanks.iter().flat_map(|blank| &contents[blank.bin as usize]).map(|spot| spot.piece);
        let offer = |piece: u32| Offer {
            piece,
            copies: left_over[piece as usize],
            worth: context.valuation.worth(&plain.pieces[piece as usize]) as f32,
        };
        let stock = ranked
            .filter(wanted)
            .take(MOST_PIECES)
            .chain(in_hand)
            .unique()
            .map(offer)
            .collect_vec();
        let mut positions = vec![0; plain.pieces.len()];
        (0..).zip(&stock).for_each(|(position, offer)| positions[offer.piece as usize] = position);
        let load: u64 = standing.packing.iter().map(|spot| plain.piece(spot).kind.weight).sum();
        let fill = |blank: &Sheet| {
            blank.holding(plain, &std::mem::take(&mut contents[blank.bin as usize]), &mut work)
        };
        Self {
            context,
            random,
            sheets: blanks.iter().map(fill).collect(),
            before: blanks.clone(),
            blanks,
            others: contents.concat(),
            stock,
            positions,
            tally: Tally { score: standing.score, spare_weight: plain.max_weight - load },
            best: standing.score,
            touched: Vec::new(),
            removed: Vec::new(),
            inserted: Vec::new(),
            queue: Vec::new(),
            work,
        }
    }

    /// A move may lose up to `heat` times the worth of a copy.
    fn try_a_move(&mut self, heat: f64) {
        let (mut removed, tally) = (std::mem::take(&mut self.removed), self.tally);
        self.ruin(&mut removed);
        removed.iter().for_each(|&piece| self.count(piece, false));
        self.recreate();
        let is_record = self.tally.score > self.best;
        if is_record {
            self.offer();
        }
        let threshold = heat * self.random.unit();
        if !is_record && self.loss(tally.score, &removed) > threshold {
            for &piece in &self.inserted {
                self.stock[self.positions[piece as usize] as usize].copies += 1;
            }
            for &piece in &removed {
                self.stock[self.positions[piece as usize] as usize].copies -= 1;
            }
            self.touched.iter().for_each(|&index| {
                std::mem::swap(&mut self.sheets[index], &mut self.before[index])
            });
            self.tally = tally;
        }
        if self.context.profit_of(self.tally.score).is_none() {
            self.burden_what_is_out();
        }
        self.work += 30 + 15 * self.touched.len();
        self.touched.clear();
        self.inserted.clear();
        removed.clear();
        self.removed = removed;
    }

    /// What the move has lost since the score `before`, in typical copies.
    fn loss(&self, before: Score, removed: &[u32]) -> f64 {
        if let Some(profit) = self.context.profit_of(before) {
            let packed = self.others.len() + self.sheets.iter().map(Sheet::copies).sum::<usize>();
            let lost =
                |now: u64| (profit as f64 - now as f64) * packed as f64 / profit.max(1) as f64;
            return self.context.profit_of(self.tally.score).map_or(f64::INFINITY, lost);
        }
        let worth =
            |piece: &u32| f64::from(self.stock[self.positions[*piece as usize] as usize].worth);
        let (out, back) =
            (removed.iter().map(worth).sum::<f64>(), self.inserted.iter().map(worth).sum::<f64>());
        (out - back) * removed.len() as f64 / out.max(f64::MIN_POSITIVE)
    }

    fn ruin(&mut self, removed: &mut Vec<u32>) {
        for _ in 0..=self.random.below(MOST_RUINED) {
            let index = self.random.below(self.sheets.len());
            self.touch(index);
            let sheet = &mut self.sheets[index];
            if !sheet.is_empty() {
                let count = 1 + self.random.below(sheet.copies().min(MOST_REMOVED));
                self.work += sheet.remove(
                    &self.context.plain,
                    &self.blanks[index],
                    count,
                    self.random,
                    removed,
                );
            }
        }
    }

    /// Goes through the stock in a random order of preference, a few copies of each piece at a time.
    fn recreate(&mut self) {
        let plain = &self.context.plain;
        let mut queue = std::mem::take(&mut self.queue);
        let room = self.sheets.iter().map(|sheet| sheet.free_area).max().unwrap_or(0);
        let may_fit =
            |offer: &&Offer| offer.copies > 0 && plain.pieces[offer.piece as usize].area() <= room;
        queue.extend(self.stock.iter().filter(may_fit));
        self.work += self.stock.len() / 2 + shuffle_by_worth(plain, &mut queue, self.random);
        let mut at_a_time = 1 + self.random.below(4).pow(2);
        while !queue.is_empty() {
            queue.retain_mut(|offer| {
                (0..at_a_time).all(|_| {
                    offer.copies -= 1;
                    self.insert(offer.piece) && offer.copies > 0
                })
            });
            at_a_time *= 2;
        }
        self.queue = queue;
    }

    /// Puts a copy in its best opening, and says whether it had one. Now and then it overlooks one.
    fn insert(&mut self, piece: u32) -> bool {
        let plain = &self.context.plain;
        let kind = plain.pieces[piece as usize].kind;
        let mut best: Option<(usize, Opening)> = None;
        for (index, sheet) in
            self.sheets.iter().enumerate().filter(|_| kind.weight <= self.tally.spare_weight)
        {
            let opening =
                sheet.opening(plain, kind, || self.random.unit() >= BLINK_CHANCE, &mut self.work);
            if let Some(opening) =
                opening.filter(|opening| best.is_none_or(|(_, best)| opening.loss < best.loss))
            {
                best = Some((index, opening));
            }
        }
        self.work += 2 + self.sheets.len() / 3;
        let Some((index, opening)) = best else { return false };
        self.touch(index);
        self.work += self.sheets[index].insert(plain, piece, opening, self.random);
        self.count(piece, true);
        self.inserted.push(piece);
        true
    }

    fn touch(&mut self, index: usize) {
        if !self.touched.contains(&index) {
            self.touched.push(index);
            self.before[index].clone_from(&self.sheets[index]);
            self.work += self.sheets[index].copies();
        }
    }

    /// Brings the stock and the tally up to date with a copy that has gone in or come out.
    fn count(&mut self, index: u32, is_packed: bool) {
        let piece = &self.context.plain.pieces[index as usize];
        let (copies, Tally { score, spare_weight }) =
            (&mut self.stock[self.positions[index as usize] as usize].copies, &mut self.tally);
        let required_area = if piece.required { piece.area() } else { 0 };
        if is_packed {
            (*copies, *spare_weight) = (*copies - 1, *spare_weight - piece.kind.weight);
            *score = Score {
                required_area: score.required_area + required_area,
                profit: score.profit + piece.profit,
            };
        } else {
            (*copies, *spare_weight) = (*copies + 1, *spare_weight + piece.kind.weight);
            *score = Score {
                required_area: score.required_area - required_area,
                profit: score.profit - piece.profit,
            };
        }
    }

    fn burden_what_is_out(&mut self) {
        let Context { plain, valuation, .. } = self.context;
        for offer in self.stock.iter_mut().filter(|offer| offer.copies > 0) {
            let piece = &plain.pieces[offer.piece as usize];
            if piece.required {
                offer.worth += (WORTH_GROWTH * valuation.worth(piece)) as f32;
            }
        }
    }

    fn offer(&mut self) {
        if self.tally.score > self.context.incumbent.score() {
            let spots = self
                .sheets
                .iter()
                .flat_map(Sheet::spots)
                .chain(self.others.iter().copied())
                .collect_vec();
            self.work += 20 * spots.len();
            self.context.offer(&spots);
        }
        self.best = self.context.incumbent.score();
    }
}
