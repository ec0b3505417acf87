//! The time to keep back from the search, so that the results are written within the time limit too.
//!
//! The costs are in nanoseconds, for a slow machine and layouts of up to two million copies.

use std::time::Duration;

use inventory_pack::limits::MAX_PLACEMENTS;
use inventory_pack::workshop::{Batch, Job};
use inventory_pack::{Container, Item, Problem};

/// For each placement: finding why items are left out and drawing, and then each further output.
const PER_PLACEMENT: f64 = 120.0;
const PER_JSON_PLACEMENT: f64 = 170.0;
const PER_CSV_PLACEMENT: f64 = 450.0;
const PER_SVG_PLACEMENT: f64 = 1600.0;
/// With edge-to-edge cuts, for each output: listing the cuts, and writing them.
const PER_CUT_PLACEMENT: f64 = 800.0;

/// For each item type. With very many, looking one up misses the processor's cache.
const PER_ITEM: f64 = 300.0;
const PER_ITEM_IN_EACH_OUTPUT: f64 = 400.0;

const PER_BYTE_OF_NAME: f64 = 8.0;
const PER_CONTAINER: f64 = 1000.0;
/// Mostly the search for holes, which tells why items are left out.
const PER_BLOCKED_AREA: f64 = 3000.0;

/// When containers have copies: sorting the placements by copy, and then, for each drawing, finding
/// the copies that are alike.
const PER_PLACEMENT_IN_COPIES: f64 = 60.0;
const PER_DRAWN_PLACEMENT_IN_COPIES: f64 = 250.0;
const PER_DRAWN_COPY: f64 = 400.0;

/// For a cutting plan: grouping the sheets and listing their cuts, then JSON or CSV, then PDF or SVG.
const PER_PART: f64 = 1500.0;
const PER_LISTED_PART: f64 = 1500.0;
const PER_PRINTED_PART: f64 = 70_000.0;
const PER_PRINTOUT: f64 = 10_000_000.0;
/// Sheets that are alike are printed once, so few more of one part than this are drawn.
const MOST_PRINTED_COPIES: u64 = 100;

/// Which results are asked for.
#[derive(Clone, Copy)]
pub(crate) struct Outputs {
    pub(crate) text: bool,
    pub(crate) json: bool,
    pub(crate) csv: bool,
    pub(crate) svg: bool,
}

impl Outputs {
    pub(crate) fn time_to_write(self, problem: &Problem) -> Duration {
        let (items, placements) = (problem.items().len() as f64, most_placements(problem));
        let labels = problem.items().iter().flat_map(|item| [item.name(), item.id()]).flatten();
        let naming = PER_BYTE_OF_NAME * labels.map(str::len).sum::<usize>() as f64 / items.max(1.0);
        let outputs = [
            (self.json, PER_JSON_PLACEMENT),
            (self.csv, PER_CSV_PLACEMENT),
            (self.svg, PER_SVG_PLACEMENT),
        ];
        let writing: f64 = (outputs.into_iter().filter(|&(is_asked, _)| is_asked))
            .map(|(_, cost)| placements * (cost + naming) + items * PER_ITEM_IN_EACH_OUTPUT)
            .sum();
        let blocked: usize = problem.containers().iter().map(|own| own.blocked().len()).sum();
        let lists_of_cuts = [self.text, self.json, self.svg]
            .into_iter()
            .filter(|&is_asked| is_asked && problem.is_guillotine());
        let accounting = placements
            * (PER_PLACEMENT + lists_of_cuts.count() as f64 * PER_CUT_PLACEMENT)
            + items * PER_ITEM
            + problem.containers().len() as f64 * PER_CONTAINER
            + blocked as f64 * PER_BLOCKED_AREA;
        Duration::from_nanos((accounting + writing + self.grouping(problem, placements)) as u64)
    }

    fn grouping(self, problem: &Problem, placements: f64) -> f64 {
        let repeated = problem.containers().iter().map(copies).filter(|&copies| copies > 1.0);
        let used = repeated.sum::<f64>().min(placements);
        if used == 0.0 {
            return 0.0;
        }
        let drawings = f64::from(u8::from(self.text) + u8::from(self.svg));
        placements * PER_PLACEMENT_IN_COPIES
            + drawings * (placements * PER_DRAWN_PLACEMENT_IN_COPIES + used * PER_DRAWN_COPY)
    }
}

/// How many results of each kind are asked of a cutting plan.
#[derive(Clone, Copy)]
pub(crate) struct PlanOutputs {
    pub(crate) lists: u8,
    pub(crate) printouts: u8,
}

impl PlanOutputs {
    pub(crate) fn time_to_write(self, job: &Job) -> Duration {
        let counted = |most: u64| -> f64 {
            let parts = job.batches().iter().flat_map(Batch::parts);
            parts.map(|part| part.copies().min(most) as f64).sum()
        };
        let listing = counted(u64::MAX) * (PER_PART + f64::from(self.lists) * PER_LISTED_PART);
        let printing = PER_PRINTOUT + counted(MOST_PRINTED_COPIES) * PER_PRINTED_PART;
        Duration::from_nanos((listing + f64::from(self.printouts) * printing) as u64)
    }
}

fn copies(container: &Container) -> f64 {
    container.copies().unwrap_or(MAX_PLACEMENTS) as f64
}

fn places(item: &Item) -> f64 {
    item.copies().div_ceil(item.stack().into()) as f64
}

/// A bound on the size of any layout: every copy under an objective, and otherwise by area.
fn most_placements(problem: &Problem) -> f64 {
    if problem.objective().is_some() {
        return problem.items().iter().map(places).sum();
    }
    let area = |own: &Container| f64::from(own.width()) * f64::from(own.height()) * copies(own);
    let room: f64 = problem.containers().iter().map(area).sum();
    let (mut fitting, mut smallest) = (0.0, u64::MAX);
    for item in problem.items() {
        fitting += places(item).min(room / item.area() as f64);
        smallest = smallest.min(item.area());
    }
    fitting.min(room / smallest as f64).min(MAX_PLACEMENTS as f64)
}
