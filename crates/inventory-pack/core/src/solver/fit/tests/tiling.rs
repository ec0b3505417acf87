//! The tiler, on bins with enough copies for its memory of dead ends to count.

use super::*;

fn cut_up(width: u32, height: u32, cuts: u32, random: &mut Random) -> Vec<(u32, u32)> {
    let parts = crate::testing::cut_up((width, height), cuts as usize + 1, false, random);
    parts.iter().map(|part| (part.width, part.height)).collect()
}

/// Bins with lots that fill them, or all but one cell, each with whether they fit.
fn tiling_cases(count: u32) -> impl Iterator<Item = (Bin, Vec<Lot>, bool)> {
    let mut random = Random::new(1);
    (0..count).map(move |case| {
        let (width, height) = (8 + case % 5, 8 + case % 4);
        let bin = Bin::new(width, height, Blocks::default());
        let mut parts = cut_up(width, height, 9 + case % 3 / 2, &mut random);
        // Turning some keeps the area, and often spoils the fit.
        parts
            .iter_mut()
            .filter(|part| part.0.max(part.1) <= 8)
            .take(case as usize % 9)
            .for_each(|part| *part = (part.1, part.0));
        if let Some(part) = parts.iter_mut().find(|part| case % 7 < 3 && part.0 == 1 && part.1 > 1)
        {
            part.1 -= 1;
        }
        let lots = standardise(
            parts
                .into_iter()
                .map(|(width, height)| Lot::rectangles(Shape::new(width, height, false), 1)),
        );
        let slack = bin.open_area() - total_area(&lots);
        let fits = fits_by_cells(&bin, &mut lots.clone(), &mut Vec::new(), 0, slack);
        (bin, lots, fits)
    })
}

#[test]
fn the_tiler_agrees_with_brute_force_however_often_it_is_interrupted() {
    let mut random = Random::new(1);
    // One tiler takes every case, so that a dead end of one would show if it leaked into another.
    let mut tiler = Tiler::default();
    let mut seen = HashMap::<_, u32>::new();
    for (bin, lots, fits) in tiling_cases(400) {
        let tiles = Tiles::new(&bin, &lots).unwrap();
        assert!(tiles.balance() || !fits, "{bin:?} {lots:?}");
        let setup = 200 * u64::from(total_count(&lots) * (bin.width + bin.height));
        let mut attempts = (1..20).map(|attempt| {
            let work = setup + (1000 << (2 * attempt));
            complete(async |meter| {
                tiler.search(&bin, tiles.clone(), &mut random, Effort::new(meter, work)).await
            })
        });
        let verdict = attempts.find(|verdict| *verdict != Verdict::Unsettled).unwrap();
        assert_true_to(&verdict, &bin, &lots, fits);
        let kind = if !tiles.balance() {
            "refuted by colouring"
        } else if total_area(&lots) < bin.open_area() {
            "a spare cell"
        } else {
            "exact"
        };
        *seen.entry((kind, fits)).or_default() += 1;
    }
    assert!(seen.len() == 5 && seen.values().all(|&count| count >= 10), "{seen:?}");
}

fn assert_tiled(width: u32, height: u32, cuts: u32, random: &mut Random) {
    let bin = Bin::new(width, height, Blocks::default());
    let parts = cut_up(width, height, cuts, random).into_iter();
    let lots = standardise(
        parts.map(|(width, height)| Lot::rectangles(Shape::new(width, height, false), 1)),
    );
    let tiles = Tiles::new(&bin, &lots).unwrap();
    let verdict = complete(async |meter| {
        Tiler::default().search(&bin, tiles, random, Effort::new(meter, u64::MAX)).await
    });
    assert!(verdict.is_settled());
    assert_true_to(&verdict, &bin, &lots, true);
}

#[test]
fn the_tiler_finds_tilings_of_the_largest_bin_that_it_takes() {
    let mut random = Random::new(2);
    (1..=14).for_each(|cuts| assert_tiled(63, 63, cuts, &mut random));
}

/// Small copies tile a bin in so many ways that even a random path down the tree can end in a tiling.
#[test]
fn the_tiler_finds_planted_tilings_of_up_to_60_copies() {
    let mut random = Random::new(3);
    (10..60).for_each(|cuts| assert_tiled(7 + cuts % 6, 8 + cuts % 5, cuts, &mut random));
}
