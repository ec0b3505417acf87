//! Goal-driven ruin and recreate (Gardeyn and Wauters 2022).
//!
//! The goal is a packing that is cheaper than the incumbent, so the bins in use may never cost as much, and
//! copies that find no room stay out. Each move takes some copies out of a few bins and puts back all that it
//! can. A move is kept if less stays out, by simulated annealing. A copy that stays out grows heavier, so
//! that in the end it is worth swapping for easier ones (after Christiaens and Vanden Berghe 2020).

use std::sync::Arc;

use itertools::Itertools;

use super::workset::Workset;
use crate::objectives::job::{Job, Pattern};
use crate::objectives::tuning::containers::EXCHANGE_CHANCE;
use crate::objectives::tuning::ruin::*;
use crate::random::Random;
use crate::solver::coroutine::Meter;
use crate::solver::presolve::plain::Pick;
use crate::solver::space::sheet::{Opening, Sheet};

pub(super) async fn run(job: Arc<Job>, mut random: Random, mut meter: Meter) {
    let blanks = Sheet::blanks(&job.plain);
    let mut patience = FIRST_PATIENCE;
    loop {
        let is_suitable = |pattern: &Pattern| {
            pattern.spots.len() <= MOST_SPOTS
                && !job.plain.bins[pattern.bin as usize].is_cluttered()
        };
        let workset = Workset::new(&job, MOST_SHEETS, MOST_SHEETS / 2, is_suitable, &mut random);
        meter.spend(workset.work() + job.supplies.len()).await;
        let Some(mut search) = Search::new(&job, &blanks, &workset, &mut random) else {
            meter.rest().await;
            continue;
        };
        let was_settled = job.incumbent.is_settled();
        // With only a part of the bins in hand, another part may have more to give.
        let moves = if workset.kept.is_empty() { patience } else { FIRST_PATIENCE };
        for _ in 0..moves {
            search.try_a_move();
            if search.is_better_than_ever() {
                search.offer(&workset);
            }
            if job.incumbent.is_settled() != was_settled {
                return;
            }
            meter.spend(std::mem::take(&mut search.work)).await;
            if job.best() < workset.value {
                break;
            }
        }
        if job.best() == workset.value {
            patience += patience / 2;
        }
    }
}

/// A piece in the workset, with what it counts for when a copy of it stays out.
#[derive(Clone, Copy)]
struct Burden {
    piece: u32,
    area: f32,
    weight: f32,
}

/// The sheets and what they leave out. A sheet with no spots is not in use, and costs nothing.
#[derive(Clone)]
struct State {
    sheets: Vec<Sheet>,
    /// Positions in the list of burdens.
    out: Vec<u32>,
    /// What more may be spent on bins.
    allowance: u64,
}

struct Search<'a> {
    job: &'a Job,
    blanks: &'a [Sheet],
    random: &'a mut Random,
    /// Sorted by piece.
    burdens: Vec<Burden>,
    /// The types of bin that may be opened, with how many of each the workset may use.
    types: Vec<(u32, u32)>,
    /// The state that a move works on, and the one before it. They differ in the `touched` sheets.
    trial: State,
    current: State,
    touched: Vec<usize>,
    least_area_out: f32,
    mean_area: f32,
    mean_bin_area: f32,
    work: usize,
    queue: Vec<(f32, u32, bool)>,
    removed: Vec<Pick>,
}

