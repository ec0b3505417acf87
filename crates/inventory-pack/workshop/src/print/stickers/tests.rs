//! What must hold of any plan's labels.

use inventory_pack_core::Options;

use super::*;
use crate::print::tests::{ink, meet, texts};
use crate::testing::random_job;

/// The texts that start on each label of a plan, blank ones too.
fn labels(plan: &CutPlan<'_>, stock: LabelStock, used: usize) -> Vec<(Area, Vec<Text>)> {
    let ruler = Ruler::built_in();
    let on_page = |page: Page| {
        (0..stock.labels_per_page()).map(move |place| {
            let label = stock.label(place);
            let is_on = |text: &&Text| meet(label, Area::around(text.at, 0.0, 0.0));
            (label, texts(&page).filter(is_on).cloned().collect())
        })
    };
    pages(plan, stock, used, &ruler).flat_map(on_page).collect()
}

#[test]
fn no_text_meets_another_or_leaves_its_label() {
    let (mut job, ruler) = (random_job(4, 5, 60..1100), Ruler::built_in());
    job.batches[0].material = Some("Birch plywood, exterior, with a phenolic face".into());
    for (index, part) in job.batches[0].parts.iter_mut().enumerate() {
        (part.copies, part.finished, part.group) = (2, Some((12345, 67890)), Some("doors".into()));
        let text =
            ["Unterschrankseitenwand", "side of the base ", "جانب الخزانة ", "地柜侧板"][index % 4];
        part.name = Some(text.repeat(1 + 2 * index).into());
        part.others = vec![("Cabinet".into(), text.repeat(index).into()); index];
    }
    let plan = job.plan(&Options::default().with_steps(50)).unwrap();
    for &stock in LabelStock::ALL {
        for (label, texts) in labels(&plan, stock, 0) {
            let inks = texts.iter().map(|text| (&text.words, ink(&ruler, text))).collect_vec();
            for (index, &(words, ink)) in inks.iter().enumerate() {
                let room = [
                    ink.left - label.left,
                    ink.top - label.top,
                    label.right() - ink.right(),
                    label.bottom() - ink.bottom(),
                ];
                assert!(room.iter().all(|&room| room >= 4.9), "{stock}: {words} {room:?}");
                assert_eq!(
                    inks[..index].iter().find(|&&(_, other)| meet(ink, other)),
                    None,
                    "{stock}: {words}"
                );
            }
        }
    }
}

#[test]
fn each_part_has_a_label_in_the_order_of_the_cuts_after_those_that_are_used() {
    let job = random_job(2, 12, 100..1100);
    let plan = job.plan(&Options::default().with_steps(200)).unwrap();
    let mut expected = vec![None; 5];
    for layout in plan.layouts() {
        for sheet in layout.numbers() {
            for outcome in steps(layout).iter().flat_map(|step| [step.at_fence, step.beyond]) {
                if let Outcome::Part(part) = outcome {
                    expected.push(Some([key(part), format!("Sheet {sheet}")]));
                }
            }
        }
    }
    let copies: u64 = job.batches[0].parts.iter().map(Part::copies).sum();
    assert_eq!(expected.len() as u64, 5 + copies);
    expected.resize(expected.len().next_multiple_of(21), None);
    let printed = labels(&plan, LabelStock::L7160, 5).into_iter().map(|(_, texts)| {
        let at_right = texts.into_iter().filter(|text| text.anchor == Anchor::End);
        at_right.map(|text| text.words).filter(|words| !words.contains(" of ")).next_array()
    });
    assert_eq!(printed.collect_vec(), expected);
}
