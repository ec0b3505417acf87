//! Problems for tests.

use crate::model::{Container, Item, Pin, Problem, ProblemBuilder, Rect};
use crate::random::Random;

/// A problem that mixes every rule. At `size` 1 brute force can solve it.
pub(crate) fn random_problem(seed: u64, size: u32) -> Problem {
    let mut random = Random::new(seed);
    loop {
        // Random pins are often illegal.
        if let Ok(problem) = draw(&mut random, size).build() {
            return problem;
        }
    }
}

fn draw(random: &mut Random, size: u32) -> ProblemBuilder {
    let mut below = |limit: u32| random.below(limit as usize) as u32;
    let mut builder = Problem::builder().rotation(below(2) == 0).spacing(u32::from(below(6) == 0));
    let containers = 1 + below(5).saturating_sub(2);
    for _ in 0..containers {
        let longest = size * if containers == 1 { 5 } else { 3 };
        let (width, height) = (2 + below(longest), 2 + below(longest));
        let mut container = Container::new(width, height).with_margin(u32::from(below(10) == 0));
        for _ in 0..below(5).saturating_sub(2) * size {
            container = container.with_blocked(Rect::new(
                below(width),
                below(height),
                1 + below(2),
                1 + below(2),
            ));
        }
        builder = builder.container(if below(4) == 0 {
            container.with_max_weight(below(10 * size).into())
        } else {
            container
        });
    }
    for _ in 0..(2 + below(3)) * size {
        let copies = below(6).div_ceil(3) * (1 + below(size));
        let mut item = Item::rectangle(1 + below(3 + size), 1 + below(2 + size))
            .with_profit(below(20).into())
            .with_weight(below(5).into())
            .with_copies(copies.into())
            .with_min_copies(if below(4 * size) == 0 { below(copies + 1).into() } else { 0 });
        if below(4) == 0 {
            item = item.with_rotation(below(2) == 0);
        }
        if below(6 * size) == 0 {
            item = item.with_pin(
                Pin::new(below(containers) as usize, below(3), below(3))
                    .with_rotated(below(3) == 0),
            );
        }
        builder = builder.item(item);
    }
    if below(4) == 0 { builder.max_weight(below(14 * size).into()) } else { builder }
}

/// Containers as (width, height) and items as (width, height, copies), worth their area.
pub(crate) fn rectangles(containers: &[(u32, u32)], items: &[(u32, u32, u64)]) -> ProblemBuilder {
    Problem::builder()
        .containers(containers.iter().map(|&(width, height)| Container::new(width, height)))
        .items(
            items
                .iter()
                .map(|&(width, height, copies)| Item::rectangle(width, height).with_copies(copies)),
        )
}
