//! Problems under the guillotine rule.

use super::cut_up;
use crate::model::{
    Axis, Container, Item, Layout, Objective, Pin, Placement, Problem, ProblemBuilder, check,
    stages_needed,
};
use crate::random::Random;

/// The problem with the rule added, in any number of stages or in up to three, and starting
/// either way or one way, by the seed.
pub(crate) fn sawn(problem: Problem, seed: u64) -> Problem {
    Problem {
        guillotine: true,
        stages: Some(seed as u32 % 4).filter(|&stages| stages > 0),
        first_cut: first_cut(seed / 4),
        ..problem
    }
}

fn first_cut(seed: u64) -> Option<Axis> {
    [None, Some(Axis::X), Some(Axis::Y)][seed as usize % 3]
}

/// A problem of 8 to 40 copies, and a layout of them all that obeys the rule and wastes nothing.
pub(crate) fn planted_saw_problem(seed: u64, objective: Option<Objective>) -> (Problem, Layout) {
    let random = &mut Random::new(seed);
    let sheets = if matches!(objective, None | Some(Objective::Containers)) {
        [1, 1, 2, 3][random.below(4)]
    } else {
        1
    };
    let (rotate, count) = (random.coin(), 8 + random.below(33));
    let (least, spread) = [(7, 24), (66, 200), (1000, 9000)][random.below(3)];
    let [width, height] = [0; 2].map(|_| least + random.below(spread) as u32);
    let (mut builder, mut placements, mut stages) =
        (Problem::builder().rotation(rotate).guillotine(true), Vec::new(), 1);
    for sheet in 0..sheets {
        let mut parts = cut_up((width, height), 2 + count / sheets, false, random);
        stages = stages.max(stages_needed(&parts, 0, first_cut(seed)).unwrap());
        let spare =
            if matches!(objective, Some(Objective::Height | Objective::Area)) { height } else { 0 };
        let mut container = Container::new(width, height + spare);
        if random.below(6) == 0 {
            container = container.with_blocked(parts.pop().unwrap());
        }
        for (nth, part) in parts.iter().enumerate() {
            let rotated = rotate && random.coin();
            let upright = if rotated { part.transposed() } else { *part };
            let mut item = Item::rectangle(upright.width, upright.height);
            if nth == 0 && random.below(6) == 0 {
                item = item.with_pin(Pin::new(sheet, part.x, part.y).with_rotated(rotated));
            }
            placements.push(
                Placement::new(placements.len(), sheet, part.x, part.y).with_rotated(rotated),
            );
            builder = builder.item(item);
        }
        builder = builder.container(container);
    }
    builder = first_cut(seed).into_iter().fold(builder, ProblemBuilder::first_cut);
    if random.coin() {
        builder = builder.stages(stages);
    }
    builder = match objective {
        Some(objective) => builder.minimize(objective),
        None if random.coin() => builder.require_all(),
        None => builder.item(Item::rectangle(1 + width / 5, 1 + height / 7).with_copies(3)),
    };
    let (problem, layout) = (builder.build().unwrap(), placements.into_iter().collect());
    assert_eq!(check(&problem, &layout), [], "seed {seed}");
    (problem, layout)
}