impl<'a> Search<'a> {
    /// `None` when there is nothing that it could work on.
    fn new(
        job: &'a Job,
        blanks: &'a [Sheet],
        workset: &Workset,
        random: &'a mut Random,
    ) -> Option<Self> {
        let cost = job.cost(&workset.taken);
        let pieces = if workset.has_packing() {
            workset
                .taken
                .iter()
                .flat_map(|pattern| pattern.spots.iter().map(|spot| spot.piece))
                .collect_vec()
        } else if job.plain.total_copies() <= MOST_COPIES_FROM_NOTHING {
            job.everything()
                .flat_map(|pick| std::iter::repeat_n(pick.piece, pick.copies as usize))
                .collect()
        } else {
            return None;
        };
        if workset.has_packing() && cost == 0 {
            return None;
        }
        let area = |piece: u32| job.plain.pieces[piece as usize].area() as f32;
        let burdens = pieces
            .iter()
            .copied()
            .sorted_unstable()
            .dedup()
            .map(|piece| Burden { piece, area: area(piece), weight: 1.0 })
            .collect_vec();
        let stock = job.stock_left(&workset.kept);
        let in_stock = (0..).zip(stock).filter(|&(_, copies)| copies > 0);
        let mut types =
            in_stock.sorted_by_cached_key(|_| random.bits()).take(MOST_TYPES).collect_vec();

        let mut sheets = vec![
            Sheet::default();
            if workset.has_packing() {
                workset.taken.len() + SPARE_SHEETS
            } else {
                pieces.len()
            }
        ];
        let mut work = 0;
        for (sheet, pattern) in sheets.iter_mut().zip(&workset.taken) {
            *sheet = blanks[pattern.bin as usize].holding(&job.plain, &pattern.spots, &mut work);
        }
        let mut state = State { sheets, out: Vec::new(), allowance: u64::MAX };
        let mut left_out = pieces.clone();
        if workset.has_packing() {
            let emptiest = workset
                .taken
                .iter()
                .position(|pattern| job.supplies[pattern.bin as usize].cost > 0)?;
            let mut dropped = vec![emptiest];
            if job.supplies.len() > 1 && random.unit() < EXCHANGE_CHANCE {
                // Moves seldom change the type of a well-filled sheet, so often the types are chosen now.
                let new_types;
                (dropped, new_types) = workset.roomiest_exchange(job, emptiest, random);
                let staying =
                    workset.taken.iter().enumerate().filter(|(index, _)| !dropped.contains(index));
                let all_types =
                    staying.map(|(_, pattern)| pattern.bin).chain(new_types).sorted_unstable();
                types =
                    all_types.dedup_with_count().map(|(count, bin)| (bin, count as u32)).collect();
                work += 30_000;
            }
            state.allowance = dropped
                .iter()
                .map(|&index| job.supplies[workset.taken[index].bin as usize].cost)
                .sum::<u64>()
                - 1;
            left_out = dropped
                .iter()
                .flat_map(|&index| std::mem::take(&mut state.sheets[index]).spots(&job.plain))
                .map(|spot| spot.piece)
                .collect();
        }
        state.out = left_out.iter().map(|&piece| position(&burdens, piece)).collect();
        let total_area: f32 = pieces.iter().map(|&piece| area(piece)).sum();
        Some(Self {
            job,
            blanks,
            random,
            burdens,
            types,
            trial: state.clone(),
            current: state,
            touched: Vec::new(),
            least_area_out: f32::INFINITY,
            mean_area: total_area / pieces.len() as f32,
            mean_bin_area: total_area / workset.taken.len().max(1) as f32,
            work,
            queue: Vec::new(),
            removed: Vec::new(),
        })
    }

    fn try_a_move(&mut self) {
        self.queue.clear();
        let mut out = std::mem::take(&mut self.trial.out);
        out.drain(..).for_each(|burden| self.enqueue(burden, true));
        self.trial.out = out;
        self.ruin();
        self.recreate();
        let threshold =
            TEMPERATURE * self.mean_area * self.random.unit() as f32 * self.random.unit() as f32;
        let is_kept = self.trial.out.is_empty()
            || self.badness(&self.trial) <= self.badness(&self.current) + threshold;
        let (from, to) = if is_kept {
            (&self.trial, &mut self.current)
        } else {
            (&self.current, &mut self.trial)
        };
        self.work += 30 + 15 * self.touched.len();
        for index in self.touched.drain(..) {
            to.sheets[index].clone_from(&from.sheets[index]);
        }
        to.out.clone_from(&from.out);
        to.allowance = from.allowance;
        for &burden in &self.current.out {
            self.burdens[burden as usize].weight += WEIGHT_GROWTH;
        }
    }

