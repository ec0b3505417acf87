//! The terminal drawing, the SVG and the summaries.

use std::collections::BTreeSet;

use inventory_pack::generate::Recipe;
use inventory_pack::render::{self, Panel, TextStyle};
use inventory_pack::{
    Container, Item, Layout, Method, Objective, Options, Origin, Pin, Placement, Problem,
    ProblemBuilder, Rect, minimize, solve,
};
use itertools::Itertools;
use roxmltree::Document;
use unicode_width::UnicodeWidthStr;

use crate::assert_has;

fn case(origin: Origin, name: &str) -> (Problem, Layout) {
    let problem = Problem::builder()
        .origin(origin)
        .rotation(true)
        .container(Container::new(4, 2).with_name("case").with_blocked(Rect::new(3, 1, 1, 1)))
        .item(Item::rectangle(1, 2).with_name(name).with_copies(9))
        .item(Item::rectangle(1, 1).with_name("key").with_pin(Pin::new(0, 2, 0)))
        .build();
    let placements = [Placement::new(0, 0, 0, 0).with_rotated(true), Placement::new(1, 0, 2, 0)];
    (problem.unwrap(), placements.into_iter().collect())
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text") || node.has_tag_name("title"));
    texts.filter_map(|node| Some(node.text()?.to_owned())).collect()
}

#[test]
fn the_drawing_shows_names_turns_pins_and_blocked_areas() {
    let (problem, layout) = case(Origin::BottomLeft, "herb");
    let expected = "\
case: 4x2, 42.8% full
┌───────────────────────┬───────┐
│   ·       ·       ·   │╱╱╱╱╱╱╱│
│                       │╱╱╱╱╱╱╱│
├───────────────┬───────┼───────┤
│      A↻       │  B*   │   ·   │
│     herb      │  key  │       │
└───────────────┴───────┴───────┘
↻ turned   * pinned   ╱ blocked   · free

   Packed  size  copies  profit
A  herb     1x2       1       2
B  key      1x1       1       1

Left out  size  copies  profit  why
herb       1x2       8       2  skipped, though it fits
";
    assert_eq!(render::text(&problem, &layout, &TextStyle::default()), expected);
}

#[test]
fn the_origin_decides_which_way_is_up() {
    let tops = [Origin::BottomLeft, Origin::TopLeft].map(|origin| {
        let (problem, layout) = case(origin, "herb");
        let row = render::text(&problem, &layout, &TextStyle::default())
            .lines()
            .position(|line| line.contains("A↻"));
        let svg = render::svg(&problem, &layout);
        let document = Document::parse(&svg).unwrap();
        let title =
            document.descendants().find(|node| node.text() == Some("herb: 1x2, profit 2")).unwrap();
        (row.unwrap(), title.parent().unwrap().attribute("y").unwrap().to_owned())
    });
    assert_eq!(tops, [(5, "64".into()), (2, "0".into())]);
}

#[test]
fn names_stay_text() {
    let (problem, layout) = case(Origin::TopLeft, "<b>&\"\u{1b}[2J\u{202e}\0");
    let svg = render::svg(&problem, &layout);
    assert_has(
        &texts(&svg).join("\n"),
        &["<b>&\"\u{fffd}[2J\u{fffd}\u{fffd}", "turned", "pinned", "blocked"],
    );
    let text = render::text(&problem, &layout, &TextStyle::default());
    assert!(!text.contains(|c: char| c == '\u{202e}' || (c.is_control() && c != '\n')), "{text:?}");
}

#[test]
fn wide_letters_keep_the_outlines_straight() {
    let (problem, layout) = case(Origin::TopLeft, "緑のハーブと赤のハーブ🌿");
    let text = render::text(&problem, &layout, &TextStyle::default());
    assert!(text.lines().skip(1).take(7).all(|line| line.width() == 33), "{text}");
    assert!(
        render::text(&problem, &layout, &TextStyle::default().with_colour(true))
            .contains("\x1b[38;5;16;48")
    );
}

