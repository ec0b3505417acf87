//! The lowest price of each reachable bonus, by dynamic programming over slots.
//!
//! A fight sees only total damage and armor, so loadouts are never listed. Each slot is reduced to
//! its *offers*: the cheapest purchase there for each bonus. Adding those to what the earlier slots
//! reach gives the next *stage*. With every price negated, the same code finds the highest prices.

use std::cmp::Reverse;

use common_parse::{Error, ErrorKind};
use itertools::{Itertools, iproduct};

use crate::bonus::Entry;
use crate::grids::Grids;
use crate::{Item, Shop, Slot};

/// With so few items, every sum of prices is exact in an `f64`.
const MOST_ITEMS: usize = 1 << 20;
/// Entries written to lists, over all slots. It bounds memory.
const MOST_ENTRIES: usize = 20_000_000;
/// Cells of one slot's grids.
const MOST_CELLS: usize = 16_000_000;
/// About how many updates of a cell take as long as one entry of a list.
const CELLS_PER_ENTRY: usize = 100;
/// The same for one step of merging two sorted lists.
const CELLS_PER_MERGE_STEP: usize = 25;
/// Updates of cells, over all slots. It bounds time.
const MOST_UPDATES: usize = 4_000_000_000;

#[derive(Debug, Clone)]
pub(crate) struct Prices {
    /// What the first 0, 1, 2... slots can reach together: sorted, with each bonus once.
    stages: Vec<Vec<Entry>>,
    offers: Vec<Vec<Offer>>,
    /// The items of all offers, as linked lists: a position in the slot, and the previous pick.
    picks: Vec<(u32, Option<u32>)>,
}

/// The best purchase in one slot for one bonus.
#[derive(Debug, Clone, Copy)]
struct Offer {
    entry: Entry,
    last_pick: Option<u32>,
}

/// What is left of the limits on memory and time.
struct Budget {
    entries: usize,
    updates: usize,
}

impl Prices {
    /// `sign` is 1 for the lowest prices and -1 for the highest, negated.
    pub(crate) fn new(shop: &Shop, sign: i64) -> Result<Self, Error> {
        check_sums(shop)?;
        let mut budget = Budget { entries: MOST_ENTRIES, updates: MOST_UPDATES };
        let mut prices =
            Self { stages: vec![vec![Entry::default()]], offers: Vec::new(), picks: Vec::new() };
        for slot in shop.slots() {
            let offers = prices.offers_in(slot, sign, &mut budget)?;
            let stage = next_stage(prices.reachable(), slot, &offers, sign, &mut budget)?;
            prices.stages.push(stage);
            prices.offers.push(offers);
        }
        Ok(prices)
    }

    pub(crate) fn reachable(&self) -> &[Entry] {
        &self.stages[self.offers.len()]
    }

    /// The slot and position of each item of a reachable entry, in the shop's order.
    pub(crate) fn purchases(&self, mut entry: Entry) -> Vec<(usize, usize)> {
        let mut purchases = Vec::new();
        for (slot, (offers, earlier)) in self.offers.iter().zip(&self.stages).enumerate().rev() {
            // The offer taken here is one that leaves an entry of the stage before.
            let remainder = |offer: &Offer| {
                let rest = entry.without(offer.entry)?;
                earlier.binary_search(&rest).is_ok().then_some((rest, offer.last_pick))
            };
            let mut pick;
            (entry, pick) =
                offers.iter().find_map(remainder).expect("each entry came from an offer");
            while let Some((position, before)) = pick.map(|pick| self.picks[pick as usize]) {
                purchases.push((slot, position as usize));
                pick = before;
            }
        }
        purchases.reverse();
        purchases
    }

