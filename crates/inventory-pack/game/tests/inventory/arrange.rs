//! Zones, their bonuses, and the button that raises them.

use inventory_pack_core::{Container, Item};
use inventory_pack_game::{Inventory, Position, Stack, Zone};
use itertools::{Itertools, iproduct};

use super::dice::Dice;
use super::{at, picture, pressed, shape, thing, with_containers};

#[test]
fn a_zone_turns_and_mirrors_with_its_item() {
    let mut bag = with_containers([Container::new(5, 5)]);
    let sword =
        shape(&["##", "#.", "#."]).with_flip(true).with_zone(Zone::new([(2, 0), (0, -9)], 1));
    bag.insert("sword", &sword, at(1, 1)).unwrap();
    let poses = [
        (0, false, (3, 1)),
        (1, false, (3, 3)),
        (2, false, (0, 3)),
        (3, false, (1, 0)),
        (0, true, (0, 1)),
        (1, true, (3, 0)),
    ];
    for (turns, flipped, cell) in poses {
        bag.move_to(&"sword", at(1, 1).with_turns(turns).with_flipped(flipped)).unwrap();
        assert_eq!(bag.surroundings(&"sword").unwrap().zones, [[cell]], "{turns} {flipped}");
    }
}

#[test]
fn a_stack_earns_a_zones_bonus_once_and_hovering_foretells_it() {
    let mut bag = with_containers([Container::new(4, 2)]);
    let pan = thing(1, 2, 1)
        .with_zone(Zone::new([(1, 0), (1, 1)], 5).with_tags(["food"]))
        .with_zone(Zone::new([(2, 0)], -1));
    bag.insert("pan", &pan, at(0, 0)).unwrap();
    bag.insert("loaf", &thing(1, 2, 1).with_tags(["food"]), at(2, 0)).unwrap();
    assert_eq!((bag.bonus(), bag.surroundings(&"pan").unwrap().neighbours), (-1, vec![]));
    let there = bag.hover(&"loaf", at(1, 1), (0, 1)).unwrap().surroundings;
    assert_eq!((there.bonus(), &there.neighbours), (5, &vec!["pan"]));
    let arranged = pressed(&bag, bag.arrange());
    assert_eq!((arranged.bonus(), arranged.surroundings(&"loaf")), (5, Some(there)));
    assert_eq!(
        arranged.bonuses().map(|bonus| (bonus.owner, bonus.zone, bonus.key)).collect_vec(),
        [("pan", 0, "loaf")]
    );
    assert_eq!(picture(&pressed(&arranged, arranged.arrange())), picture(&arranged));
}

fn charm(dice: &mut Dice) -> Item {
    let tags = ["fire", "food", "gem"];
    let item = dice.plain_item().with_tags(dice.pick(tags));
    let mut cell =
        || (dice.below(item.width() + 2) as i32 - 1, dice.below(item.height() + 2) as i32 - 1);
    let zone = Zone::new([cell(), cell(), cell()], [1, 2, 3, 5, -2][dice.below(5) as usize]);
    if dice.one_in(4) {
        item
    } else {
        item.with_zone(zone.with_tags(dice.pick(tags).filter(|_| !dice.one_in(3))))
    }
}

/// An item in one place, with a bit for each cell that it covers, and for each of its zone.
struct Lying<'a> {
    item: &'a Item,
    container: u32,
    cells: u64,
    zone: u64,
}

/// Every way for a carried stack to lie, as hovering over the empty inventory shows it.
fn ways<'a>(empty: &Inventory<u32>, stack: &'a Stack) -> Vec<Lying<'a>> {
    let cells = empty.containers().flat_map(|(number, container)| {
        iproduct!([number], 0..container.width(), 0..container.height())
    });
    let all = iproduct!([false, true], 0..4, cells.collect_vec()).map(
        |(flipped, turns, (number, x, y))| {
            Position::new(number, x, y).with_turns(turns).with_flipped(flipped)
        },
    );
    let lying = |at: Position| {
        let (item, container) = (stack.item(), at.container());
        let hover =
            empty.hover_new(&0, item, at, (0, 0)).ok().filter(|hover| hover.refusal.is_none())?;
        let bit = |(x, y): (u32, u32)| 1 << (16 * container + 4 * y + x);
        Some(Lying {
            item,
            container,
            cells: at.cells(item).map(bit).sum(),
            zone: hover.surroundings.zones.concat().into_iter().map(bit).sum(),
        })
    };
    let allowed = all.filter(|&at| !stack.is_locked() || at == stack.position());
    allowed.filter_map(lying).unique_by(|way| (way.cells, way.zone)).collect()
}

