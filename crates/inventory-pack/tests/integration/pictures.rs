//! The terminal drawing and the SVG.

use inventory_pack::generate::Recipe;
use inventory_pack::render::{self, Panel, TextStyle};
use inventory_pack::{
    Container, Item, Layout, Method, Options, Origin, Pin, Placement, Problem, Rect, solve,
};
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
