use std::borrow::Cow;
use std::time::Duration;

use super::*;
use crate::model::check;
use crate::testing::random_job;
use crate::{CutPlanDocument, Planning};

#[test]
fn simplifying_keeps_every_part_the_rules_and_the_cost() {
    let mut simpler = 0;
    for seed in 0..24 {
        let mut batch = random_job(seed, 14, 80..900).batches()[0].clone();
        batch.problem.stages = [None, Some(2), Some(3), Some(4)][seed as usize % 4];
        batch.problem.first_cut = [None, Some(Axis::X), Some(Axis::Y)][seed as usize % 3];
        let (problem, options) = (batch.problem(), Options::default().with_steps(500));
        let start = inventory_pack_core::minimize(problem, &options).unwrap();
        let mut simplifier = Simplifier::new(&batch, start.layout(), &options, 4000).unwrap();
        let before = simplifier.simplicity;
        assert_eq!(check(problem, &simplifier.layout()), [], "seed {seed}");
        simplifier.run(&batch, &Alarm::default());
        let layout = simplifier.layout();
        assert_eq!(check(problem, &layout), [], "seed {seed}");
        assert_eq!(layout.value(problem), Some(simplifier.cost()), "seed {seed}");
        assert!(
            Some(before.cost) == start.value() && simplifier.simplicity <= before,
            "seed {seed}"
        );
        simpler += u32::from(simplifier.simplicity < before);
    }
    assert!(simpler > 20, "{simpler}");
}

#[test]
fn pauses_do_not_change_a_plan_that_counts_steps() {
    for seed in 0..4 {
        let (job, options) = (random_job(seed, 14, 80..900), Options::default().with_steps(3000));
        let mut planning = Planning::new(Cow::Borrowed(&job), &options);
        while !planning.advance_for(Duration::from_millis(2)) {
            assert!(planning.plan().unwrap().status().has_layout());
        }
        let [paused, unbroken] = [planning.plan(), job.plan(&options)].map(Result::unwrap);
        assert_eq!(CutPlanDocument::from(&paused), CutPlanDocument::from(&unbroken), "seed {seed}");
    }
}
