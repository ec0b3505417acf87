//! The `rpg-sim` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;
use common_parse::{Encoding, cli, printable};
use itertools::Itertools;
use rpg_sim::{Fight, Fighter, Loadout, Planner, Shop};
use serde_json::{Value, json};

const EXAMPLES: &str = "\
Examples:
  # Both answers, with each fight blow by blow
  rpg-sim boss.txt --explain
  # Save the puzzle's shop, edit it, and play with that
  rpg-sim --print-shop > shop.txt
  rpg-sim boss.txt --shop shop.txt --hit-points 80

A shop file, in which each heading says how many of its items to buy:
  Hit Points: 80
  Weapons (1):   Cost  Damage  Armor
  Sling             5       3      0
  Charms (0-2):  Cost  Damage  Armor
  Lucky coin       12       1      1";

/// A fight of more rounds shows only its two ends.
const LONGEST_IN_FULL: u64 = 20;
const ROUNDS_AT_EACH_END: u64 = 3;

/// Finds the least gold that beats a boss, and the most that loses (Advent of Code 2015, day 21)
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES)]
struct Args {
    /// The boss, with lines `Hit Points: 103`, `Damage: 9` and `Armor: 2`, or - for standard input
    #[arg(required_unless_present = "print_shop")]
    file: Option<PathBuf>,
    /// A shop in place of the puzzle's
    #[arg(long, value_name = "FILE")]
    shop: Option<PathBuf>,
    /// Print the puzzle's shop, to edit and give to --shop
    #[arg(long, exclusive = true)]
    print_shop: bool,
    /// The player's hit points [default: the shop file's, or 100]
    #[arg(long, value_name = "N")]
    hit_points: Option<u64>,
    /// Show both loadouts, and each fight blow by blow
    #[arg(long)]
    explain: bool,
    /// The files' encoding, such as windows-1251 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    cli::run(|out| {
        let Some(file) = args.file.as_deref().filter(|_| !args.print_shop) else {
            out.write_all(include_bytes!("puzzle_shop.txt"))?;
            return Ok(true);
        };
        let boss = cli::load_as(file, args.encoding, rpg_sim::parse)?;
        let planner = planner(&args, file)?;
        let parts = [planner.cheapest_win(&boss), planner.dearest_loss(&boss)];
        if args.json {
            writeln!(out, "{}", as_json(parts, boss, args.explain))?;
        } else {
            write_text(out, parts, boss, args.explain)?;
        }
        Ok(parts.iter().all(Option::is_some))
    })
}

fn planner(args: &Args, boss_file: &Path) -> Result<Planner> {
    let prepare = |shop: Shop| {
        let hit_points = args.hit_points.unwrap_or(shop.hit_points());
        Planner::new(shop.with_hit_points(hit_points)?)
    };
    Ok(match &args.shop {
        _ if args.hit_points == Some(0) => bail!("--hit-points must be at least 1"),
        Some(path) if cli::is_stdin(path) && cli::is_stdin(boss_file) => {
            bail!("the boss and the shop cannot both come from standard input")
        }
        Some(path) => {
            cli::load_as(path, args.encoding, |text| prepare(rpg_sim::parse_shop(text)?))?
        }
        None => prepare(Shop::puzzle())?,
    })
}

fn shown_rounds(fight: &Fight) -> Vec<u64> {
    match fight.rounds() {
        last @ ..=LONGEST_IN_FULL => (1..=last).collect(),
        last => (1..=ROUNDS_AT_EACH_END).chain(last - ROUNDS_AT_EACH_END + 1..=last).collect(),
    }
}

fn as_json(parts: [Option<Loadout<'_>>; 2], boss: Fighter, explain: bool) -> Value {
    let mut object = json!({});
    for (key, loadout) in ["part1", "part2"].into_iter().zip(parts) {
        object[key] = json!(loadout.map(|loadout| loadout.cost()));
        object["loadouts"][key] =
            json!(loadout.map(|loadout| loadout_json(loadout, boss, explain)));
    }
    object
}

fn loadout_json(loadout: Loadout<'_>, boss: Fighter, explain: bool) -> Value {
    let (player, fight) = (loadout.player(), Fight::new(loadout.player(), boss));
    let items = loadout.items().map(|(slot, item)| {
        json!({
            "slot": slot.name(), "name": item.name,
            "cost": item.cost, "damage": item.damage, "armor": item.armor,
        })
    });
    let mut object = json!({
        "items": items.collect_vec(), "damage": player.damage(), "armor": player.armor(),
        "rounds": fight.rounds(),
    });
    if explain {
        let blows = |round| {
            fight.round(round).map(move |blow| {
                json!({
                    "round": round, "by": if blow.by_player { "player" } else { "boss" },
                    "damage": blow.damage, "hit_points_left": blow.hit_points_left,
                })
            })
        };
        object["blows"] = shown_rounds(&fight).into_iter().flat_map(blows).collect();
    }
    object
}

fn write_text(
    out: &mut dyn Write,
    parts: [Option<Loadout<'_>>; 2],
    boss: Fighter,
    explain: bool,
) -> io::Result<()> {
    for (part, loadout, verb) in itertools::izip!(1.., parts, ["wins", "loses"]) {
        let Some(loadout) = loadout else {
            writeln!(out, "Part {part}: no loadout {verb}")?;
            continue;
        };
        let names = loadout.items().map(|(_, item)| printable(&item.name)).join(", ");
        let names = if names.is_empty() { "nothing bought" } else { &names };
        writeln!(out, "Part {part}: {} ({names})", loadout.cost())?;
    }
    for (title, loadout) in ["The cheapest win", "The dearest loss"].into_iter().zip(parts) {
        if let Some(loadout) = loadout.filter(|_| explain) {
            writeln!(out, "\n{title}, for {} gold", loadout.cost())?;
            write_explanation(out, loadout, boss)?;
        }
    }
    Ok(())
}

fn write_explanation(out: &mut dyn Write, loadout: Loadout<'_>, boss: Fighter) -> io::Result<()> {
    for (slot, item) in loadout.items() {
        let (slot, name) = (printable(slot.name()), printable(&item.name));
        writeln!(
            out,
            "  {slot}: {name} ({} gold, damage {}, armor {})",
            item.cost, item.damage, item.armor
        )?;
    }
    for (name, fighter) in [("Player", loadout.player()), ("Boss", boss)] {
        let (hit_points, damage, armor) = (fighter.hit_points(), fighter.damage(), fighter.armor());
        let points = if hit_points == 1 { "point" } else { "points" };
        writeln!(out, "  {name}: {hit_points} hit {points}, damage {damage}, armor {armor}")?;
    }
    let fight = Fight::new(loadout.player(), boss);
    let mut previous = 0;
    for round in shown_rounds(&fight) {
        if round - previous > 1 {
            writeln!(out, "  ... {} more rounds alike ...", round - previous - 1)?;
        }
        let blows = fight.round(round).map(|blow| {
            let (attacker, defender) =
                if blow.by_player { ("player", "boss") } else { ("boss", "player") };
            format!("{attacker} deals {}, {defender} has {}", blow.damage, blow.hit_points_left)
        });
        writeln!(out, "  Round {round}: {}", blows.format("; "))?;
        previous = round;
    }
    writeln!(
        out,
        "  The {} wins in round {previous}.",
        if fight.player_wins() { "player" } else { "boss" }
    )
}
