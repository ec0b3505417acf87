//! The engine that improves a packing piecemeal: it empties a window, and refills it by beam search.
//!
//! Its work for each window does not grow with the problem, apart from one pass over the spots, so it
//! is what serves the largest ones.

mod window;

use itertools::Itertools;

use self::window::Window;
use crate::budget::Meter;
use crate::model::Rect;
use crate::random::Random;
use crate::solver::construct::drop_all;
use crate::solver::context::Context;
use crate::solver::engines::beam::{Beam, Guide, Pool, Task};
use crate::solver::presolve::plain::{Bin, Score, Spot};
use crate::solver::space::symmetry::Symmetry;

/// About how many spots a window holds. Many small windows do better than a few large ones.
const FEWEST_SPOTS: usize = 4;
const MOST_SPOTS: usize = 11;
/// The chance of a shake before a window, in a packing of up to a hundred spots.
const SHAKE_CHANCE: f64 = 0.3;
/// How far the packing may sink under its peak, as a share of a mean spot's profit.
const ALLOWED_LOSS: f64 = 0.02;
/// The windows for each spot that may pass without a gain before a kick.
const PATIENCE: usize = 10;
/// The most left-over pieces offered to one window, and the most looked at to find them.
const MAX_OFFERS: usize = 120;
const MAX_SCAN: usize = 3000;

pub(crate) struct Repacker {
    beam: Beam,
    spots: Vec<Spot>,
    left_over: Vec<u32>,
    worth: f64,
    /// The best score when `spots` was last taken from the incumbent or beat it.
    known: Option<Score>,
    /// The most that `spots` was worth since the last kick, and the windows since then.
    peak: f64,
    stale_windows: usize,
    guides: Vec<Guide>,
}

impl Repacker {
    pub(crate) fn new(random: &mut Random) -> Self {
        let guides = (0..16).map(|_| Guide::random(random)).collect();
        Self {
            beam: Beam::default(),
            spots: Vec::new(),
            left_over: Vec::new(),
            worth: 0.0,
            known: None,
            peak: 0.0,
            stale_windows: 0,
            guides,
        }
    }

    /// Repacks one window, or one in each of a few bins, and offers any gain.
    pub(crate) fn advance(
        &mut self,
        context: &Context<'_>,
        random: &mut Random,
        meter: &mut Meter,
    ) {
        let score = context.incumbent.score();
        self.stale_windows += 1;
        let is_stuck = self.stale_windows > PATIENCE * (self.spots.len() + 1);
        if Some(score) > self.known || (is_stuck && random.below(4) == 0) {
            self.spots = context.incumbent.spots();
            self.left_over = context.plain.left_over(&self.spots);
            (self.worth, self.known) = (context.worth(&self.spots), Some(score));
            (self.peak, self.stale_windows) = (self.worth, 0);
            meter.spend(self.left_over.len());
        }
        if is_stuck {
            self.kick(context, random, meter);
        }
        let size = FEWEST_SPOTS + random.below(MOST_SPOTS - FEWEST_SPOTS + 1);
        let bins = &context.plain.bins;
        let mut chosen =
            vec![self.spots.get(random.below(self.spots.len())).map_or(0, |spot| spot.bin)];
        chosen.extend((0..2).map(|_| random.below(bins.len()) as u32));
        let chosen = chosen.into_iter().unique().collect_vec();
        if random.unit() < SHAKE_CHANCE * (100.0 / self.spots.len() as f64).min(1.0) {
            self.shake(chosen[0], &bins[chosen[0] as usize], random, meter);
        }
        let mut removed = Vec::new();
        let windows = chosen
            .iter()
            .map(|&bin| self.open(context, bin, size.div_ceil(chosen.len()), &mut removed, random));
        let windows = windows.collect_vec();
        meter.spend(200 + 6 * self.spots.len() * windows.len());
        for spot in &removed {
            self.left_over[spot.piece as usize] += 1;
        }
        let old_worth = context.worth(&removed);
        let refill =
            self.refill(context, &windows, &removed, old_worth, random, meter).unwrap_or(removed);
        for spot in &refill {
            self.left_over[spot.piece as usize] -= 1;
        }
        self.worth += context.worth(&refill) - old_worth;
        self.spots.extend(refill);
        if self.worth > self.peak {
            (self.peak, self.stale_windows) = (self.worth, 0);
            meter.spend(2 * self.spots.len());
            if context.incumbent.offer(&self.spots) {
                self.known = Some(context.plain.score(&self.spots));
            }
        }
    }