    /// The weight of what stays out, less a reward for free area that lies in few of the touched sheets.
    fn badness(&self, state: &State) -> f32 {
        let out = state
            .out
            .iter()
            .map(|&burden| self.burdens[burden as usize])
            .map(|burden| burden.area * burden.weight);
        let in_use = self
            .touched
            .iter()
            .map(|&index| &state.sheets[index])
            .filter(|sheet| !sheet.is_empty());
        let gathered: f32 = in_use
            .map(|sheet| sheet.free_area as f32 * (sheet.free_area as f32 / self.mean_bin_area))
            .sum();
        out.sum::<f32>() - GATHERING_REWARD * gathered
    }

    /// Large and heavy copies go back first, give or take some noise.
    fn enqueue(&mut self, position: u32, was_out: bool) {
        let Burden { area, weight, .. } = self.burdens[position as usize];
        self.queue.push((
            area * weight * (1.0 + ORDER_NOISE * self.random.unit() as f32),
            position,
            was_out,
        ));
    }

    fn touch(&mut self, index: usize) {
        if !self.touched.contains(&index) {
            self.touched.push(index);
        }
    }

    /// Takes copies out of a few sheets, and more often out of those with much free area.
    fn ruin(&mut self) {
        let count = 1 + self.random.below(MOST_RUINED);
        for _ in 0..count {
            let sheets = &self.trial.sheets;
            let draws = 1 + self.random.below(2);
            let drawn = (0..4 * sheets.len())
                .map(|_| self.random.below(sheets.len()))
                .filter(|&index| !sheets[index].is_empty());
            let Some(index) = drawn.take(draws).max_by_key(|&index| sheets[index].free_area) else {
                return;
            };
            self.touch(index);
            let sheet = &mut self.trial.sheets[index];
            let most = sheet.copies().min(MOST_REMOVED);
            let clears = (self.random.unit() as f32) < CLEARING_CHANCE;
            let count = if clears { most } else { 1 + self.random.below(most) };
            let blank = &self.blanks[sheet.bin as usize];
            self.work +=
                sheet.remove(&self.job.plain, blank, count, self.random, &mut self.removed);
            if sheet.is_empty() {
                self.trial.allowance =
                    self.trial.allowance.saturating_add(self.job.supplies[sheet.bin as usize].cost);
            }
            while let Some(Pick { piece, .. }) = self.removed.pop() {
                self.enqueue(position(&self.burdens, piece), false);
            }
        }
    }

    fn recreate(&mut self) {
        let mut queue = std::mem::take(&mut self.queue);
        queue.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        for &(_, burden, was_out) in &queue {
            let piece = self.burdens[burden as usize].piece;
            match self.best_opening(piece, was_out).or_else(|| self.open_a_sheet(piece)) {
                Some((index, opening)) => {
                    self.touch(index);
                    self.work += self.trial.sheets[index].insert(
                        &self.job.plain,
                        piece,
                        opening,
                        self.random,
                    );
                }
                None => self.trial.out.push(burden),
            }
        }
        self.queue = queue;
    }

    /// Now and then it overlooks an opening, which is what makes one move differ from the next.
    fn best_opening(&mut self, piece: u32, was_out: bool) -> Option<(usize, Opening)> {
        let kind = self.job.plain.pieces[piece as usize].kind;
        let mut best: Option<(usize, Opening)> = None;
        // A copy that was out has nearly always been refused by the sheets that did not change.
        let count =
            if was_out && self.random.below(16) > 0 { self.touched.len() } else { usize::MAX };
        for nth in 0..count.min(self.trial.sheets.len()) {
            let index = if count == usize::MAX { nth } else { self.touched[nth] };
            let sheet = &self.trial.sheets[index];
            if sheet.may_take(kind) && !sheet.is_empty() {
                let opening = sheet.opening(
                    &self.job.plain,
                    kind,
                    || self.random.unit() as f32 >= BLINK_CHANCE,
                    &mut self.work,
                );
                if let Some(opening) =
                    opening.filter(|opening| best.is_none_or(|(_, best)| opening.loss < best.loss))
                {
                    best = Some((index, opening));
                }
            }
        }
        self.work += 8 + count.min(self.trial.sheets.len()) / 3;
        best
    }

