//! What `solve` shows to people: a drawing with a summary, a table of instances, or a picture.

use inventory_pack::render::{self, Panel};
use inventory_pack::{Layout, Method, Objective, Problem, Status};
use itertools::Itertools;

use crate::answer::{Answer, Solved, shown};
use crate::output;

pub(crate) fn text((problem, answer): Solved<'_>, asks_if_all_fits: bool) -> String {
    let drawing = (answer.status().has_layout())
        .then(|| render::text(problem, answer.layout(), &output::text_style()) + "\n");
    let summary = match answer {
        Answer::MostProfit(solution) if asks_if_all_fits => {
            render::summary(problem, solution) + &whether_all_fits(answer)
        }
        Answer::MostProfit(solution) => render::summary(problem, solution),
        Answer::Least(plan) => render::plan_summary(problem, plan),
    };
    drawing.unwrap_or_default() + &summary
}

fn whether_all_fits(answer: &Answer) -> String {
    let verdict = match (answer.status(), containers_used(answer.layout())) {
        (Status::Infeasible, _) => "No (proven).".into(),
        (status, _) if !status.has_layout() => {
            "Not settled; a larger --time-limit or --steps may settle it.".into()
        }
        (_, 0 | 1) => "Yes.".into(),
        (_, used) => format!(
            "Yes.\nThis layout uses {used} containers. Fewer may do: `--minimize containers` looks for the fewest."
        ),
    };
    format!("Does it all fit? {verdict}\n")
}

fn containers_used(layout: &Layout) -> usize {
    let places = layout.placements().iter().map(|spot| (spot.container(), spot.container_copy()));
    places.dedup().sorted_unstable().dedup().count()
}

/// What the problem's best figure is a figure of.
pub(crate) fn measure(problem: &Problem) -> &'static str {
    match problem.objective() {
        None => "profit",
        Some(Objective::Containers) => "cost",
        Some(objective) => objective.name(),
    }
}

pub(crate) fn table(results: &[Solved<'_>], method: Method) -> String {
    let objective = results[0].0.objective();
    let row = |[number, status, best, bound, used, rotation]: [&str; 6]| {
        let counts_containers = objective == Some(Objective::Containers);
        let used = if counts_containers { format!("{used:>10}  ") } else { String::new() };
        format!("{number:>8}  {status:10}  {best:>12}  {bound:>12}  {used}{rotation}\n")
    };
    let rows = (1..).zip(results).map(|(number, (problem, answer)): (u32, _)| {
        let cell = |figure: Option<u64>| figure.map_or("-".into(), |figure| shown(problem, figure));
        let figures = answer.figures();
        let used =
            figures.best.map_or("-".into(), |_| containers_used(answer.layout()).to_string());
        let rotation = match (problem.rotation(), method) {
            (false, _) => "none",
            (true, Method::Auto) => "allowed",
            (true, _) => "not used by this method",
        };
        let (number, status) = (number.to_string(), answer.status().to_string());
        row([&number, &status, &cell(figures.best), &cell(figures.bound), &used, rotation])
    });
    let bound = if objective.is_some() { "lower bound" } else { "upper bound" };
    row(["instance", "status", measure(results[0].0), bound, "containers", "rotation"])
        + &rows.collect::<String>()
}

pub(crate) fn picture(results: &[Solved<'_>]) -> String {
    if let [(problem, answer)] = results {
        return render::svg(problem, answer.layout());
    }
    let panels = results.iter().map(|&(problem, answer)| {
        let best = (answer.figures().best).map_or("no layout".into(), |best| {
            format!("{} {}", measure(problem), shown(problem, best))
        });
        let caption =
            format!("{}\n{best}, {}", problem.name().unwrap_or_default(), answer.status());
        Panel::new(problem, answer.layout(), caption)
    });
    render::svg_side_by_side(&panels.collect_vec(), 4)
}
