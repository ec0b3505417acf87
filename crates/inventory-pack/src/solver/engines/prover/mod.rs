//! The exact engine. It goes through the selections of copies in bands of falling profit, and asks
//! of each whether it fits. The first that does is nearly optimal, and each refuted band lowers the bound.
//!
//! A selection that a short search does not settle stays open, and is tried again with ever more
//! work, while the listing goes on below it.

pub(crate) mod listing;

use self::listing::{Event, Listing};
use crate::budget::Meter;
use crate::random::Random;
use crate::solver::context::Context;
use crate::solver::fit::{Fitter, MAX_COPIES, Verdict};

/// The longest side of a bin, and the most copies in a packing, that proofs are usually in reach for.
const MAX_GRID_SIDE: u32 = 32;
const FEW_COPIES: usize = 18;
/// The listing waits while this many selections are open, or fewer that have over a thousand pieces.
const MAX_OPEN: usize = 2000;
/// While selections are open, trying them again gets this many times the work of listing more.
const RETRY_SHARE: u64 = 4;
const FIRST_TABLE_CELLS: usize = 100_000;
/// 32 MB.
const MAX_TABLE_CELLS: usize = 4_000_000;
/// The most that one attempt grows by, some seconds, so that the other engines keep getting turns.
const MAX_GROWTH: u64 = 1 << 30;

/// A selection that is neither packed nor refuted.
struct Open {
    profit: u64,
    selection: Vec<(u32, u32)>,
    work: u64,
}

/// What the prover can be expected to do for a problem.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Outlook {
    /// A packing that meets the bound is likely to exist, and dives are the best way to it.
    Packs,
    /// Packings hold few copies, so selections are quick to refute.
    Refutes,
    Poor,
}

pub(crate) struct Prover<'a> {
    context: &'a Context<'a>,
    fitter: Fitter<'a>,
    listing: Option<Listing<'a>>,
    /// The target that the listing was made for, or last failed to be made for.
    listed_for: Option<u64>,
    is_in_band: bool,
    /// No selection that is still to be listed earns more. `None` when there is none.
    ceiling: Option<u64>,
    band_width: u64,
    band_start: u64,
    /// The most profitable first.
    open: Vec<Open>,
    listing_work: u64,
    retry_work: u64,
    required_work: u64,
}

impl<'a> Prover<'a> {
    pub(crate) fn new(context: &'a Context<'a>, random: Random) -> Self {
        Self {
            context,
            fitter: Fitter::new(context.plain, random),
            listing: None,
            listed_for: None,
            is_in_band: false,
            ceiling: Some(u64::MAX),
            band_width: 0,
            band_start: 0,
            open: Vec::new(),
            listing_work: 0,
            retry_work: 0,
            required_work: 0,
        }
    }

    pub(crate) fn outlook(&self) -> Outlook {
        let Context { plain, relaxation, incumbent, .. } = self.context;
        let copies = incumbent.count();
        let is_grid = plain.bins.iter().all(|bin| bin.width.max(bin.height) <= MAX_GRID_SIDE);
        let may_all_fit = relaxation.prices.of(1, 1) == 0 || incumbent.profit().is_none();
        match copies {
            0..=64 if is_grid => Outlook::Packs,
            0..=FEW_COPIES => Outlook::Refutes,
            _ if may_all_fit && copies <= MAX_COPIES as usize => Outlook::Packs,
            _ => Outlook::Poor,
        }
    }

    /// Does one piece of work. Says whether there was any to do.
    pub(crate) fn advance(&mut self, meter: &mut Meter) -> bool {
        let incumbent = self.context.incumbent;
        let Some(best) = incumbent.profit() else {
            self.fit_required(meter);
            return true;
        };
        self.open.truncate(self.open.partition_point(|open| open.profit > best));
        self.ceiling = self.ceiling.min(incumbent.bound()).filter(|&ceiling| ceiling > best);
        let before = meter.spent();
        let open_size = self.open.first().map_or(0, |open| open.selection.len().max(1000));
        let may_list = self.ceiling.is_some() && self.open.len() * open_size < MAX_OPEN * 1000;
        let mut has_worked = true;
        if self.open.is_empty() || (may_list && RETRY_SHARE * self.listing_work <= self.retry_work)
        {
            has_worked = self.list(best + 1, meter);
            self.listing_work += meter.spent() - before;
            if self.open.is_empty() {
                self.retry_work = RETRY_SHARE * self.listing_work;
            }
        } else {
            self.retry(meter);
            self.retry_work += meter.spent() - before;
        }
        let bound = self.ceiling.max(self.open.first().map(|open| open.profit));
        incumbent.tighten(self.context.relaxation.round_down(bound.unwrap_or(0)));
        has_worked
    }

