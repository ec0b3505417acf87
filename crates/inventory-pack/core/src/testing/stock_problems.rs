//! Random problems with containers in stock or an objective, small enough for brute force.

use std::ops::RangeInclusive;

use crate::model::{Container, Item, Objective, Pin, Problem, ProblemBuilder, Rect};
use crate::random::Random;

/// The most area in which brute force can quickly try every layout of an unlimited item.
const ROOM_FOR_UNLIMITED: u32 = 24;

/// A problem for [`least_value`](super::least_value()) that mixes every rule. Some are infeasible.
pub(crate) fn random_objective_problem(seed: u64, objective: Objective) -> Problem {
    first_valid(seed, |dice| {
        let containers = match objective {
            Objective::Containers => (0..dice.roll(1..=3)).map(|_| dice.sheet()).collect(),
            Objective::Height | Objective::Area => vec![dice.measured_container(objective)],
        };
        let mut copies_left = dice.roll(3..=5);
        let mut items = Vec::new();
        while copies_left > 0 {
            let copies = [0, 1, 1, 1, 1, 2, 2, 3][dice.roll(0..=7) as usize].min(copies_left);
            copies_left -= copies;
            items.push(dice.item(containers.len()).with_copies(copies.into()));
        }
        dice.rules().minimize(objective).containers(containers).items(items)
    })
}

/// A problem for [`best_profit`](super::best_profit) that mixes every rule with copies of
/// containers, and with unlimited containers or unlimited items.
pub(crate) fn random_stock_problem(seed: u64) -> Problem {
    first_valid(seed, |dice| {
        let (containers, has_unlimited_items) = (dice.roll(1..=2), dice.one_in(2));
        let mut builder = dice.rules();
        for _ in 0..containers {
            let bare = Container::new(dice.roll(4 - containers..=5 - containers), dice.roll(2..=3));
            let room = if has_unlimited_items { ROOM_FOR_UNLIMITED / containers } else { u32::MAX };
            let copies =
                dice.roll(2 - containers..=4 - containers).min(room / (bare.width * bare.height));
            let container = dice.with_rules(bare);
            builder = builder.container(if !has_unlimited_items && dice.one_in(4) {
                container.with_unlimited_copies()
            } else {
                container.with_copies(copies.into())
            });
        }
        for nth in 0..dice.roll(2..=3) {
            let item = dice.item(containers as usize);
            let copies = if nth == 0 { dice.roll(1..=2) } else { 1 };
            let least = if dice.one_in(5) { dice.roll(1..=copies) } else { 0 };
            let item = item.with_copies(copies.into()).with_min_copies(least.into());
            // Small items without a limit have too many layouts to try.
            let is_unlimited =
                has_unlimited_items && item.area() >= 3 && (nth == 0 || dice.one_in(2));
            builder = builder.item(if is_unlimited { item.with_unlimited_copies() } else { item });
        }
        builder
    })
}

/// Random pins are often illegal, so it draws until a problem builds.
fn first_valid(seed: u64, draw: impl Fn(&mut Dice) -> ProblemBuilder) -> Problem {
    let mut dice = Dice(Random::new(seed));
    loop {
        if let Ok(problem) = draw(&mut dice).build() {
            return problem;
        }
    }
}

struct Dice(Random);

impl Dice {
    fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.0.below((range.end() - range.start() + 1) as usize) as u32
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.roll(1..=chances) == 1
    }

    fn rules(&mut self) -> ProblemBuilder {
        let builder = Problem::builder().rotation(self.one_in(2)).spacing(self.one_in(5).into());
        if self.one_in(8) { builder.max_weight(self.roll(4..=16).into()) } else { builder }
    }

    /// A container with a stock, and perhaps a cost.
    fn sheet(&mut self) -> Container {
        let bare = Container::new(self.roll(3..=5), self.roll(2..=4));
        let mut sheet = self.with_rules(bare);
        if self.one_in(2) {
            sheet = sheet.with_cost(self.roll(0..=6).into());
        }
        if self.one_in(2) {
            sheet.with_unlimited_copies()
        } else {
            sheet.with_copies(self.roll(0..=3).into())
        }
    }

    fn measured_container(&mut self, objective: Objective) -> Container {
        let bare = match self.roll(0..=3) {
            0 => Container::new(self.roll(3..=6), self.roll(3..=7)),
            1 | 2 if objective == Objective::Area => Container::open(),
            _ => Container::strip(self.roll(3..=6)),
        };
        self.with_rules(bare)
    }

    /// Perhaps adds blocked areas, a margin and a weight limit.
    fn with_rules(&mut self, mut container: Container) -> Container {
        if self.one_in(6) {
            // The walls move out, or the margin would leave no room.
            container.width += if container.is_width_open { 0 } else { 2 };
            container.height += if container.is_height_open { 0 } else { 2 };
            container = container.with_margin(1);
        }
        for _ in 0..self.roll(0..=5).saturating_sub(3) {
            let [x, y] =
                [container.width, container.height].map(|side| self.roll(0..=side.min(6) - 1));
            container = container.with_blocked(Rect::new(x, y, self.roll(1..=2), self.roll(1..=2)));
        }
        if self.one_in(4) { container.with_max_weight(self.roll(3..=12).into()) } else { container }
    }

    fn item(&mut self, containers: usize) -> Item {
        let mut item = Item::rectangle(self.roll(1..=3), self.roll(1..=3))
            .with_profit(self.roll(0..=19).into())
            .with_weight(self.roll(0..=4).into());
        if self.one_in(4) {
            item = item.with_rotation(self.one_in(2));
        }
        if self.one_in(6) {
            let pin = Pin::new(self.0.below(containers), self.roll(0..=2), self.roll(0..=2));
            item = item.with_pin(pin.with_rotated(self.one_in(3)));
        }
        item
    }
}
