//! Each search, bound and reduction alone, against filling the bin cell by cell.

mod tiling;

use itertools::Itertools;

use super::grid::{Tiler, Tiles};
use super::*;
use crate::model::{Rect, disjoint_union};
use crate::solver::bounds::bars;

/// Covers the first free cell with some copy or with waste, in every way.
fn fits_by_cells(
    bin: &Bin,
    lots: &mut [Lot],
    taken: &mut Vec<Rect>,
    first: u32,
    slack: u64,
) -> bool {
    let is_free = |rect: Rect, taken: &[Rect]| {
        Rect::new(0, 0, bin.width, bin.height).contains(&rect)
            && !taken.iter().chain(&bin.blocks).any(|other| other.overlaps(&rect))
    };
    let at =
        |cell: u32, (width, height)| Rect::new(cell % bin.width, cell / bin.width, width, height);
    if total_count(lots) == 0 {
        return true;
    }
    let Some(cell) = (first..bin.width * bin.height).find(|&cell| is_free(at(cell, (1, 1)), taken))
    else {
        return false;
    };
    for lot in 0..lots.len() {
        for rect in lots[lot].shape.sizes().map(|size| at(cell, size)) {
            if lots[lot].count > 0 && is_free(rect, taken) {
                lots[lot].count -= 1;
                taken.push(rect);
                let fits = fits_by_cells(bin, lots, taken, cell + 1, slack);
                taken.pop();
                lots[lot].count += 1;
                if fits {
                    return true;
                }
            }
        }
    }
    slack > 0 && fits_by_cells(bin, lots, taken, cell + 1, slack - 1)
}

/// Nearly full bins, each with whether its lots fit.
fn tight_cases(count: u64) -> impl Iterator<Item = (Bin, Vec<Lot>, bool)> {
    (0..count).filter_map(|seed| {
        let mut random = Random::new(seed);
        let mut below = |limit: u32| random.below(limit as usize) as u32;
        let (width, height) = (4 + below(5), 4 + below(4));
        let blocks = (0..below(6).saturating_sub(3))
            .map(|_| Rect::new(below(width - 1), below(height - 1), 1 + below(2), 1 + below(2)));
        let bin = Bin {
            width,
            height,
            blocks: disjoint_union(&blocks.collect_vec()),
            max_weight: UNLIMITED,
        };
        let (mut lots, turning) = (Vec::new(), below(3));
        for _ in 0..12 {
            let shape = Shape::new(1 + below(5), 1 + below(4), below(2) < turning);
            let lot = Lot { shape, weight: 0, count: 1 + below(3) / 2 };
            if shape.fits(width, height)
                && total_area(&lots) + total_area(&[lot]) <= bin.open_area()
            {
                lots.push(lot);
            }
        }
        let mut lots = standardise(lots.into_iter());
        let slack = bin.open_area() - total_area(&lots);
        (!lots.is_empty() && total_count(&lots) <= 9).then(|| {
            let fits = fits_by_cells(&bin, &mut lots, &mut Vec::new(), 0, slack);
            (bin, lots, fits)
        })
    })
}

fn assert_true_to(verdict: &Verdict, bin: &Bin, lots: &[Lot], fits: bool) {
    match verdict {
        Verdict::Unsettled => {}
        Verdict::Impossible => assert!(!fits, "{bin:?} {lots:?}"),
        Verdict::Fits(spots) => {
            for (index, lot) in (0..).zip(lots) {
                let has_shape = |spot: &&Spot| {
                    spot.piece == index
                        && lot.shape.sizes().contains(&(spot.rect.width, spot.rect.height))
                };
                assert_eq!(
                    spots.iter().filter(has_shape).count(),
                    lot.count as usize,
                    "{bin:?} {lots:?}"
                );
            }
            let rects =
                spots.iter().map(|spot| spot.rect).chain(bin.blocks.iter().copied()).collect_vec();
            assert!(
                rects.iter().all(|rect| Rect::new(0, 0, bin.width, bin.height).contains(rect)),
                "{bin:?} {lots:?}"
            );
            assert!(
                rects.iter().array_combinations().all(|[a, b]| !a.overlaps(b)),
                "{bin:?} {lots:?}"
            );
        }
    }
}

#[test]
fn every_part_agrees_with_brute_force() {
    let (mut random, mut meter) = (Random::new(0), Meter::new(None, None));
    let (mut tiler, mut whole) = (Tiler::default(), OneBin::new(Random::new(1)));
    let mut settled = HashMap::<_, u32>::new();
    for (bin, lots, fits) in tight_cases(4000) {
        let (mut reduced_bin, mut reduced_lots) = (bin.clone(), lots.clone());
        let refutation = |refutes| if refutes { Verdict::Impossible } else { Verdict::Unsettled };
        let mut verdicts = vec![
            ("columns", x_search::search(&bin, &lots, &mut Effort::new(&mut meter, u64::MAX))),
            ("whole", whole.fit(&bin, &lots, 100_000, &mut meter)),
            ("dive", dive::search(&bin, &lots, &mut random, &mut Effort::new(&mut meter, 5000))),
            ("bars", refutation(bars::refutes(&bin, &lots, &mut meter))),
            (
                "reduce",
                refutation(
                    one_bin::reduce(&mut reduced_bin, &mut reduced_lots, &mut Vec::new()).is_none(),
                ),
            ),
        ];
        let narrowed = lots
            .iter()
            .map(|lot| Lot { shape: lot.shape.within(bin.width, bin.height).unwrap(), ..*lot })
            .collect_vec();
        if grid::suits(&bin, &lots) {
            let thorough =
                grid::search(&bin, &narrowed, &mut random, &mut Effort::new(&mut meter, 2_000_000));
            verdicts.push(("thorough grid", thorough));
            verdicts.push((
                "grid",
                grid::search(&bin, &narrowed, &mut random, &mut Effort::new(&mut meter, 20_000)),
            ));
        }
        if let Some(tiles) = Tiles::new(&bin, &narrowed) {
            verdicts.push(("colouring", refutation(!tiles.balance())));
            verdicts.push((
                "tiler",
                tiler.search(&bin, tiles, &mut random, &mut Effort::new(&mut meter, 1_000_000)),
            ));
        }
        for (name, verdict) in verdicts {
            assert!(verdict != Verdict::Unsettled || !["columns", "tiler"].contains(&name));
            assert_true_to(&verdict, &bin, &lots, fits);
            *settled.entry((name, fits)).or_default() += u32::from(verdict != Verdict::Unsettled);
        }
    }
    let expected = [
        ("columns", true),
        ("columns", false),
        ("grid", true),
        ("grid", false),
        ("dive", true),
        ("bars", false),
        ("reduce", false),
    ];
    assert!(expected.iter().all(|key| settled[key] >= 100), "{settled:?}");
}
