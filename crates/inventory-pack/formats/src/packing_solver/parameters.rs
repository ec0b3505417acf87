//! PackingSolver's parameters: its objective, the spacing, and those of edge-to-edge cuts.

use std::collections::HashSet;

use super::table::{Row, Table};
use crate::Number;
use crate::flaw::{Flaw, Outcome, quoted};
use crate::model::{Axis, Objective};
use crate::sheet::key;

/// Far more than PackingSolver has.
const MAX_PARAMETERS: usize = 1000;

#[derive(Default)]
pub(super) struct Parameters {
    pub(super) goal: Goal,
    pub(super) spacing: Number,
    /// `None` when no parameter speaks of cuts.
    pub(super) cuts: Option<Cuts>,
}

#[derive(Clone, Copy)]
pub(super) struct Cuts {
    pub(super) stages: Option<u32>,
    pub(super) first_cut: Option<Axis>,
    /// Whether the file says that a cut may cross a defect, as it does here.
    pub(super) crosses_defects: bool,
}

impl Cuts {
    /// PackingSolver's own defaults.
    const DEFAULT: Self =
        Self { stages: Some(3), first_cut: Some(Axis::X), crosses_defects: false };
}

/// Those of PackingSolver's objectives that a problem here can hold.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Goal {
    #[default]
    Knapsack,
    BinPacking,
    BinPackingWithLeftovers,
    VariableSizedBinPacking,
    OpenDimensionX,
    OpenDimensionY,
}

impl Goal {
    fn from_name(name: &str) -> Option<Self> {
        Some(match &*key(name) {
            "knapsack" | "kp" => Self::Knapsack,
            "binpacking" | "bpp" => Self::BinPacking,
            "binpackingwithleftovers" | "bppl" => Self::BinPackingWithLeftovers,
            "variablesizedbinpacking" | "vbpp" => Self::VariableSizedBinPacking,
            "opendimensionx" | "odx" => Self::OpenDimensionX,
            "opendimensiony" | "ody" => Self::OpenDimensionY,
            _ => return None,
        })
    }

    pub(super) fn objective(self) -> Option<Objective> {
        match self {
            Self::Knapsack => None,
            Self::BinPacking | Self::BinPackingWithLeftovers | Self::VariableSizedBinPacking => {
                Some(Objective::Containers)
            }
            Self::OpenDimensionX | Self::OpenDimensionY => Some(Objective::Height),
        }
    }

    /// Whether each bin counts as 1, whatever its cost.
    pub(super) fn counts_bins(self) -> bool {
        matches!(self, Self::BinPacking | Self::BinPackingWithLeftovers)
    }
}

/// Any parameter that a problem here cannot hold must change nothing.
pub(super) fn read_parameters<'a>(table: &Table<'a>) -> Outcome<'a, Parameters> {
    let (mut parameters, mut seen) = (Parameters::default(), HashSet::new());
    table.read(MAX_PARAMETERS, |row| {
        let [name, value] = ["NAME", "VALUE"]
            .map(|column| row.required(column, |row, column| Ok(row.text(column))));
        let (name, value) = (name?, value?);
        if !seen.insert(key(&name)) {
            let message = format!("the parameter {} is repeated", quoted(&name));
            return Err(Flaw::repeated(row.at(), message));
        }
        match (&*key(&name), &*key(&value)) {
            ("itemitemminimumspacing", _) => {
                parameters.spacing = row.required("VALUE", Row::number)?;
            }
            ("objective", _) => {
                parameters.goal = Goal::from_name(&value).ok_or_else(|| {
                    let message = format!(
                        "the objective {} is not supported; these are: knapsack, bin-packing, \
                         bin-packing-with-leftovers, variable-sized-bin-packing, open-dimension-x, open-dimension-y",
                        quoted(&value)
                    );
                    Flaw::invalid(row.at(), message)
                })?;
            }
            ("unloadingconstraint", "none") => {}
            (name, _) if read_cutting(name, &value, &row, &mut parameters)? => {}
            // These score what is left over, which is no part of any value here.
            (name, _) if name.starts_with("leftover") => {}
            _ => {
                let message = format!(
                    "the parameter {} is not supported with the value {}; remove the row to solve without it",
                    quoted(&name),
                    quoted(&value)
                );
                return Err(Flaw::invalid(row.at(), message));
            }
        }
        Ok(())
    })?;
    Ok(parameters)
}

/// Takes a parameter of edge-to-edge cuts, and says whether it is one that a problem here can hold.
fn read_cutting<'a>(
    name: &str,
    value: &str,
    row: &Row<'a, '_>,
    parameters: &mut Parameters,
) -> Outcome<'a, bool> {
    let mut cuts = parameters.cuts.unwrap_or(Cuts::DEFAULT);
    match (name, &*value.to_lowercase()) {
        ("numberofstages", "-1" | "u" | "unlimited") => cuts.stages = None,
        ("numberofstages", _) => match row.required("VALUE", Row::count)? {
            0 => return Ok(false),
            stages => cuts.stages = stages.try_into().ok(),
        },
        ("cutthickness", _) => parameters.spacing = row.required("VALUE", Row::number)?,
        ("firststageorientation", "any" | "a") => cuts.first_cut = None,
        ("firststageorientation", "vertical" | "v") => cuts.first_cut = Some(Axis::X),
        ("firststageorientation", "horizontal" | "h") => cuts.first_cut = Some(Axis::Y),
        ("cutthroughdefects", "1" | "true") => cuts.crosses_defects = true,
        // A last cut may trim an item, and the rest are set to no limit.
        ("cuttype", "nonexact" | "non-exact" | "non_exact")
        | ("minimumdistance1cuts" | "minimumdistance2cuts" | "minimumwastelength", "0")
        | ("maximumdistance1cuts" | "maximumdistance2cuts", "-1")
        | ("maximumnumber1cuts" | "maximumnumber2cuts", "-1") => {}
        // Only an objective that is refused counts these.
        _ if name.starts_with("cutsfixedcost") || name.starts_with("cutsvariablecost") => {}
        _ => return Ok(false),
    }
    parameters.cuts = Some(cuts);
    Ok(true)
}
