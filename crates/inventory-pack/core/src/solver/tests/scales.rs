//! Twins that differ only in scale, up to the limits: no proof may rest on one.

use itertools::iproduct;

use super::proven;
use crate::limits::{MAX_ITEM_WEIGHT, MAX_LENGTH};
use crate::testing::{random_objective_problem, random_stock_problem};
use crate::*;

/// The problem with every length multiplied, and its weights as large as they may be.
fn magnified(problem: &Problem, factor: u32) -> Result<Problem, ProblemError> {
    let mut twin = problem.clone();
    let scale = |length: &mut u32| *length = length.saturating_mul(factor);
    let heavier = |weight: &mut u64| *weight *= MAX_ITEM_WEIGHT / 10;
    scale(&mut twin.spacing);
    twin.max_weight.iter_mut().for_each(heavier);
    for container in &mut twin.containers {
        container.cost = Some(container.cost());
        let width = (!container.is_width_open).then_some(&mut container.width);
        let height = (!container.is_height_open).then_some(&mut container.height);
        [width, height, Some(&mut container.margin)].into_iter().flatten().for_each(scale);
        for Rect { x, y, width, height } in &mut container.blocked {
            [x, y, width, height].into_iter().for_each(scale);
        }
        container.max_weight.iter_mut().for_each(heavier);
    }
    for item in &mut twin.items {
        [&mut item.width, &mut item.height].into_iter().for_each(scale);
        item.pins.iter_mut().flat_map(|pin| [&mut pin.x, &mut pin.y]).for_each(scale);
        heavier(&mut item.weight);
    }
    twin.into_builder().build()
}

fn is_past_a_limit(error: &ProblemError) -> bool {
    matches!(error.kind(), ProblemErrorKind::PastLimit { .. })
}

fn planned(problem: &Problem) -> Plan {
    minimize(problem, &Options::default().with_steps(3_000_000)).unwrap()
}

#[test]
fn a_twin_has_the_same_least_value_or_is_refused_and_no_bound_rests_on_the_limit() {
    let (mut proofs, mut refusals) = (0, 0);
    for (seed, &objective) in iproduct!(0..250, Objective::all()) {
        let problem = random_objective_problem(seed, objective);
        let least = planned(&problem).value();
        let power = match objective {
            Objective::Height => 1,
            Objective::Area => 2,
            _ => 0,
        };
        for factor in [15_625, MAX_LENGTH / 12, MAX_LENGTH / 7, MAX_LENGTH / 5] {
            let least = least.map(|value| value * u64::from(factor).pow(power));
            let plan = match magnified(&problem, factor) {
                Ok(twin) => planned(&twin),
                Err(error) => {
                    assert!(is_past_a_limit(&error) && factor > 15_625, "{error}");
                    refusals += 1;
                    continue;
                }
            };
            if matches!(plan.status(), Status::Optimal | Status::Infeasible) {
                assert_eq!(plan.value(), least, "{objective} {seed} {factor}");
                proofs += 1;
            } else {
                assert!(
                    least.is_none() || plan.lower_bound() <= least,
                    "{objective} {seed} {factor}"
                );
            }
        }
    }
    assert!(proofs > 2000 && refusals > 100, "{proofs} and {refusals}");
}

#[test]
fn a_twin_has_the_same_profit() {
    for seed in 0..250 {
        let problem = random_stock_problem(seed);
        let best = proven(&problem);
        for factor in [15_625, MAX_LENGTH / 12] {
            assert_eq!(proven(&magnified(&problem, factor).unwrap()), best, "{seed} {factor}");
        }
    }
}

#[test]
fn an_open_side_is_no_wall() {
    let refusal = |builder: ProblemBuilder| builder.build().unwrap_err().to_string();
    let strip =
        |width| Problem::builder().minimize(Objective::Height).container(Container::strip(width));
    let panels = Item::rectangle(30_015_625, 48_000_000).with_copies(25);
    assert!(refusal(strip(54_000_000).item(panels.clone())).contains("left open"));
    let too_narrow = strip(30_000_000).item(panels).build().unwrap();
    assert_eq!(planned(&too_narrow).status(), Status::Infeasible);

    let slats = [600_000_000, 500_015_625].map(|width| Item::rectangle(width, 10_000_000));
    assert!(
        refusal(Problem::builder().minimize(Objective::Area).items(slats)).contains("left open")
    );

    // Only a blocked area keeps this one from fitting under the limit.
    let choked = Container::strip(5).with_blocked(Rect::new(2, 0, 1, MAX_LENGTH));
    let builder = Problem::builder().minimize(Objective::Height).container(choked);
    let plan = planned(&builder.item(Item::rectangle(4, 4)).build().unwrap());
    assert_eq!(
        (plan.status(), plan.lower_bound()),
        (Status::Unknown, Some(u64::from(MAX_LENGTH) + 1))
    );

    // One row of these wastes nothing, and passes the limit. Within it, 37 leave a gap in any box.
    let tiles = Item::rectangle(50_000_000, 50_000_000).with_copies(37);
    let plan = planned(&Problem::builder().minimize(Objective::Area).item(tiles).build().unwrap());
    assert_eq!(
        (plan.status(), plan.lower_bound()),
        (Status::Feasible, Some(37 * 50_000_000u64.pow(2)))
    );
}