    /// Until some packing holds the required copies, the only question is whether they fit.
    fn fit_required(&mut self, meter: &mut Meter) {
        let pieces = (0..).zip(&self.context.plain.pieces).filter(|(_, piece)| piece.required);
        let selection: Vec<_> = pieces.map(|(index, piece)| (index, piece.copies)).collect();
        self.required_work = grown(self.required_work).max(first_work(&selection));
        if self.attempt(&selection, self.required_work, meter) == Verdict::Impossible {
            self.context.incumbent.refute();
        }
    }

    fn attempt(&mut self, selection: &[(u32, u32)], work: u64, meter: &mut Meter) -> Verdict {
        let verdict = self.fitter.fit(selection, work, meter);
        if let Verdict::Fits(spots) = &verdict {
            self.context.incumbent.offer(spots);
        }
        verdict
    }

    /// Tries again the open selection that has had the least work for its rank.
    fn retry(&mut self, meter: &mut Meter) {
        let Some(rank) = (0..self.open.len())
            .min_by_key(|&rank| self.open[rank].work.saturating_mul(rank as u64 + 1))
        else {
            return;
        };
        meter.spend(self.open.len());
        let mut open = self.open.remove(rank);
        open.work = grown(open.work);
        if self.attempt(&open.selection, open.work, meter) == Verdict::Unsettled {
            self.open.insert(rank, open);
        }
    }

    fn list(&mut self, target: u64, meter: &mut Meter) -> bool {
        if self.ceiling.is_none() || (!self.is_in_band && !self.begin_band(target, meter)) {
            return false;
        }
        let Some(mut listing) = self.listing.take() else { return false };
        let cells = listing.table().cells();
        if !listing.table().is_exact
            && 4 * cells <= MAX_TABLE_CELLS
            && self.listing_work > 8 * cells.max(FIRST_TABLE_CELLS) as u64
        {
            let wanted = (self.listing_work / 2).min(MAX_TABLE_CELLS as u64) as usize;
            listing.enlarge_table(wanted, meter);
        }
        listing.raise_floor(target);
        match listing.advance(meter) {
            Event::Paused => {}
            Event::Selection => self.examine(&mut listing, meter),
            Event::Finished(below) => (self.ceiling, self.is_in_band) = (below, false),
        }
        self.listing = Some(listing);
        true
    }

    fn begin_band(&mut self, target: u64, meter: &mut Meter) -> bool {
        let Context { plain, relaxation, .. } = self.context;
        // A higher target decides more copies, which makes the table smaller and sharper.
        if self.listed_for != Some(target) {
            let cells = self
                .listing
                .as_ref()
                .map_or(0, |listing| listing.table().cells())
                .max(FIRST_TABLE_CELLS);
            (self.listing, self.listed_for) =
                (Listing::new(plain, relaxation, target, cells, meter), Some(target));
            meter.spend(10 * plain.pieces.len());
        }
        let (Some(listing), Some(ceiling)) = (&mut self.listing, self.ceiling) else {
            return false;
        };
        let top = relaxation.round_down(ceiling.min(listing.root_bound()));
        // Each band lists the upper levels of the search again, so bands widen until each costs about as much as all before it.
        let last_band = self.listing_work - self.band_start;
        if self.listing_work > 0 && last_band <= self.band_start.max(20_000) {
            self.band_width = self
                .band_width
                .saturating_mul(2)
                .max(relaxation.profit_step)
                .max(top.saturating_sub(target) / 256);
        }
        listing.begin(top.saturating_sub(self.band_width).max(target)..=top);
        (self.ceiling, self.is_in_band, self.band_start) = (Some(top), true, self.listing_work);
        true
    }

    fn examine(&mut self, listing: &mut Listing<'_>, meter: &mut Meter) {
        let (depth, profit) = (listing.depth(), listing.profit());
        let selection = listing.selection(depth);
        let work = first_work(&selection);
        match self.attempt(&selection, work, meter) {
            Verdict::Fits(_) => listing.vetted = depth + 1,
            Verdict::Unsettled => {
                let rank = self.open.partition_point(|open| open.profit >= profit);
                self.open.insert(rank, Open { profit, selection, work });
            }
            Verdict::Impossible => {
                // The shortest start of it that does not fit cuts off the most.
                while listing.vetted < depth
                    && meter.is_running()
                    && self.attempt(&listing.selection(listing.vetted), work, meter)
                        != Verdict::Impossible
                {
                    listing.vetted += 1;
                }
                listing.cut(if meter.is_running() { listing.vetted.min(depth) } else { depth });
            }
        }
    }
}

/// Enough for a few dives.
fn first_work(selection: &[(u32, u32)]) -> u64 {
    let copies: u64 = selection.iter().map(|&(_, copies)| u64::from(copies)).sum();
    30_000 + 30 * copies.min(1000).pow(2)
}

fn grown(work: u64) -> u64 {
    work + work.min(MAX_GROWTH)
}
