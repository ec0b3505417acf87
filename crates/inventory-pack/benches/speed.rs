//! Criterion benchmarks. Each group has the paper's best heuristic or another baseline to compare with.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput};
use inventory_pack::formats::{ReadOptions, read_path};
use inventory_pack::generate::Recipe;
use inventory_pack::{
    Container, Item, Method, Objective, Options, Plan, Problem, Solution, Status, check, minimize,
    solve,
};

fn paper_instance(seed: u64) -> Problem {
    Recipe::default().generate(seed).expect("the paper's recipe is valid")
}

fn example(name: &str) -> Problem {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("../../inputs/inventory-pack/{name}.json"));
    let file = read_path(path, &ReadOptions::default()).expect("the workspace's inputs are there");
    file.instances()[0].problem().clone()
}

/// Items of up to 100 a side, for a container of 1000.
fn many_items(items: usize) -> Problem {
    let recipe = Recipe::default().with_container(1000, 1000).with_items(items);
    recipe.with_widths(1..=100).with_heights(1..=100).generate(1).expect("the recipe is valid")
}

fn plan(problem: &Problem, steps: u64) -> Plan {
    minimize(black_box(problem), &Options::default().with_steps(steps))
        .expect("the problem has an objective")
}

fn run(problem: &Problem, options: &Options) -> Solution {
    solve(black_box(problem), options).expect("the method supports the problem")
}

fn prove(problem: &Problem) -> Solution {
    let solution = run(problem, &Options::default().with_steps(10_000_000));
    assert_eq!(solution.status(), Status::Optimal);
    solution
}

fn heuristics(criterion: &mut Criterion) {
    let (mut group, problem) = (criterion.benchmark_group("heuristics"), paper_instance(1));
    for &method in Method::all().iter().filter(|&&method| method != Method::Auto) {
        let options = Options::default().with_method(method).with_steps(10_000);
        group.bench_function(method.name(), |bencher| bencher.iter(|| run(&problem, &options)));
    }
}

fn time_to_proof(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("time to proof");
    let baseline = Options::default()
        .with_method(Method::from_name("fgbl").expect("it is one of the paper's"));
    for seed in 1..=3 {
        let problem = paper_instance(seed);
        group.bench_function(BenchmarkId::new("auto", seed), |bencher| {
            bencher.iter(|| prove(&problem))
        });
        group.bench_function(BenchmarkId::new("fgbl, unproven", seed), |bencher| {
            bencher.iter(|| run(&problem, &baseline))
        });
    }
}

fn games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("games");
    for name in ["resident-evil-4", "diablo-2", "tarkov", "tarkov-raid", "shaped-loot"] {
        let problem = &example(name);
        let first = Options::default().with_steps(0);
        group.bench_function(BenchmarkId::new("first layout", name), |bencher| {
            bencher.iter(|| run(problem, &first))
        });
        group.bench_function(BenchmarkId::new("proof", name), |bencher| {
            bencher.iter(|| prove(problem))
        });
    }
}

fn first_layout(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("first layout");
    for items in [1000, 10_000, 100_000] {
        let (problem, options) = (many_items(items), Options::default().with_steps(0));
        group.throughput(Throughput::Elements(items as u64));
        group.bench_function(BenchmarkId::from_parameter(items), |bencher| {
            bencher.iter(|| run(&problem, &options))
        });
    }
}

fn objectives(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("objectives");
    for problem in ["bookcases", "banner-roll", "sprite-atlas"].map(example) {
        let name = problem.objective().expect("the example has an objective").name();
        group.bench_function(BenchmarkId::new("first layout", name), |bencher| {
            bencher.iter(|| plan(&problem, 0))
        });
        group.bench_function(BenchmarkId::new("proof", name), |bencher| {
            bencher.iter(|| assert_eq!(plan(&problem, 10_000_000).status(), Status::Optimal))
        });
    }
    for items in [1000, 10_000, 100_000] {
        let problem = (Problem::builder().minimize(Objective::Containers))
            .container(Container::new(1000, 1000).with_unlimited_copies())
            .items(many_items(items).items().iter().cloned())
            .build()
            .expect("the problem is within the limits");
        group.throughput(Throughput::Elements(items as u64));
        group.bench_function(
            BenchmarkId::new("first layout, unlimited containers", items),
            |bencher| bencher.iter(|| plan(&problem, 0)),
        );
    }
}

