//! What `solve` shows to people: a drawing with a summary, a table of instances, or a picture.

use inventory_pack::render::{self, Panel};
use inventory_pack::request::Progress;
use inventory_pack::{Answer, Decimal, Method, Objective, Problem, Status};
use itertools::Itertools;

use crate::output;

type Solved<'a> = (&'a Problem, &'a Answer);

pub(crate) fn text((problem, answer): Solved<'_>, asks_if_all_fits: bool) -> String {
    let drawing = (answer.status().has_layout())
        .then(|| render::text(problem, answer.layout(), &output::text_style()) + "\n");
    let verdict =
        (asks_if_all_fits && problem.objective().is_none()).then(|| whether_all_fits(answer));
    [drawing, Some(render::answer_summary(problem, answer)), verdict]
        .into_iter()
        .flatten()
        .collect()
}

fn whether_all_fits(answer: &Answer) -> String {
    let verdict = match (answer.status(), containers_used(answer)) {
        (Status::Infeasible, _) => "No (proven).".into(),
        (Status::Unknown, _) => {
            "Not settled; a larger --time-limit or --steps may settle it.".into()
        }
        (_, 0 | 1) => "Yes.".into(),
        (_, used) => format!(
            "Yes.\nThis layout uses {used} containers. Fewer may do: `--minimize containers` looks for the fewest."
        ),
    };
    format!("Does it all fit? {verdict}\n")
}

fn containers_used(answer: &Answer) -> u64 {
    let places =
        answer.layout().placements().iter().map(|spot| (spot.container(), spot.container_copy()));
    places.dedup().sorted_unstable().dedup().count() as u64
}

fn figures((problem, answer): Solved<'_>) -> Progress {
    Progress::new(problem, answer.best(), answer.bound())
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
    let first = results[0].0;
    let counts_containers = first.objective() == Some(Objective::Containers);
    let bound = if first.objective().is_some() { "lower bound" } else { "upper bound" };
    let headings = ["instance", "status", measure(first), bound].into_iter();
    let headings = headings.chain(counts_containers.then_some("containers")).chain(["rotation"]);
    let mut rows = vec![headings.map(str::to_owned).collect()];
    for (number, &solved) in (1u32..).zip(results) {
        let Progress { best, bound, .. } = figures(solved);
        let used = counts_containers.then(|| best.map(|_| containers_used(solved.1).into()));
        let cell = |figure: Option<Decimal>| figure.map_or("-".into(), |figure| figure.to_string());
        let rotation = match (solved.0.rotation(), method) {
            (false, _) => "none",
            (true, Method::Auto) => "allowed",
            (true, _) => "not used by this method",
        };
        let start = [number.to_string(), solved.1.status().to_string(), cell(best), cell(bound)];
        rows.push(start.into_iter().chain(used.map(cell)).chain([rotation.to_owned()]).collect());
    }
    render::table::aligned(rows).join("\n") + "\n"
}

pub(crate) fn picture(results: &[Solved<'_>]) -> String {
    if let [(problem, answer)] = results {
        return render::svg(problem, answer.layout());
    }
    let panels = results.iter().map(|&(problem, answer)| {
        let best = (figures((problem, answer)).best)
            .map_or("no layout".into(), |best| format!("{} {best}", measure(problem)));
        let caption =
            format!("{}\n{best}, {}", problem.name().unwrap_or_default(), answer.status());
        Panel::new(problem, answer.layout(), caption)
    });
    render::svg_side_by_side(&panels.collect_vec(), 4)
}
