//! The spread of the time to a proof over fresh instances of the paper's recipe, on one thread.
//!
//! Criterion repeats one input, and so cannot show a tail that comes from the inputs.

#![allow(clippy::print_stdout, reason = "a benchmark reports on standard output")]

use std::time::{Duration, Instant};

use inventory_pack::generate::Recipe;
use inventory_pack::{Options, Status, solve};

const NAME: &str = "proof times";
const INSTANCES: usize = 1000;
const LIMIT: Duration = Duration::from_secs(1);

fn main() {
    // Cargo passes `--bench`. Any other argument is for criterion, and leaves this out unless it names it.
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.is_empty()
        || !arguments
            .iter()
            .all(|argument| argument == "--bench" || NAME.contains(argument.as_str()))
    {
        return;
    }
    let (mut times, mut worst_gap) = (Vec::new(), 0.0f64);
    for seed in 1..=INSTANCES as u64 {
        let problem = Recipe::default().generate(seed).expect("the paper's recipe is valid");
        let start = Instant::now();
        let solution = solve(&problem, &Options::default().with_time_limit(LIMIT))
            .expect("the full solver takes any problem");
        if solution.status() == Status::Optimal {
            times.push(start.elapsed());
        }
        let bound = solution.upper_bound().expect("the problem is feasible");
        worst_gap = worst_gap.max(1.0 - solution.profit() as f64 / bound as f64);
    }
    times.sort();
    println!("{NAME}: {} of {INSTANCES} proven within {LIMIT:?}", times.len());
    for percent in [50, 90, 95, 99] {
        let time = times
            .get(INSTANCES * percent / 100 - 1)
            .map_or(format!("over {LIMIT:?}"), |time| format!("{time:.1?}"));
        println!("  {percent}th percentile: {time}");
    }
    println!("  the widest gap to a bound: {:.2}%", 100.0 * worst_gap);
}