#[test]
fn any_size_fits_the_screen() {
    for (width, height, longest) in [
        (4, 4, 2),
        (24, 24, 8),
        (3000, 3000, 900),
        (3000, 3000, 40),
        (5000, 1, 1),
        (1, 5000, 1),
        (1_000_000_000, 900_000_000, 300_000_000),
    ] {
        let recipe = Recipe::default()
            .with_container(width, height)
            .with_items(300)
            .with_profit_factors(0.0..=0.001);
        let problem =
            recipe.with_widths(1..=longest).with_heights(1..=longest).generate(1).unwrap();
        let solution = solve(&problem, &Options::default().with_method(Method::FgBl)).unwrap();
        for columns in [80, 200] {
            let text = render::text(
                &problem,
                solution.layout(),
                &TextStyle::default().with_columns(columns),
            );
            assert!(
                text.lines().all(|line| line.width() <= columns) && text.lines().count() < 135,
                "{text}"
            );
        }
        let svg = render::svg(&problem, solution.layout());
        let document = Document::parse(&svg).unwrap();
        let rectangles = document.descendants().filter(|node| node.has_tag_name("rect")).count();
        assert_eq!(rectangles, solution.placements().len() + 2);
        assert!(document.root_element().attribute("width").unwrap().parse::<u32>().unwrap() < 1000);
    }
}

#[test]
fn panels_stand_side_by_side_under_their_captions() {
    let (problem, layout) = case(Origin::TopLeft, "herb");
    let panels = ["one\na < b", "two"].map(|caption| Panel::new(&problem, &layout, caption));
    let width = |svg: &str| {
        Document::parse(svg)
            .unwrap()
            .root_element()
            .attribute("width")
            .unwrap()
            .parse::<u32>()
            .unwrap()
    };
    let (beside, below) =
        (render::svg_side_by_side(&panels, 2), render::svg_side_by_side(&panels, 1));
    assert!(width(&beside) > width(&below));
    assert_has(&texts(&beside).join("|"), &["one|a < b|", "|two|"]);
}

fn drawing(problem: &Problem, layout: &Layout) -> String {
    render::text(problem, layout, &TextStyle::default())
}

/// The containers that an SVG draws, by their walls.
fn walls(svg: &str) -> Vec<[f64; 2]> {
    let document = Document::parse(svg).unwrap();
    let walls = document.descendants().filter(|node| node.attribute("stroke-width") == Some("2"));
    walls
        .map(|node| ["width", "height"].map(|side| node.attribute(side).unwrap().parse().unwrap()))
        .collect()
}

#[test]
fn a_repeated_layout_is_drawn_once_and_an_empty_container_is_not() {
    let pallet = Container::new(4, 2).with_name("pallet");
    let builder = Problem::builder().item(Item::rectangle(2, 2).with_unlimited_copies());
    let stock = builder.clone().container(pallet.clone().with_copies(1000)).build().unwrap();
    let listed = builder.containers(vec![pallet; 1000]).build().unwrap();
    let spots = || (0..900).cartesian_product([0, 2]);
    let in_stock = spots().map(|(copy, x)| Placement::new(0, 0, x, 0).with_container_copy(copy));
    let in_list = spots().map(|(index, x)| Placement::new(0, index as usize, x, 0));
    for (problem, layout) in [(stock, in_stock.collect()), (listed, in_list.collect())] {
        let (text, svg) = (drawing(&problem, &layout), render::svg(&problem, &layout));
        let words = ["900 pallets like this", "100 containers are empty."];
        assert_has(&text, &words);
        assert_has(&texts(&svg).join("|"), &words);
        assert!(text.matches('┌').count() == 1 && !text.contains("Left out"), "{text}");
        assert_eq!(walls(&svg).len(), 1);
        let panel = render::svg_side_by_side(&[Panel::new(&problem, &layout, "")], 1);
        assert_has(&panel, &words);
        assert_eq!(walls(&render::svg(&problem, &Layout::default())).len(), 1);
    }
}

#[test]
fn equal_containers_with_names_of_their_own_keep_them() {
    let caption = |count: usize| {
        let pockets = (0..count).map(|index| Container::new(1, 1).with_name(format!("p{index}")));
        let problem =
            Problem::builder().containers(pockets).item(Item::rectangle(1, 1).with_copies(9));
        let layout = (0..count).map(|index| Placement::new(0, index, 0, 0)).collect();
        drawing(&problem.build().unwrap(), &layout).split(':').next().unwrap().to_owned()
    };
    assert_eq!([1, 3, 9].map(caption), ["p0", "each of p0, p1, p2", "p0 and 8 more like it"]);
}

#[test]
fn only_the_copy_with_the_pin_shows_it() {
    let problem = (Problem::builder().container(Container::new(1, 1).with_copies(3)))
        .item(Item::rectangle(1, 1).with_copies(3).with_pin(Pin::new(0, 0, 0)));
    let layout = (0..3).map(|copy| Placement::new(0, 0, 0, 0).with_container_copy(copy)).collect();
    let text = drawing(&problem.build().unwrap(), &layout);
    assert_has(&text, &["layout 1: 1 container", "layout 2: 2 containers"]);
    assert_eq!(text.matches("A*").count(), 1, "{text}");
}

