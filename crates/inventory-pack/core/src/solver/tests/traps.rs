//! The kinds of case that packers are known to get wrong.

use super::{proven, solved};
use crate::testing::rectangles;
use crate::{Container, Fit, Item, Options, Problem, ProblemBuilder, Reason, fit_all};

fn fits(builder: ProblemBuilder) -> bool {
    match fit_all(&builder.build().unwrap(), &Options::default()).unwrap() {
        Fit::Yes(_) => true,
        Fit::No => false,
        Fit::Unsettled => panic!("not settled"),
    }
}

#[test]
fn areas_past_32_bits_do_not_wrap() {
    assert_eq!(
        proven(&rectangles(&[(70_001, 300_000)], &[(70_000, 99_999, 4)]).build().unwrap()),
        Some(3 * 70_000 * 99_999)
    );
}

#[test]
fn an_item_that_fits_only_when_turned_is_turned() {
    assert!(fits(rectangles(&[(50, 300)], &[(60, 20, 9)]).rotation(true)));
    assert!(!fits(rectangles(&[(50, 300)], &[(60, 20, 1)])));
}

#[test]
fn an_item_of_full_height_leaves_room_beside_it() {
    assert!(fits(rectangles(&[(500, 500)], &[(450, 70, 1), (50, 500, 1)])));
}

#[test]
fn the_most_copies_may_need_both_orientations() {
    assert_eq!(
        proven(&rectangles(&[(22, 16)], &[(5, 3, 99)]).rotation(true).build().unwrap()),
        Some(23 * 15)
    );
}

#[test]
fn many_equal_squares_fit_and_one_more_is_a_proven_no() {
    assert!(fits(rectangles(&[(999, 999)], &[(40, 40, 576)])));
    assert!(!fits(rectangles(&[(999, 999)], &[(40, 40, 577)])));
}

#[test]
fn a_pinwheel_is_found() {
    assert!(fits(rectangles(&[(101, 103)], &[(61, 39, 4)]).rotation(true)));
    assert!(!fits(rectangles(&[(101, 103)], &[(61, 39, 4)])));
}

#[test]
fn allowing_rotation_keeps_an_exact_fit() {
    assert!(fits(rectangles(&[(6, 10)], &[(3, 5, 4)]).rotation(true)));
}

#[test]
fn a_kerf_lies_between_items_and_not_at_the_walls() {
    assert!(fits(
        rectangles(&[(1006, 403)], &[(250, 200, 4), (500, 200, 1), (333, 200, 1)]).spacing(2)
    ));
    assert!(!fits(rectangles(&[(1005, 200)], &[(250, 200, 4)]).spacing(2)));
}

#[test]
fn long_items_are_shared_between_panels() {
    assert!(fits(rectangles(&[(900, 10), (900, 10)], &[(300, 10, 2), (550, 10, 2)])));
}

#[test]
fn a_search_cut_short_is_not_a_no() {
    let problem = rectangles(&[(22, 16)], &[(5, 3, 23)]).rotation(true).build().unwrap();
    assert_eq!(fit_all(&problem, &Options::default().with_steps(0)), Ok(Fit::Unsettled));
}

#[test]
fn what_all_fits_goes_in_the_earliest_containers() {
    // The first container takes these only as a pinwheel.
    let problem = rectangles(&[(5, 5), (9, 9), (9, 9)], &[(3, 2, 4), (1, 1, 1)])
        .rotation(true)
        .build()
        .unwrap();
    let solution = solved(&problem, 100_000);
    assert_eq!(
        solution.placements().iter().map(|placement| placement.container()).collect::<Vec<_>>(),
        [0; 5]
    );
}

#[test]
fn each_item_left_out_has_its_reason() {
    let problem = Problem::builder()
        .container(Container::new(2, 2).with_max_weight(5))
        .items([
            Item::rectangle(3, 1),
            Item::rectangle(1, 1).with_weight(6),
            Item::rectangle(2, 2).with_copies(3),
        ])
        .build()
        .unwrap();
    let left_out = solved(&problem, 1000).layout().left_out(&problem);
    let reasons: Vec<_> =
        left_out.iter().map(|out| (out.item(), out.copies(), out.reason())).collect();
    assert_eq!(
        reasons,
        [(0, 1, Reason::TooLarge), (1, 1, Reason::TooHeavy), (2, 2, Reason::NoRoom)]
    );
}
