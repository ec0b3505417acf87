//! How one layout turns into another that holds one copy more.

use std::collections::BTreeMap;

use crate::model::{Layout, Placement, Problem};

/// The new copy's place, and where each moved one goes from and to.
///
/// Copies of one item are alike, so only the places where their number falls or rises count. What
/// leaves the first kind goes to the second, which may split a stack or merge two.
pub(super) fn difference(
    problem: &Problem,
    carried: &Layout,
    layout: &Layout,
) -> (Placement, Vec<(Placement, Placement)>) {
    let mut changes: BTreeMap<_, (Placement, i64)> = BTreeMap::new();
    for (own, sign) in [(carried, -1), (layout, 1)] {
        for &spot in &own.placements {
            let key = (spot.item, spot.container, problem.place(&spot));
            changes.entry(key).or_insert((spot, 0)).1 += sign * i64::from(spot.count);
        }
    }
    let changed = |sign: i64| {
        let changes = changes.values().filter(move |(_, change)| change.signum() == sign);
        changes.map(|(spot, change)| spot.with_count(change.unsigned_abs() as u32))
    };
    let (mut left, mut moves, mut added) = (changed(-1).peekable(), Vec::new(), None);
    for mut to in changed(1) {
        while to.count > 0
            && let Some(from) = left.peek_mut().filter(|from| from.item == to.item)
        {
            let count = from.count.min(to.count);
            moves.push((from.with_count(count), to.with_count(count)));
            (from.count, to.count) = (from.count - count, to.count - count);
            left.next_if(|from| from.count == 0);
        }
        added = added.or((to.count > 0).then_some(to));
    }
    (added.expect("the layout has one copy more than was carried"), moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Container, Item};

    #[test]
    fn two_stacks_that_merge_make_one_move() {
        let rounds = Item::rectangle(1, 1).with_copies(99).with_stack(60);
        let builder = Problem::builder().container(Container::new(2, 1));
        let problem = builder.items([rounds, Item::rectangle(1, 1)]).build().unwrap();
        let stack = |item, x, count| Placement::new(item, 0, x, 0).with_count(count);
        let carried = Layout::from_iter([stack(0, 0, 20), stack(0, 1, 30)]);
        let layout = Layout::from_iter([stack(0, 1, 50), stack(1, 0, 1)]);
        let (added, moves) = difference(&problem, &carried, &layout);
        assert_eq!(moves, [(stack(0, 0, 20), stack(0, 1, 20))]);
        assert_eq!(added, stack(1, 0, 1));
    }
}