#[test]
fn a_strip_and_a_box_are_cropped_to_what_is_used() {
    let layout = Layout::from_iter([Placement::new(0, 0, 1, 1)]);
    let cases = [
        (Objective::Height, Container::strip(10), "strip: 10x4, 37.5% full", [640.0, 256.0]),
        (Objective::Area, Container::open(), "box: 5x4, 100% full", [320.0, 256.0]),
    ];
    for ((objective, container, caption, sides), origin) in
        cases.into_iter().cartesian_product([Origin::BottomLeft, Origin::TopLeft])
    {
        let container = container.with_margin(1).with_blocked(Rect::new(1, 50, 1, 1));
        let problem = Problem::builder().minimize(objective).origin(origin).container(container);
        let problem = problem.item(Item::rectangle(3, 2)).build().unwrap();
        let (text, svg) = (drawing(&problem, &layout), render::svg(&problem, &layout));
        assert!(text.starts_with(caption) && !text.contains("blocked"), "{text}");
        assert_eq!(walls(&svg), [sides]);
        assert!(!texts(&svg).iter().any(|text| text == "blocked" || text.contains("profit")));
        assert!(walls(&render::svg(&problem, &Layout::default())).is_empty());
        assert_has(&drawing(&problem, &Layout::default()), &["Left out"]);
    }
}

/// A sheet for each item.
fn distinct_sheets(count: u32) -> (Problem, Layout) {
    let items = (0..count).map(|index| Item::rectangle(1300 + index % 997, 700 + index % 499));
    let sheet = Container::new(2440, 1220).with_unlimited_copies();
    let problem = Problem::builder().minimize(Objective::Containers).container(sheet).items(items);
    let spot = |index: u32| Placement::new(index as usize, 0, 0, 0).with_container_copy(index);
    (problem.build().unwrap(), (0..count).map(spot).collect())
}

#[test]
fn of_thousands_of_distinct_sheets_a_few_are_drawn() {
    let (problem, layout) = distinct_sheets(25_000);
    let (text, svg) = (drawing(&problem, &layout), render::svg(&problem, &layout));
    let note = |drawn: usize| format!("{} more containers are not drawn.", 25_000 - drawn);
    assert_has(&text, &[&note(text.matches("% full").count())]);
    assert_has(&svg, &[&note(walls(&svg).len())]);
    assert!(text.lines().count() < 120 && svg.len() < 200_000, "{text}");
}

#[test]
fn a_legend_has_just_the_keys_and_signs_that_its_picture_shows() {
    let mixed = |items: usize, longest: u32| {
        let recipe =
            Recipe::default().with_container(900, 700).with_items(items).with_rotation(true);
        let problem =
            recipe.with_widths(1..=longest).with_heights(1..=longest).generate(1).unwrap();
        let layout = solve(&problem, &Options::default().with_steps(0)).unwrap().into_layout();
        (problem, layout)
    };
    let is_key =
        |word: &&str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let keys = |text: &str| -> BTreeSet<String> {
        text.split(|c: char| !c.is_ascii_alphabetic()).filter(is_key).map(str::to_owned).collect()
    };
    let cases = [
        case(Origin::TopLeft, "a name that leaves no room for anything else at all"),
        mixed(12, 400),
        mixed(50, 150),
        mixed(400, 70),
        mixed(300, 8),
        distinct_sheets(30),
        distinct_sheets(500),
    ];
    let mut seen = 0;
    for (problem, layout) in cases {
        let text = drawing(&problem, &layout);
        let (picture, legend): (Vec<_>, Vec<_>) =
            text.lines().partition(|line| line.starts_with(['│', '├']));
        let (picture, legend) = (picture.join("\n"), legend.join("\n"));
        assert_eq!(keys(&picture), keys(&legend), "{text}");
        for sign in ['↻', '*', '╱', '·', '▒'] {
            assert_eq!(picture.contains(sign), legend.contains(sign), "{sign}\n{text}");
        }

        let svg = render::svg(&problem, &layout);
        let document = Document::parse(&svg).unwrap();
        let on_items = document.descendants().filter(|node| node.has_tag_name("tspan"));
        let on_items = keys(&on_items.filter_map(|node| node.text()).join(" "));
        assert_eq!(
            on_items,
            keys(&texts(&svg).iter().filter(|text| text.contains(": ")).join(" "))
        );
        // The legend's own icon is not scaled.
        let icons = |outline: &str| svg.lines().filter(|line| line.contains(outline)).count();
        assert!(icons("M9.6 7.8") != 1 && icons("M6 11.5") != 1);
        assert_eq!(icons("M9.6 7.8") > 0, svg.contains(">turned<"));
        seen += on_items.len().min(keys(&picture).len());
    }
    assert!(seen > 50);
}

