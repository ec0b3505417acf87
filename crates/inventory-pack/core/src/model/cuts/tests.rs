use itertools::Itertools;

use super::*;
use crate::model::{Container, Fault, Item, ProblemBuilder};
use crate::random::Random;

/// The definition: whether so many stages suffice, by trying every cut and every end of a stage.
fn comes_apart(rects: &[Rect], axis: Axis, stages: u32, kerf: u32) -> bool {
    if rects.len() < 2 || stages == 0 {
        return rects.len() < 2;
    }
    let is_good_cut = |at: u32| {
        let (low, high): (Vec<Rect>, Vec<Rect>) =
            rects.iter().partition(|rect| axis.end(rect) <= at);
        !high.is_empty()
            && high.iter().all(|rect| axis.start(rect) >= at + kerf)
            && [low, high].iter().all(|side| comes_apart(side, axis, stages, kerf))
    };
    rects.iter().any(|rect| is_good_cut(axis.end(rect)))
        || comes_apart(rects, axis.other(), stages - 1, kerf)
}

/// Up to seven rectangles within 1 to 13 on both axes, the kerf apart.
fn scattered(random: &mut Random, kerf: u32) -> Vec<Rect> {
    let mut rects: Vec<Rect> = Vec::new();
    for _ in 0..1 + random.below(40) {
        let mut number = |limit| 1 + random.below(limit) as u32;
        let rect = Rect::new(number(8), number(8), number(5), number(5));
        if rects.len() < 7
            && !rects.iter().any(|other| other.grown(kerf).overlaps(&rect.grown(kerf)))
        {
            rects.push(rect);
        }
    }
    rects
}

fn laid_out(builder: ProblemBuilder, rects: &[Rect]) -> (Problem, Layout) {
    let items = rects.iter().map(|rect| Item::rectangle(rect.width, rect.height));
    let places =
        rects.iter().enumerate().map(|(item, rect)| Placement::new(item, 0, rect.x, rect.y));
    (builder.items(items).build().unwrap(), places.collect())
}

/// Makes the cuts, and sees that they leave just the items and the offcuts.
fn assert_frees(list: &CutSequence, sheet: Rect, rects: &[Rect], kerf: u32) {
    let mut pieces = std::collections::BTreeSet::from([sheet]);
    for cut in list.cuts() {
        assert!(pieces.remove(&cut.piece()), "{cut:?} in {rects:?}");
        assert!(!cut.halves(kerf).contains(&Some(cut.piece())), "{cut:?} in {rects:?}");
        pieces.extend(cut.halves(kerf).into_iter().flatten());
    }
    itertools::assert_equal(&pieces, rects.iter().chain(list.offcuts()).sorted());
}

/// The list passes under its own number of stages, and not under one fewer.
fn assert_replay_counts_alike(problem: &Problem, layout: &Layout, list: &CutSequence) {
    let stated = |cut: &Cut| {
        let (from, to) = (cut.from().into(), cut.to().into());
        StatedCut { container: 0, container_copy: 0, axis: cut.axis, at: cut.at, from, to }
    };
    let cuts = list.cuts.iter().map(stated).collect_vec();
    let under =
        |stages| replay(&Problem { stages: Some(stages), ..problem.clone() }, layout, &cuts);
    assert_eq!(under(list.stages()), [], "{list:?}");
    // A piece that passes a stage uncut has its next cuts in the stage before, so a replay may count fewer.
    if list.cuts.iter().all(|cut| cut.stage < 3) && list.stages() > 0 {
        assert!(matches!(under(list.stages() - 1)[..], [Fault::CutPastStages { .. }]), "{list:?}");
    }
}

#[test]
fn stages_and_cuts_agree_with_trying_every_cut() {
    let mut random = Random::new(1);
    let mut refused = 0;
    for round in 0..3000 {
        let (kerf, limit) = (round % 3, 1 + round / 3 % 7);
        let rects = scattered(&mut random, kerf);
        let first_cut = [None, Some(Axis::X), Some(Axis::Y)][random.below(3)];
        let suffice = |&stages: &u32| {
            Axis::firsts(first_cut).any(|axis| comes_apart(&rects, axis, stages, kerf))
        };
        let needed = (0..8).find(suffice);
        assert_eq!(stages_needed(&rects, kerf, first_cut), needed, "{rects:?}");
        let sheet = Container::new(15, 14).with_margin(1);
        let (problem, layout) =
            laid_out(Problem::builder().container(sheet).spacing(kerf).stages(limit), &rects);
        let problem = Problem { first_cut, ..problem };
        match (layout.patterns(&problem)[0].cuts(&problem).map_err(|error| error.kind()), needed) {
            (Ok(list), Some(needed)) => {
                assert!((needed..=limit).contains(&list.stages()), "{rects:?}");
                assert_frees(&list, Rect::new(1, 1, 13, 12), &rects, kerf);
                let odd_axis =
                    |cut: &Cut| if cut.stage % 2 == 1 { cut.axis } else { cut.axis.other() };
                assert!(list.cuts.iter().map(odd_axis).chain(first_cut).all_equal(), "{rects:?}");
                assert_replay_counts_alike(&problem, &layout, &list);
            }
            (Err(kind), Some(needed)) if needed > limit => {
                assert_eq!(kind, CutErrorKind::TooManyStages { needed, limit });
            }
            (Err(CutErrorKind::Uncuttable), None) => refused += 1,
            other => panic!("{other:?} for {rects:?}"),
        }
    }
    assert!(refused > 10);
}

