use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use rpg_sim::{ErrorKind, Fight, Fighter, Item, Planner, Shop, Slot, part1, part2};

/// Each blow as (by the player, hit points left), turn by turn.
fn play(player: Fighter, boss: Fighter) -> Vec<(bool, u64)> {
    let (fighters, mut left) = ([player, boss], [player.hit_points(), boss.hit_points()]);
    let mut blows = Vec::new();
    while !left.contains(&0) {
        let (attacker, defender) = (blows.len() % 2, 1 - blows.len() % 2);
        let wound = fighters[attacker].damage().saturating_sub(fighters[defender].armor()).max(1);
        left[defender] = left[defender].saturating_sub(wound);
        blows.push((attacker == 0, left[defender]));
    }
    blows
}

/// The cost of the items, the player who has them, and whether that player wins.
fn try_on(shop: &Shop, items: &[&Item], boss: Fighter) -> (u64, Fighter, bool) {
    let sum = |stat: fn(&Item) -> u32| items.iter().map(|item| u64::from(stat(item))).sum();
    let player =
        Fighter::new(shop.hit_points(), sum(|item| item.damage), sum(|item| item.armor)).unwrap();
    (sum(|item| item.cost), player, play(player, boss).last().unwrap().0)
}

/// Small bonuses are combined on grids, and large ones in lists. Dear items need the wider cells.
fn shops() -> impl Strategy<Value = Shop> {
    let item = prop_oneof![
        12 => (0..30u32, 0..4u32, 0..4u32),
        2 => (5_000_000..20_000_000u32, 0..4u32, 0..4u32),
        1 => (any::<u32>(), 0..100_000u32, 0..12u32),
    ];
    let slot = (vec(item, 0..6), 0..3usize, 0..3usize).prop_map(|(items, least, extra)| {
        let least = least.min(items.len());
        let items =
            items.into_iter().map(|(cost, damage, armor)| Item::new("item", cost, damage, armor));
        Slot::new("slot", least..=least + extra, items).unwrap()
    });
    (vec(slot, 1..4), 1..40u64)
        .prop_map(|(slots, hit_points)| Shop::new(slots).with_hit_points(hit_points).unwrap())
}

#[test]
fn known_bosses() {
    for (hit_points, damage, armor, cheapest, dearest) in
        [(103, 9, 2, 121, 201), (100, 8, 2, 91, 158), (104, 8, 1, 78, 148), (109, 8, 2, 111, 188)]
    {
        let boss = Fighter::new(hit_points, damage, armor).unwrap();
        assert_eq!((part1(&boss), part2(&boss)), (Some(cheapest), Some(dearest)));
    }
}

#[test]
fn extreme_bosses_do_not_overflow() {
    let (giant, rat) =
        (Fighter::new(u64::MAX, u64::MAX, u64::MAX).unwrap(), Fighter::new(1, 0, 0).unwrap());
    assert_eq!(
        [part1(&giant), part2(&giant), part1(&rat), part2(&rat)],
        [None, Some(356), Some(8), None]
    );
    let fight = Fight::new(giant, giant);
    assert_eq!(fight.round(u64::MAX).map(|blow| blow.hit_points_left).collect_vec(), [0]);
}

#[test]
fn a_shop_past_a_limit_is_refused() {
    let slot = |bonus| Slot::new("slot", 0..=1, [Item::new("item", 1, bonus, 0)]).unwrap();
    assert_eq!(
        Planner::new(Shop::new([slot(u32::MAX), slot(1)])).unwrap_err().kind(),
        ErrorKind::Limit
    );
    let wide =
        Slot::new("slot", 0..=12, (0..13).map(|bit| Item::new("item", 1, 1 << bit, 1 << bit)))
            .unwrap();
    assert_eq!(Planner::new(Shop::new([wide.clone(), wide])).unwrap_err().kind(), ErrorKind::Limit);
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn the_planner_agrees_with_fighting_in_every_loadout(shop in shops(), stats in (1..40u64, 0..16u64, 0..8u64)) {
        let boss = Fighter::new(stats.0, stats.1, stats.2).unwrap();
        let purchases = shop.slots().iter().map(|slot| slot.buy().flat_map(|count| slot.items().iter().combinations(count)));
        let results = purchases.multi_cartesian_product().map(|items| try_on(&shop, &items.concat(), boss)).collect_vec();
        let costs = |wins| results.iter().filter(move |result| result.2 == wins).map(|result| result.0);

        let planner = Planner::new(shop.clone()).unwrap();
        let parts = [(planner.cheapest_win(&boss), costs(true).min(), true), (planner.dearest_loss(&boss), costs(false).max(), false)];
        for (loadout, cost, wins) in parts {
            prop_assert_eq!(loadout.map(|loadout| loadout.cost()), cost);
            let Some(loadout) = loadout else { continue };
            let items = loadout.items().map(|(_, item)| item).collect_vec();
            prop_assert_eq!(try_on(&shop, &items, boss), (loadout.cost(), loadout.player(), wins));
            prop_assert!(items.iter().map(|&item| std::ptr::from_ref(item)).all_unique());
            for slot in planner.shop().slots() {
                prop_assert!(slot.buy().contains(&loadout.items().filter(|(of, _)| std::ptr::eq(*of, slot)).count()));
            }
            let fight = Fight::new(loadout.player(), boss);
            let blows = (0..fight.rounds() + 2).flat_map(|round| fight.round(round));
            prop_assert_eq!(blows.map(|blow| (blow.by_player, blow.hit_points_left)).collect_vec(), play(loadout.player(), boss));
            prop_assert_eq!(fight.player_wins(), wins);
        }
    }
}