fn plan_words(builder: ProblemBuilder, objective: Objective, steps: u64) -> String {
    let problem = builder.minimize(objective).build().unwrap();
    let plan = minimize(&problem, &Options::default().with_steps(steps)).unwrap();
    render::plan_summary(&problem, &plan)
}

#[test]
fn a_plan_is_told_in_the_terms_of_its_objective() {
    let squares = |copies| Problem::builder().item(Item::rectangle(5, 5).with_copies(copies));
    let sheet = Container::new(10, 10).with_name("sheet").with_unlimited_copies();
    let offcut = Container::new(5, 6).with_name("offcut").with_cost(0);
    let words = |builder, objective| plan_words(builder, objective, 100_000);
    assert_eq!(
        words(squares(9).container(sheet.clone()), Objective::Containers),
        "Packed all 9 copies.\nNo item may be turned.\n3 sheets, proven fewest; 75% used.\n"
    );
    assert_eq!(
        words(squares(9).containers([offcut, sheet.with_cost(40)]), Objective::Containers),
        "Packed all 9 copies, in:\n  2 sheets, 10x10, cost 40 each\n  1 offcut, 5x6, cost 0\n\
         No item may be turned.\n3 containers at a cost of 80, proven cheapest; 97.8% used.\n"
    );
    let strip = words(squares(3).container(Container::strip(10)), Objective::Height);
    assert_has(&strip, &["Height 10, proven least; 75% used."]);
    let pair = Problem::builder().items([Item::rectangle(4, 3), Item::rectangle(2, 3)]);
    assert_has(
        &words(pair, Objective::Area),
        &["A box of 6x3 with an area of 18, proven smallest; 100% used."],
    );
}

#[test]
fn an_unproven_count_comes_with_its_bound() {
    let recipe = Recipe::default().with_container(100, 100).with_items(200);
    let problem = recipe.with_widths(15..=60).with_heights(15..=60).generate(1).unwrap();
    let problem = (Problem::builder().items(problem.items().iter().cloned()))
        .container(Container::new(100, 100).with_unlimited_copies().with_cost(7))
        .minimize(Objective::Containers)
        .build()
        .unwrap();
    let plan = minimize(&problem, &Options::default().with_steps(0)).unwrap();
    let (cost, fewest) = (plan.value().unwrap(), plan.lower_bound().unwrap().div_ceil(7));
    let verdict =
        format!("{} containers, and at least {fewest} are needed; cost {cost};", cost / 7);
    assert_has(&render::plan_summary(&problem, &plan), &[&verdict]);
}

#[test]
fn a_plan_with_no_layout_gives_the_cause() {
    let stock = Problem::builder().container(Container::new(10, 10).with_copies(2));
    let door = stock.clone().item(Item::rectangle(11, 3).with_name("door\u{1b}"));
    assert_has(
        &plan_words(door, Objective::Containers, 100),
        &["Too large for any container: door\u{fffd}, 11x3.", "Infeasible (proven)"],
    );
    assert_has(
        &plan_words(stock.item(Item::rectangle(5, 5).with_copies(9)), Objective::Containers, 100),
        &["an area of 225, and there is room for 200."],
    );
}

#[test]
fn one_unlimited_item_is_answered_as_a_count() {
    let words = |container: Container| {
        let item = Item::rectangle(400, 300).with_unlimited_copies();
        let problem =
            Problem::builder().rotation(true).container(container).item(item).build().unwrap();
        render::summary(
            &problem,
            &solve(&problem, &Options::default().with_steps(100_000)).unwrap(),
        )
    };
    let pallet = Container::new(1200, 1000).with_name("pallet");
    assert_eq!(
        words(pallet.clone()),
        "Packed 10 copies.\nEvery item may be turned.\n10 fit, proven most; 100% used.\n"
    );
    assert_has(&words(pallet.with_copies(2000)), &["in 2000 pallets.", "20000 fit, proven most"]);
    assert_has(&words(Container::new(299, 999)), &["None fits (proven): it is too large"]);
}