    /// A new sheet for the copy, of a random type that is in stock and within the allowance.
    fn open_a_sheet(&mut self, piece: u32) -> Option<(usize, Opening)> {
        let (job, sheets) = (self.job, &self.trial.sheets);
        let first = self.random.below(self.types.len());
        let mut affordable = self.types[first..]
            .iter()
            .chain(&self.types[..first])
            .filter(|(bin, _)| job.supplies[*bin as usize].cost <= self.trial.allowance);
        let (bin, opening) = affordable.find_map(|&(bin, copies)| {
            let in_use =
                || sheets.iter().filter(|sheet| sheet.bin == bin && !sheet.is_empty()).count();
            let kind = job.plain.pieces[piece as usize].kind;
            let opening = self.blanks[bin as usize].opening(
                &job.plain,
                kind,
                || !kind.shape.turns || self.random.below(4) > 0,
                &mut self.work,
            )?;
            (copies as usize >= sheets.len() || in_use() < copies as usize)
                .then_some((bin as usize, opening))
        })?;
        let index = sheets.iter().position(|sheet| sheet.is_empty())?;
        self.trial.sheets[index].clone_from(&self.blanks[bin]);
        self.trial.allowance -= job.supplies[bin].cost;
        Some((index, opening))
    }

    fn is_better_than_ever(&mut self) -> bool {
        let area_out: f32 =
            self.current.out.iter().map(|&burden| self.burdens[burden as usize].area).sum();
        let is_better = area_out < self.least_area_out;
        self.least_area_out = self.least_area_out.min(area_out);
        is_better
    }

    /// Offers the sheets, with one more for what stays out if one will do. That costs no less than the
    /// incumbent, but leaves that sheet nearly empty.
    fn offer(&mut self, workset: &Workset) {
        let job = self.job;
        let in_use = self.current.sheets.iter().filter(|sheet| !sheet.is_empty());
        let mut patterns = in_use.map(|sheet| Pattern::of_sheet(job, sheet)).collect_vec();
        self.work += workset.work();
        if !self.current.out.is_empty() {
            let stock = job.stock_left(workset.kept.iter().chain(&patterns));
            let may_tie = |bin: u32| {
                stock[bin as usize] > 0
                    && job.supplies[bin as usize].cost <= self.current.allowance.saturating_add(1)
            };
            let by_cost = self
                .types
                .iter()
                .map(|&(bin, _)| bin)
                .filter(|&bin| may_tie(bin))
                .sorted_by_key(|&bin| job.supplies[bin as usize].cost);
            let mut holding_the_rest = by_cost.filter_map(|bin| {
                let mut sheet = self.blanks[bin as usize].clone();
                for &burden in &self.current.out {
                    let piece = self.burdens[burden as usize].piece;
                    let opening = sheet.opening(
                        &job.plain,
                        job.plain.pieces[piece as usize].kind,
                        || true,
                        &mut self.work,
                    )?;
                    self.work += sheet.insert(&job.plain, piece, opening, self.random);
                }
                Some(Pattern::of_sheet(job, &sheet))
            });
            let Some(last) = holding_the_rest.next() else { return };
            patterns.push(last);
        }
        workset.offer(job, patterns.into_iter());
    }
}

fn position(burdens: &[Burden], piece: u32) -> u32 {
    burdens.partition_point(|burden| burden.piece < piece) as u32
}