/// Strips that are peeled off a square from each side in turn, and the square that they leave.
fn spiral(strips: u32, side: u32) -> (Vec<Rect>, Rect) {
    let mut rest = Rect::new(0, 0, side, side);
    let peel = |nth: u32| {
        let axis = [Axis::X, Axis::Y][nth as usize % 2];
        let (start, end) = (axis.start(&rest), axis.end(&rest));
        let [strip, kept] = if nth % 4 < 2 {
            [(start, start + 1), (start + 1, end)]
        } else {
            [(end - 1, end), (start, end - 1)]
        };
        let strip = axis.part(&rest, strip.0, strip.1);
        rest = axis.part(&rest, kept.0, kept.1);
        strip
    };
    ((0..strips).map(peel).collect(), rest)
}

#[test]
fn deep_stages_agree_with_shallow_ones() {
    let mut random = Random::new(2);
    for round in 0..500 {
        let strips = 22 + round % 12;
        let (mut rects, core) = spiral(strips, 40);
        let inner = scattered(&mut random, 0);
        let next = [Axis::X, Axis::Y][strips as usize % 2];
        let needed = (0..8).find(|&stages| comes_apart(&inner, next, stages, 0));
        // Cuts along the last strip belong to its stage.
        let sooner = (1..8).find(|&stages| comes_apart(&inner, next.other(), stages, 0));
        assert_eq!(needed.is_some(), sooner.is_some());
        rects.extend(inner.iter().map(|rect| Rect {
            x: rect.x + core.x,
            y: rect.y + core.y,
            ..*rect
        }));
        assert_eq!(
            stages_needed(&rects, 0, None),
            sooner.map(|stages| strips - 1 + stages),
            "{inner:?}"
        );
        let (problem, layout) =
            laid_out(Problem::builder().container(Container::new(40, 40)), &rects);
        if let Ok(list) = layout.patterns(&problem)[0].cuts(&problem) {
            assert_frees(&list, Rect::new(0, 0, 40, 40), &rects, 0);
        }
    }
}

#[test]
fn a_long_spiral_takes_a_stage_for_each_strip() {
    let (rects, _) = spiral(30_000, 20_000);
    assert_eq!(stages_needed(&rects, 0, None), Some(29_999));
}

#[test]
fn strips_come_first_and_short_ones_share_an_offcut_if_the_stages_allow() {
    let rects = [Rect::new(0, 0, 10, 2), Rect::new(0, 2, 3, 4), Rect::new(0, 6, 3, 4)];
    let cut = |stages| {
        let builder = Problem::builder().container(Container::new(10, 10)).stages(stages);
        let (problem, layout) = laid_out(builder, &rects);
        let list = layout.patterns(&problem)[0].cuts(&problem).unwrap();
        let cuts = list.cuts().iter().map(|cut| format!("{}{}", cut.axis(), cut.at())).join(" ");
        (cuts, list.offcuts()[0].area())
    };
    assert_eq!(cut(2), ("y2 y6 x3 x3".to_owned(), 28));
    assert_eq!(cut(3), ("y2 x3 y6".to_owned(), 56));
}

#[test]
fn each_copy_has_its_cuts_and_a_strip_ends_at_its_value() {
    let part = Item::rectangle(4, 3).with_copies(3);
    let builder = Problem::builder().item(part).spacing(2);
    let sheets = builder.clone().container(Container::new(5, 3).with_copies(3)).build().unwrap();
    let in_copy = |(copy, x)| Placement::new(0, 0, x, 0).with_container_copy(copy);
    let layout: Layout = [(2, 0), (1, 1), (0, 0)].into_iter().map(in_copy).collect();
    let cuts = layout.cuts(&sheets).unwrap();
    itertools::assert_equal(
        cuts.iter().map(|cut| (cut.container_copy(), cut.at())),
        [(0, 4), (1, -1), (2, 4)],
    );
    let roll = builder.container(Container::strip(4)).minimize(Objective::Height).build().unwrap();
    let layout: Layout = [0, 5, 10].map(|y| Placement::new(0, 0, 0, y)).into_iter().collect();
    itertools::assert_equal(layout.cuts(&roll).unwrap().iter().map(Cut::at), [3, 8]);
}
