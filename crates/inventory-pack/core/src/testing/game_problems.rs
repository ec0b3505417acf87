//! Problems with the rules for games.

use itertools::{Itertools, iproduct};

use crate::model::{Cells, Container, Item, Objective, Origin, Pin, Problem, ProblemBuilder};
use crate::random::Random;

const DRAWINGS: [&[&str]; 7] = [
    &["##", "#."],
    &["###", "#.."],
    &["##.", ".##"],
    &["###", ".#."],
    &["#.#"],
    &["#.", ".#"],
    &["#.#", "###"],
];
const TAGS: [&str; 2] = ["ammo", "food"];

/// A problem that mixes shapes, tags, stacks and resources with pins and weights. At `size` 1 brute force can solve it.
pub(crate) fn random_game_problem(seed: u64, objective: Option<Objective>, size: u32) -> Problem {
    let mut random = Random::new(seed);
    loop {
        // Random pins are often illegal.
        if let Ok(problem) = draw(&mut random, objective, size).build()
            && problem.items.iter().map(Item::copies).sum::<u64>() <= 7 * u64::from(size * size)
        {
            return problem;
        }
    }
}

fn draw(random: &mut Random, objective: Option<Objective>, size: u32) -> ProblemBuilder {
    let mut below = |limit: u32| random.below(limit as usize) as u32;
    let mut builder = Problem::builder()
        .rotation(below(2) == 0)
        .origin([Origin::BottomLeft, Origin::TopLeft][below(2) as usize]);
    let [shapes, tags, stacks, resources] = [0; 4].map(|_| below(3) > 0);
    let is_one_box = matches!(objective, Some(Objective::Height | Objective::Area));
    let containers = if is_one_box { 1 } else { 1 + below(2) };
    for _ in 0..containers {
        let (width, height) =
            if is_one_box { (3 + below(2), 4) } else { (1 + below(3 * size), 2 + below(2 * size)) };
        let mut container = match below(6) {
            0 => Container::shaped(Cells::from_rows([".##", "###", "##."]).unwrap()),
            _ => Container::new(width, height),
        };
        container = container
            .with_copies((1 + u32::from(!is_one_box && containers == 1 && below(2) == 0)).into());
        if tags && below(3) == 0 && !is_one_box {
            container = container.with_accepts([TAGS[below(2) as usize]]);
        }
        builder = builder.container(if below(3) == 0 {
            container.with_max_weight((2 + below(8 * size)).into())
        } else {
            container
        });
    }
    let mut item = Item::rectangle(1, 1);
    for _ in 0..(2 + below(2)) * size {
        // Now and then an item differs from the last only in a tag or a resource.
        if below(4) > 0 || !item.pins().is_empty() {
            item = match below(2) {
                0 if shapes => Item::shaped(Cells::from_rows(DRAWINGS[below(7) as usize]).unwrap())
                    .with_flip(below(2) == 0),
                _ => Item::rectangle(1 + below(2), 1 + below(2)),
            };
            item = item
                .with_profit(below(9).into())
                .with_weight(below(4).into())
                .with_copies((1 + below(4) / 3).into());
            if stacks && below(2) == 0 {
                item = item.with_stack(2 + below(2)).with_copies((2 + below(3)).into());
            }
        }
        item = item
            .with_tags(TAGS.into_iter().filter(|_| tags && below(2) == 0))
            .with_use("gold", below(4).into())
            .with_use("weapon", below(2).into());
        let copies = item.copies() as u32;
        item = item.with_min_copies(if below(5) == 0 { below(copies + 1).into() } else { 0 });
        if below(5 * size) == 0 {
            item = item.with_pin(
                Pin::new(below(containers) as usize, below(2), below(2)).with_count(1 + below(2)),
            );
        }
        builder = builder.item(item.clone());
    }
    if resources && objective.is_none() {
        builder = builder.limit("gold", 0, Some(below(10 * size).into())).limit(
            "weapon",
            below(3).into(),
            Some((2 + below(2)).into()).filter(|_| below(2) == 0),
        );
    } else if resources {
        builder = builder.limit("gold", below(3).into(), Some((5 + below(20 * size)).into()));
    }
    match objective {
        Some(objective) => builder.minimize(objective),
        None if below(3) == 0 => builder.max_weight(below(12 * size).into()),
        None => builder,
    }
}

/// A grid that is grown into ragged pieces, each worth its cells, so that they earn its area.
pub(crate) fn planted_shapes(seed: u64) -> (ProblemBuilder, u64) {
    let random = &mut Random::new(seed);
    let (width, height) = [(4 + random.below(7), 4 + random.below(5)), (62 + random.below(5), 2)]
        [random.below(8) / 7];
    let mut free = iproduct!(0..width, 0..height).collect_vec();
    let mut builder = Problem::builder()
        .rotation(random.coin())
        .container(Container::new(width as u32, height as u32));
    while !free.is_empty() {
        let mut piece = vec![free.remove(0)];
        for _ in 0..2 + random.below(6) {
            let touches = |&(x, y): &(usize, usize)| {
                piece.iter().any(|&(a, b)| x.abs_diff(a) + y.abs_diff(b) == 1)
            };
            let beside = free.iter().positions(touches).collect_vec();
            piece.extend(
                beside.get(random.below(beside.len())).map(|&position| free.remove(position)),
            );
        }
        let span = |axis: fn(&(usize, usize)) -> usize| {
            piece.iter().map(axis).min().unwrap()..=piece.iter().map(axis).max().unwrap()
        };
        let row = |y| {
            span(|cell| cell.0)
                .map(|x| if piece.contains(&(x, y)) { '#' } else { '.' })
                .collect::<String>()
        };
        builder =
            builder.item(Item::shaped(Cells::from_rows(span(|cell| cell.1).map(row)).unwrap()));
    }
    (builder, (width * height) as u64)
}
