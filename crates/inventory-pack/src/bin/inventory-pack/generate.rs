//! `generate`: random problems by the paper's recipe.

use std::fs;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use common_parse::cli;
use inventory_pack::generate::Recipe;
use inventory_pack::{Problem, formats};

use crate::flags::set;
use crate::output::files::Files;

pub(crate) const EXAMPLES: &str = "\
Examples:
  # Make a problem, and solve it
  inventory-pack generate --seed 7 | inventory-pack solve -
  # Write three problems to a folder, and compare two methods on them
  inventory-pack generate --seed 1 --count 3 --output cases
  inventory-pack compare cases/*.json --method bl,fgbl
  # A strip, and a large problem
  inventory-pack generate --strip --items 40 --output strip.json
  inventory-pack generate --container 1000x1000 --items 10000 --sides 1..100 --output large.json

An item's profit is its area times a random factor.";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Which problem to make; the same seed and sizes give the same one in every version
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write this many problems, for the seeds from --seed up, into the folder that --output names
    #[arg(long, value_name = "N")]
    count: Option<NonZeroU64>,
    /// The container's size [default: 24x24]
    #[arg(long, value_name = "WxH", value_parser = size)]
    container: Option<(u32, u32)>,
    /// The number of items [default: 100]
    #[arg(long, value_name = "N")]
    items: Option<usize>,
    /// The range of the items' widths and heights, ends included [default: 1..8]
    #[arg(long, value_name = "MIN..MAX", value_parser = range::<u32>)]
    sides: Option<RangeInclusive<u32>>,
    /// The range of the widths alone
    #[arg(long, value_name = "MIN..MAX", value_parser = range::<u32>)]
    widths: Option<RangeInclusive<u32>>,
    /// The range of the heights alone
    #[arg(long, value_name = "MIN..MAX", value_parser = range::<u32>)]
    heights: Option<RangeInclusive<u32>>,
    /// The range of the profit per area [default: 1..4]
    #[arg(long, value_name = "MIN..MAX", value_parser = range::<f64>)]
    profit_factors: Option<RangeInclusive<f64>>,
    /// Allow quarter turns
    #[arg(long)]
    rotate: bool,
    /// Ask for the shortest strip of the container's width, in place of the most profit
    #[arg(long)]
    strip: bool,
    /// Write to this file, or to standard output for -
    #[arg(long, short, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// Has no effect, as the output is always JSON
    #[arg(long)]
    json: bool,
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or("expected two whole numbers up to 1000000000, such as 24x24")
}

fn range<T: FromStr>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let ends = least.parse().ok().zip(most.parse().ok());
    ends.map(|(least, most)| least..=most).ok_or("expected a number, or a range such as 1..8")
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut recipe = Recipe::default().with_rotation(args.rotate).with_strip(args.strip);
    recipe =
        set(recipe, args.container, |recipe, (width, height)| recipe.with_container(width, height));
    recipe = set(recipe, args.items, Recipe::with_items);
    recipe = set(recipe, args.widths.or(args.sides.clone()), Recipe::with_widths);
    recipe = set(recipe, args.heights.or(args.sides), Recipe::with_heights);
    recipe = set(recipe, args.profit_factors, Recipe::with_profit_factors);
    let Some(count) = args.count else {
        return write(&recipe.generate(args.seed)?, &args.output);
    };
    let folder = &args.output;
    ensure!(
        !cli::is_stdin(folder),
        "--count writes a file for each problem; name their folder, as in `--output cases`"
    );
    let last = args.seed.checked_add(count.get() - 1);
    let last = last.context("the last seed would be past 18446744073709551615")?;
    // With equally many digits, the files sort by seed.
    let digits = last.to_string().len();
    for seed in args.seed..=last {
        let problem = recipe.generate(seed)?;
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        write(&problem, &folder.join(format!("seed-{seed:0digits$}.json")))?;
    }
    Ok(())
}

fn write(problem: &Problem, path: &Path) -> Result<()> {
    Files::default().output("--output", path)?.write(|sink| formats::write_problem(sink, problem))
}
