//! The fractional knapsack (Dantzig 1957): take the offers with the most value for their size until one
//! does not fit whole. That one is the *critical* offer, and its value per size is the price of room.

use std::cmp::Ordering;

/// How a knapsack fills.
pub(crate) struct Filling<'a, T> {
    /// The offers that go in whole, in no particular order.
    pub whole: &'a [T],
    /// `None` when every offer goes in.
    pub critical: Option<&'a T>,
    /// The capacity that the whole offers leave.
    pub room: u128,
}

/// Finds the critical offer by quickselect (Balas and Zemel 1980), which is linear where sorting is not.
pub(crate) fn fill_fractionally<T>(
    offers: &mut [T],
    best_first: impl Fn(&T, &T) -> Ordering,
    size: impl Fn(&T) -> u128,
    capacity: u128,
) -> Filling<'_, T> {
    // Those before `taken` go in whole, and those from `end` on stay out.
    let (mut taken, mut end, mut room) = (0, offers.len(), capacity);
    while taken < end {
        let half = (end - taken) / 2;
        let (better, median, _) = offers[taken..end].select_nth_unstable_by(half, &best_first);
        let needed = better.iter().map(&size).fold(size(median), u128::saturating_add);
        match room.checked_sub(needed) {
            Some(rest) => (taken, room) = (taken + half + 1, rest),
            None if half == 0 => break,
            None => end = taken + half,
        }
    }
    Filling { whole: &offers[..taken], critical: offers.get(taken), room }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::random::Random;

    #[test]
    fn quickselect_fills_as_sorting_does() {
        let mut random = Random::new(1);
        for _ in 0..2000 {
            let count = random.below(40);
            let mut offers =
                (0..count).map(|_| (random.bits(), random.below(9) as u128)).collect_vec();
            let capacity = random.below(200) as u128;
            let sorted = offers.iter().copied().sorted().collect_vec();
            let used = |count: usize| sorted[..count].iter().map(|offer| offer.1).sum::<u128>();
            let whole = (0..=count).rev().find(|&whole| used(whole) <= capacity).unwrap();
            let filling = fill_fractionally(&mut offers, Ord::cmp, |offer| offer.1, capacity);
            assert_eq!(filling.whole.iter().copied().sorted().collect_vec(), sorted[..whole]);
            assert_eq!(
                (filling.critical, filling.room),
                (sorted.get(whole), capacity - used(whole))
            );
        }
    }
}
