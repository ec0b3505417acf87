//! The chart of mean gap against time limit, with both axes logarithmic.

use itertools::Itertools;
use svg::node::element::{Circle, Group, Line, Polyline, Rectangle, Text};
use svg::{Document, Node};

use super::score::Summary;
use crate::output::duration;

const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 420.0;
const LEFT: f64 = 72.0;
const RIGHT: f64 = 520.0;
const TOP: f64 = 64.0;
const BOTTOM: f64 = 360.0;
/// Keeps the first and last points off the edges of the plot.
const INSET: f64 = 28.0;

const GAP_TICKS: [f64; 6] = [0.0, 0.01, 0.1, 1.0, 10.0, 100.0];

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 5] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"];

pub(super) fn draw(title: &str, rows: &[Summary]) -> Document {
    let limits =
        rows.iter().map(|row| row.time_limit).sorted_by(f64::total_cmp).dedup().collect_vec();
    let x = |limit: f64| match limits[..] {
        [first, .., last] => {
            LEFT + INSET + (RIGHT - LEFT - 2.0 * INSET) * (limit / first).ln() / (last / first).ln()
        }
        _ => (LEFT + RIGHT) / 2.0,
    };
    let mut chart = Document::new()
        .set("viewBox", (0.0, 0.0, WIDTH, HEIGHT))
        .set("width", WIDTH)
        .set("height", HEIGHT)
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(Rectangle::new().set("width", WIDTH).set("height", HEIGHT).set("fill", "white"))
        .add(label(title, 16.0, 26.0, "start").set("font-size", 16).set("font-weight", "bold"))
        .add(label("Mean gap to the best layout found; lower is better", 16.0, 45.0, "start"))
        .add(label("time limit", (LEFT + RIGHT) / 2.0, BOTTOM + 44.0, "middle"));
    for gap in GAP_TICKS {
        chart.append(line((LEFT, y(gap)), (RIGHT, y(gap)), "#dddddd"));
        chart.append(label(&format!("{gap}%"), LEFT - 8.0, y(gap) + 4.0, "end"));
    }
    for &limit in &limits {
        chart.append(line((x(limit), TOP), (x(limit), BOTTOM), "#eeeeee"));
        chart.append(label(&duration(limit), x(limit), BOTTOM + 22.0, "middle"));
    }
    let solvers = rows.iter().map(|row| &row.solver).unique().collect_vec();
    // Earlier solvers are drawn on top and smaller, so that points that coincide all show.
    for (index, solver) in solvers.into_iter().enumerate().rev() {
        let results = rows.iter().filter(|row| row.solver == *solver);
        let points = results.map(|row| (x(row.time_limit), y(row.mean_gap_percent))).collect_vec();
        chart.append(series(index, solver, &points));
    }
    chart
}

/// Logarithmic down to the least tick above zero, and linear from there.
fn y(gap: f64) -> f64 {
    let scaled = gap / GAP_TICKS[1];
    let ticks = if scaled < 1.0 { scaled } else { 1.0 + scaled.log10() };
    BOTTOM - (BOTTOM - TOP) * ticks / (GAP_TICKS.len() - 1) as f64
}

/// A solver's line, its points and its entry in the legend.
fn series(index: usize, solver: &str, points: &[(f64, f64)]) -> Group {
    let colour = COLOURS[index % COLOURS.len()];
    let path = Polyline::new()
        .set("points", points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).join(" "))
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", 2);
    let key = (RIGHT + 24.0, TOP + 24.0 * index as f64);
    let dot = |&(x, y): &(f64, f64)| {
        let radius = 3.5 + 1.5 * index as f64;
        Circle::new()
            .set("cx", rounded(x))
            .set("cy", rounded(y))
            .set("r", radius)
            .set("fill", colour)
    };
    let group = Group::new().add(path).add(label(solver, key.0 + 14.0, key.1 + 4.0, "start"));
    points.iter().chain([&key]).map(dot).fold(group, Group::add)
}

fn label(text: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(text)
        .set("x", rounded(x))
        .set("y", rounded(y))
        .set("text-anchor", anchor)
        .set("fill", "#222222")
}

fn line(from: (f64, f64), to: (f64, f64), colour: &str) -> Line {
    let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(rounded);
    Line::new().set("stroke", colour).set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2)
}

fn rounded(coordinate: f64) -> String {
    format!("{coordinate:.1}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_span_the_plot_from_zero_to_everything() {
        assert_eq!((y(0.0), y(100.0)), (BOTTOM, TOP));
        assert!([0.0, 0.005, 0.01, 0.02, 3.0].map(y).is_sorted_by(|a, b| a > b));
    }

    #[test]
    fn a_title_stays_text() {
        assert!(draw("<b>&", &[]).to_string().contains("&lt;b&gt;&amp;"));
    }
}
