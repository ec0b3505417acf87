//! Problems that are too large for brute force, but whose answer is known: they are cut from a layout.

use itertools::Itertools;

use crate::model::{Container, Item, Pin, Problem, Rect};
use crate::random::Random;

/// About `count` rectangles that tile a container of this size, in a random order.
///
/// With `pinwheels`, some are laid five at a time around a centre, which no straight cut divides.
pub(crate) fn cut_up(
    (width, height): (u32, u32),
    count: usize,
    pinwheels: bool,
    random: &mut Random,
) -> Vec<Rect> {
    let mut parts = vec![Rect::new(0, 0, width, height)];
    while parts.len() < count.min((width * height) as usize) {
        parts.sort_by_key(|part| (part.area(), *part));
        let whole = parts.pop().unwrap();
        let is_tall = whole.height > whole.width;
        let lying = if is_tall { whole.transposed() } else { whole };
        let split = if pinwheels && lying.height >= 3 && random.coin() {
            pinwheel(lying, random)
        } else {
            let at = 1 + random.below(lying.width as usize - 1) as u32;
            let rest = Rect { x: lying.x + at, width: lying.width - at, ..lying };
            vec![Rect { width: at, ..lying }, rest]
        };
        parts.extend(split.iter().map(|part| if is_tall { part.transposed() } else { *part }));
    }
    parts.sort_by_cached_key(|_| random.bits());
    parts
}

fn pinwheel(Rect { x, y, width, height }: Rect, random: &mut Random) -> Vec<Rect> {
    let [(left, right), (bottom, top)] = [width, height].map(|side| {
        let low = 1 + random.below(side as usize - 2) as u32;
        (low, low + 1 + random.below((side - low - 1) as usize) as u32)
    });
    vec![
        Rect::new(x, y, right, bottom),
        Rect::new(x + right, y, width - right, top),
        Rect::new(x + left, y + top, width - left, height - top),
        Rect::new(x, y + bottom, left, height - bottom),
        Rect::new(x + left, y + bottom, right - left, top - bottom),
    ]
}

/// A problem of 10 to 60 items that mixes the rules, and the profit of a legal layout.
///
/// The items of that layout fill the containers but for a piece or two. Either all of them are
/// required, or they compete with some that are worth no more for their area.
pub(crate) fn planted_problem(seed: u64) -> (Problem, u64) {
    let random = &mut Random::new(seed);
    let (rotate, all_required) = (random.below(3) == 0, random.coin());
    let (containers, count) = ([1, 1, 2, 3][random.below(4)], 10 + random.below(46));
    let (mut builder, mut profit) = (Problem::builder().rotation(rotate), 0);
    for index in 0..containers {
        let (least, spread) = [(6, 8), (7, 24), (62, 4), (66, 200)][random.below(4)];
        let [width, height] = [0; 2].map(|_| least + random.below(spread) as u32);
        let mut parts = cut_up((width, height), 2 + count / containers, random.coin(), random);
        let mut container = Container::new(width, height);
        if random.coin() {
            parts.remove(parts.iter().position_min_by_key(|part| part.area()).unwrap());
        }
        if random.below(5) == 0 {
            container = container.with_blocked(parts.pop().unwrap());
        }
        let mut load = 0;
        for (nth, part) in parts.iter().enumerate() {
            let weight = random.below(4) as u64;
            let item = if nth == 0 && random.below(5) == 0 {
                Item::rectangle(part.width, part.height).with_pin(Pin::new(index, part.x, part.y))
            } else if rotate && random.coin() {
                Item::rectangle(part.height, part.width)
            } else {
                Item::rectangle(part.width, part.height)
            };
            builder = builder.item(item.with_weight(weight).with_min_copies(all_required.into()));
            (load, profit) = (load + weight, profit + part.area());
        }
        if random.below(5) == 0 {
            container = container.with_max_weight(load);
        }
        builder = builder.container(container);
    }
    let rivals = (0..if all_required { 0 } else { 5 }).map(|_| {
        let rival = Item::rectangle(1 + random.below(9) as u32, 1 + random.below(9) as u32);
        let discount = random.below(2) as u64;
        rival.clone().with_profit(rival.area() - discount)
    });
    (builder.items(rivals).build().unwrap(), profit)
}

/// Loot of the sizes that games have, for one to eight small bags. No layout is known beforehand.
pub(crate) fn loot_problem(seed: u64) -> Problem {
    let random = &mut Random::new(seed);
    let bags = 1 + random.below(8);
    let mut builder = Problem::builder().rotation(random.below(4) == 0);
    let mut between =
        |least: u32, most: u32| least + random.below((most - least + 1) as usize) as u32;
    for _ in 0..bags {
        builder = builder.container(Container::new(between(3, 10), between(3, 8)));
        for _ in 0..6 {
            let item =
                Item::rectangle(between(1, 4), between(1, 3)).with_copies(between(1, 3).into());
            let profit = item.area() * u64::from(between(5, 20));
            builder = builder.item(item.with_profit(profit));
        }
    }
    builder.build().unwrap()
}