    /// Takes out a few spots, and holds their pieces back while it refills, to leave a packing that no window improves.
    fn kick(&mut self, context: &Context<'_>, random: &mut Random, meter: &mut Meter) {
        let Some(&Spot { bin, .. }) = self.spots.get(random.below(self.spots.len())) else {
            return;
        };
        let mut removed = Vec::new();
        let window = self.open(context, bin, MOST_SPOTS / 2, &mut removed, random);
        let mut held_back = Vec::new();
        for spot in &removed {
            self.left_over[spot.piece as usize] += 1;
        }
        for spot in removed.iter().filter(|_| random.coin()) {
            held_back.push((
                spot.piece as usize,
                std::mem::take(&mut self.left_over[spot.piece as usize]),
            ));
        }
        for spot in
            self.refill(context, &[window], &removed, 0.0, random, meter).unwrap_or_default()
        {
            self.left_over[spot.piece as usize] -= 1;
            self.spots.push(spot);
        }
        for (piece, copies) in held_back {
            self.left_over[piece] += copies;
        }
        self.worth = context.worth(&self.spots);
        (self.peak, self.stale_windows) = (self.worth, 0);
        context.incumbent.offer(&self.spots);
    }

    /// Drops a bin's spots toward a random side, which gathers its free space at the other.
    fn shake(&mut self, index: u32, bin: &Bin, random: &mut Random, meter: &mut Meter) {
        let symmetry = Symmetry::random(random);
        let inside = self.spots.extract_if(.., |spot| spot.bin == index);
        let mut inside =
            inside.map(|spot| Spot { rect: symmetry.rect(spot.rect, bin), ..spot }).collect_vec();
        let blocks = symmetry.bin(bin).blocks;
        drop_all(&mut inside, &blocks, false);
        drop_all(&mut inside, &blocks, true);
        meter.spend(80 * (inside.len() + blocks.len()));
        self.spots.extend(
            inside.into_iter().map(|spot| Spot { rect: symmetry.undo(spot.rect, bin), ..spot }),
        );
    }

    fn refill(
        &mut self,
        context: &Context<'_>,
        windows: &[Window],
        removed: &[Spot],
        old_worth: f64,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Option<Vec<Spot>> {
        let plain = context.plain;
        let bins = windows.iter().map(|window| self.as_bin(context, window)).collect_vec();
        meter
            .spend(windows.iter().map(|window| plain.bins[window.bin as usize].blocks.len()).sum());
        if bins.iter().any(Bin::is_cluttered) {
            return None;
        }
        let load: u64 = self.spots.iter().map(|spot| plain.piece(spot).weight).sum();
        let max_weight = plain.max_weight - load;
        let weight =
            bins.iter().fold(0u64, |sum, bin| sum.saturating_add(bin.max_weight)).min(max_weight);

        let available = context
            .relaxation
            .ranking
            .iter()
            .filter(|&&piece| self.left_over[piece as usize] > 0)
            .take(MAX_SCAN);
        let fitting = available.copied().filter(|&piece| {
            bins.iter().any(|bin| plain.pieces[piece as usize].shape.fits(bin.width, bin.height))
        });
        let mut offers = fitting.collect_vec();
        meter.spend(self.spots.len() + 3 * offers.len());
        if offers.len() > MAX_OFFERS {
            // The best always, and by turns the others, which may be just the size that a gap needs.
            let reach = MAX_OFFERS + random.below(offers.len() - MAX_OFFERS + 1);
            for slot in MAX_OFFERS / 3..MAX_OFFERS {
                offers.swap(slot, slot + random.below(reach - slot));
            }
            offers.truncate(MAX_OFFERS);
        }
        let pieces = offers
            .into_iter()
            .chain(removed.iter().map(|spot| spot.piece))
            .sorted_unstable()
            .dedup();
        let most = 2 * removed.len() as u32 + 8;
        let offers = pieces.map(|piece| (piece, self.left_over[piece as usize].min(most)));

        // A small loss is allowed while the packing is near its peak, to get across ridges.
        let mean_worth = context.incumbent.score().profit as f64
            / (self.spots.len() + removed.len()).max(1) as f64;
        let allowance =
            (self.worth - self.peak + ALLOWED_LOSS * mean_worth).max(0.0) * random.unit();
        let floor = old_worth - allowance - 0.75;
        let pool = Pool::new(
            plain,
            &context.valuation,
            offers,
            (bins.iter().map(Bin::open_area).sum(), weight),
            floor,
        );
        let slot = random.below(self.guides.len());
        let guide =
            Guide { symmetry: Symmetry::random(random), ..self.guides[slot].mutated(random) };
        let width = 4 << random.below(4);
        let (spots, worth) = self.beam.search(
            &Task { pool: &pool, bins: &bins, max_weight, floor },
            &guide,
            width,
            random,
            meter,
        )?;
        if worth > old_worth {
            let slot = random.below(self.guides.len());
            self.guides[slot] = guide;
        }
        let placed = spots.into_iter().map(|spot| {
            let Window { bin, frame } = windows[spot.bin as usize];
            Spot {
                bin,
                rect: Rect { x: spot.rect.x + frame.x, y: spot.rect.y + frame.y, ..spot.rect },
                ..spot
            }
        });
        Some(placed.collect())
    }
}