/// The most that the stacks that are waiting can add to the bonus of those that are down.
fn greatest_bonus<'a>(
    max_weights: &[Option<u64>],
    down: &mut Vec<&'a Lying<'a>>,
    waiting: &'a [Vec<Lying<'a>>],
) -> Option<i64> {
    let Some((ways, later)) = waiting.split_first() else {
        let weight = |number| {
            down.iter()
                .filter(|way| way.container == number)
                .map(|way| way.item.weight())
                .sum::<u64>()
        };
        let mut limits = (0..).zip(max_weights);
        return limits
            .all(|(number, max)| max.is_none_or(|max| weight(number) <= max))
            .then_some(0);
    };
    let earned = |owner: &Lying<'_>, other: &Lying<'_>| {
        if owner.zone & other.cells == 0 {
            return 0;
        }
        let zones = owner.item.zones().iter().filter(|zone| zone.rewards(other.item));
        zones.map(|zone| i64::from(zone.bonus())).sum::<i64>()
    };
    let taken: u64 = down.iter().map(|way| way.cells).sum();
    let bonuses = ways.iter().filter(|way| way.cells & taken == 0).filter_map(|way| {
        let gain: i64 = down.iter().map(|other| earned(way, other) + earned(other, way)).sum();
        down.push(way);
        let rest = greatest_bonus(max_weights, down, later);
        down.pop();
        Some(gain + rest?)
    });
    bonuses.max()
}

#[test]
fn arrange_finds_the_greatest_bonus_of_small_bags() {
    const CASES: usize = 200;
    let (mut reached, mut proven, mut improved) = (0, 0, 0);
    for mut dice in (0..CASES as u64).map(Dice::new) {
        let containers = if dice.one_in(4) {
            vec![Container::new(2, 2).with_max_weight(5), Container::new(3, 2)]
        } else {
            vec![Container::new(3 + dice.below(2), 3)]
        };
        let max_weights = containers.iter().map(Container::max_weight).collect_vec();
        let empty = with_containers(containers);
        let mut bag = empty.clone();
        dice.scatter(&mut bag, 5, charm);
        let waiting =
            bag.iter().map(|entry| ways(&empty, entry.1)).sorted_by_key(Vec::len).collect_vec();
        let (best, changes) = (
            greatest_bonus(&max_weights, &mut Vec::new(), &waiting).unwrap(),
            bag.arrange().finish().unwrap(),
        );
        improved += usize::from(best > bag.bonus());
        bag.apply(&changes).unwrap();
        assert!(
            bag.bonus() <= best && (bag.bonus() == best || !changes.is_proven()),
            "{best} for {bag:?}"
        );
        (reached, proven) =
            (reached + usize::from(bag.bonus() == best), proven + usize::from(changes.is_proven()));
    }
    assert!(
        100 * reached >= 95 * CASES && 100 * proven >= 70 * CASES && 2 * improved > CASES,
        "{reached} {proven} {improved}"
    );
}

#[test]
fn arrange_tells_many_tags_apart() {
    let mut bag = with_containers([Container::new(3, 1)]);
    let unused = (0..200).fold(thing(1, 1, 1), |item, nth| {
        item.with_zone(Zone::new([(1, 0)], 9).with_tags([format!("tag {nth}")]))
    });
    bag.insert("a", &unused.with_zone(Zone::new([(2, 0)], 1).with_tags(["gem"])), at(0, 0))
        .unwrap();
    bag.insert("b", &thing(1, 1, 1).with_tags(["gem"]), at(1, 0)).unwrap();
    assert_eq!(pressed(&bag, bag.arrange()).bonus(), 1);
}