/// The baselines are the same job with free cuts, and the checker.
fn saw(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("saw");
    let job = |items| {
        (Problem::builder().minimize(Objective::Containers).spacing(3))
            .container(Container::new(400, 250).with_unlimited_copies())
            .items(many_items(items).items().iter().cloned())
    };
    for (items, steps) in [(100, 0), (100, 10_000), (10_000, 0)] {
        let rules = [
            ("free cuts", job(items)),
            ("edge to edge", job(items).guillotine(true)),
            ("three stages", job(items).stages(3)),
        ];
        for (rule, builder) in rules {
            let problem = builder.build().expect("the problem is within the limits");
            let id = BenchmarkId::new(rule, format!("{items} items, {steps} steps"));
            group.bench_function(id, |bencher| bencher.iter(|| plan(&problem, steps)));
        }
    }
    let problem = job(10_000).guillotine(true).build().expect("the problem is within the limits");
    let layout = plan(&problem, 0).into_layout();
    group.bench_function("cut list", |bencher| bencher.iter(|| black_box(&layout).cuts(&problem)));
    group.bench_function("check", |bencher| bencher.iter(|| check(&problem, black_box(&layout))));
}

/// Orders of lengths from three priced bars. The baseline is the first layout, by best fit.
fn bars(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bars");
    for lengths in [10, 40, 100] {
        let recipe = Recipe::default().with_container(6000, 12).with_items(lengths);
        let drawn = recipe.with_widths(300..=2400).with_heights(1..=12).generate(1);
        let drawn = drawn.expect("the recipe is valid");
        let item =
            |drawn: &Item| Item::rectangle(drawn.width(), 1).with_copies(drawn.height().into());
        let bar =
            |(length, cost)| Container::new(length, 1).with_cost(cost).with_unlimited_copies();
        let problem = (Problem::builder().minimize(Objective::Containers).spacing(3))
            .containers([(3000, 290), (4200, 395), (6000, 575)].map(bar))
            .items(drawn.items().iter().map(item))
            .build()
            .expect("the problem is within the limits");
        group.bench_function(BenchmarkId::new("first layout", lengths), |bencher| {
            bencher.iter(|| plan(&problem, 0))
        });
        group.bench_function(BenchmarkId::new("proof", lengths), |bencher| {
            bencher.iter(|| assert_eq!(plan(&problem, 10_000_000).status(), Status::Optimal))
        });
    }
}

/// One size of box. The last needs a layout that is not made of blocks.
fn pallets(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pallets");
    for [width, height, long, short] in
        [[1200, 800, 235, 155], [1200, 1000, 190, 110], [43, 26, 7, 3]]
    {
        let problem = (Problem::builder().container(Container::new(width, height)))
            .item(Item::rectangle(long, short).with_rotation(true).with_copies(200))
            .build()
            .expect("the problem is within the limits");
        let (name, first) =
            (format!("{long}x{short} on {width}x{height}"), Options::default().with_steps(0));
        group.bench_function(BenchmarkId::new("first layout", &name), |bencher| {
            bencher.iter(|| run(&problem, &first))
        });
        group.bench_function(BenchmarkId::new("proof", &name), |bencher| {
            bencher.iter(|| prove(&problem))
        });
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1200))
        .sample_size(10)
        .nresamples(10_000)
        .configure_from_args();
    for group in [heuristics, time_to_proof, games, first_layout, objectives, saw, bars, pallets] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
