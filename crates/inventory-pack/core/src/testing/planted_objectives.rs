//! Problems with an objective that are too large for brute force, cut from a known layout.

use super::cut_up;
use crate::model::{Container, Item, Objective, Pin, Placement, Problem, Rect, check};
use crate::random::Random;

/// A problem of 10 to 60 copies that mixes the rules, and the value of a legal layout.
///
/// That layout wastes nothing, but a better one may exist: a cheaper mix of containers, say, or a
/// box whose margin is shorter.
pub(crate) fn planted_objective_problem(seed: u64, objective: Objective) -> (Problem, u64) {
    let random = &mut Random::new(seed);
    let used = match objective {
        Objective::Containers => {
            [&[2][..], &[3], &[6], &[1, 2], &[3, 2], &[1, 2, 3]][random.below(6)]
        }
        Objective::Height | Objective::Area => &[1],
    };
    let mut planting = Planting {
        rotate: random.below(3) == 0,
        spacing: u32::from(random.below(4) == 0),
        parts_per_copy: (18 + random.below(23)) / used.iter().sum::<u32>() as usize,
        items: Vec::new(),
        placements: Vec::new(),
    };
    let mut builder =
        Problem::builder().minimize(objective).rotation(planting.rotate).spacing(planting.spacing);
    for (index, &copies) in used.iter().enumerate() {
        let filled = planting.fill(index, copies, random);
        builder = builder.container(offered(filled, objective, copies.into(), random));
    }
    let problem = builder.items(planting.items).build().unwrap();
    let layout = planting.placements.into_iter().collect();
    assert_eq!(check(&problem, &layout), [], "seed {seed}");
    let value = layout.value(&problem).unwrap();
    (problem, value)
}

/// The container as the problem offers it, often with more room than the planted layout uses.
fn offered(filled: Container, objective: Objective, used: u64, random: &mut Random) -> Container {
    if objective == Objective::Containers {
        let cost = filled.cost() * (8 + random.below(5) as u64) / 10;
        let priced = if random.below(3) == 0 { filled.with_cost(cost) } else { filled };
        return if random.coin() {
            priced.with_unlimited_copies()
        } else {
            priced.with_copies(used + random.below(3) as u64)
        };
    }
    let walls = match random.below(4) {
        0 => Container::new(filled.width, filled.height + random.below(9) as u32),
        1 | 2 if objective == Objective::Area => Container::open(),
        _ => Container::strip(filled.width),
    };
    Container {
        margin: filled.margin,
        max_weight: filled.max_weight,
        blocked: filled.blocked,
        ..walls
    }
}

/// The items cut so far, and where they were cut from.
struct Planting {
    rotate: bool,
    spacing: u32,
    parts_per_copy: usize,
    items: Vec<Item>,
    placements: Vec<Placement>,
}

impl Planting {
    /// Makes a container, and cuts up so many copies of it: all alike, or each in its own way.
    fn fill(&mut self, index: usize, copies: u32, random: &mut Random) -> Container {
        let (least, spread) = [(7, 8), (7, 24), (62, 4), (66, 200)][random.below(4)];
        let [columns, rows] = [0; 2].map(|_| least + random.below(spread) as u32);
        // Cells are longer than the spacing, so that a part of one cell is left with something.
        let (cell, spacing, margin) =
            (self.spacing + 1, self.spacing, u32::from(random.below(5) == 0));
        let (start, length) = (|cells| margin + cells * cell, |cells| cells * cell - spacing);
        let mut container = Container::new(length(columns) + 2 * margin, length(rows) + 2 * margin)
            .with_margin(margin);
        let repeats = if random.below(3) == 0 { copies } else { 1 };
        let mut heaviest = 0;
        for first in (0..copies).step_by(repeats as usize) {
            let mut parts = cut_up((columns, rows), self.parts_per_copy, random.coin(), random);
            for part in &mut parts {
                *part = Rect::new(
                    start(part.x),
                    start(part.y),
                    length(part.width),
                    length(part.height),
                );
            }
            // A blocked area is in every copy, so they must all be cut alike.
            if repeats == copies && random.below(4) == 0 {
                container = container.with_blocked(parts.pop().unwrap());
            }
            let mut load = 0;
            for (nth, part) in parts.iter().enumerate() {
                let (rotated, weight) = (self.rotate && random.coin(), random.below(4) as u64);
                let upright = if rotated { part.transposed() } else { *part };
                let mut item = Item::rectangle(upright.width, upright.height)
                    .with_weight(weight)
                    .with_copies(repeats.into());
                if (first, nth) == (0, 0) && random.below(5) == 0 {
                    item = item.with_pin(Pin::new(index, part.x, part.y).with_rotated(rotated));
                }
                let placement =
                    Placement::new(self.items.len(), index, part.x, part.y).with_rotated(rotated);
                self.placements.extend(
                    (first..first + repeats).map(|copy| placement.with_container_copy(copy)),
                );
                self.items.push(item);
                load += weight;
            }
            heaviest = heaviest.max(load);
        }
        if random.below(5) == 0 { container.with_max_weight(heaviest) } else { container }
    }
}