    fn offers_in(
        &mut self,
        slot: &Slot,
        sign: i64,
        budget: &mut Budget,
    ) -> Result<Vec<Offer>, Error> {
        let (least, most) = slot.buy().into_inner();
        let mut by_count = vec![Vec::new(); most + 1];
        by_count[0].push(Offer { entry: Entry::default(), last_pick: None });
        for (position, item) in slot.items().iter().enumerate() {
            let item = Entry::of(item, sign);
            // Downwards, so that no item is bought twice.
            for count in (0..most.min(position + 1)).rev() {
                let (fewer, more) = (&by_count[count], &by_count[count + 1]);
                // Merging takes time but no lasting memory; only the new picks count as entries.
                budget.spend_updates((fewer.len() + more.len()) * CELLS_PER_MERGE_STEP)?;
                let kept = more.iter().map(|&offer| (offer, false));
                let with_item =
                    fewer.iter().map(|&offer| (Offer { entry: offer.entry + item, ..offer }, true));
                let picks_before = self.picks.len();
                by_count[count + 1] = kept
                    .merge_by(with_item, |(a, _), (b, _)| a.entry <= b.entry)
                    .dedup_by(|(a, _), (b, _)| a.entry.bonus == b.entry.bonus)
                    .map(|(offer, is_new)| if is_new { self.pick(offer, position) } else { offer })
                    .collect();
                budget.spend_entries(self.picks.len() - picks_before)?;
            }
        }
        let offers = by_count.drain(least..).kmerge_by(|a, b| a.entry < b.entry);
        Ok(offers.dedup_by(|a, b| a.entry.bonus == b.entry.bonus).collect())
    }

    fn pick(&mut self, offer: Offer, position: usize) -> Offer {
        self.picks.push((position as u32, offer.last_pick));
        Offer { last_pick: Some(self.picks.len() as u32 - 1), ..offer }
    }
}

impl Budget {
    fn spend_entries(&mut self, entries: usize) -> Result<(), Error> {
        let left = self.entries.checked_sub(entries);
        self.entries =
            left.ok_or_else(|| past_limit(MOST_ENTRIES, "(damage, armor) table entries"))?;
        Ok(())
    }

    fn spend_updates(&mut self, updates: usize) -> Result<(), Error> {
        let left = self.updates.checked_sub(updates);
        self.updates = left.ok_or_else(|| past_limit(MOST_UPDATES, "table updates"))?;
        Ok(())
    }
}

fn past_limit(limit: usize, what: &str) -> Error {
    Error::new(ErrorKind::Limit, format_args!("the shop is past the limit of {limit} {what}"))
}

/// The most that a purchase in the slot can add to a stat.
fn largest_sum(slot: &Slot, stat: fn(&Item) -> u32) -> u64 {
    let stats = slot.items().iter().map(stat).sorted_unstable_by_key(|&stat| Reverse(stat));
    stats.take(*slot.buy().end()).map(u64::from).sum()
}

/// After this, no sum of bonuses or prices can overflow.
fn check_sums(shop: &Shop) -> Result<(), Error> {
    if shop.slots().iter().map(|slot| slot.items().len()).sum::<usize>() > MOST_ITEMS {
        return Err(past_limit(MOST_ITEMS, "items"));
    }
    let total = |stat| shop.slots().iter().map(|slot| largest_sum(slot, stat)).sum::<u64>();
    if total(|item| item.damage).max(total(|item| item.armor)) > u32::MAX.into() {
        return Err(past_limit(u32::MAX as usize, "damage or armor in one loadout"));
    }
    Ok(())
}

/// Adds a slot: on grids where the bonuses are small and many, else by pairing up two lists.
fn next_stage(
    earlier: &[Entry],
    slot: &Slot,
    offers: &[Offer],
    sign: i64,
    budget: &mut Budget,
) -> Result<Vec<Entry>, Error> {
    let (grids, most) = (Grids::new(earlier, slot), *slot.buy().end());
    let (height, width) = grids.size(most);
    let cells = height.saturating_mul(width);
    let updates = cells.saturating_mul(most).saturating_mul(slot.items().len());
    let pairs = earlier.len().saturating_mul(offers.len());

    if cells.saturating_mul(most + 1) > MOST_CELLS || pairs < updates / CELLS_PER_ENTRY {
        budget.spend_entries(pairs)?;
        let sums = iproduct!(offers, earlier).map(|(offer, &entry)| entry + offer.entry);
        return Ok(sums.sorted().dedup_by(|a, b| a.bonus == b.bonus).collect());
    }
    budget.spend_updates(updates)?;

    let dearest = earlier.iter().map(|entry| entry.price.unsigned_abs()).max().unwrap_or(0);
    let stage = if dearest + largest_sum(slot, |item| item.cost) <= 1 << f32::MANTISSA_DIGITS {
        grids.add_slot(sign, |price| price as f32)
    } else {
        grids.add_slot(sign, |price| price)
    };
    budget.spend_entries(stage.len())?;
    Ok(stage)
}
