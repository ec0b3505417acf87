//! PackingSolver's parameters: its objective, and the spacing.

use std::collections::HashSet;

use super::columns::{Column, plain};
use super::table::{Row, Table};
use crate::formats::Number;
use crate::formats::flaw::{Flaw, Outcome, quoted};
use crate::model::Objective;

/// Far more than PackingSolver has.
const MAX_PARAMETERS: usize = 1000;

#[derive(Default)]
pub(super) struct Parameters {
    pub(super) goal: Goal,
    pub(super) spacing: Number,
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
        Some(match &*plain(name) {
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
pub(super) fn read_parameters<'a>(
    table: &Table<'a>,
    warnings: &mut Vec<String>,
) -> Outcome<'a, Parameters> {
    let (mut parameters, mut seen) = (Parameters::default(), HashSet::new());
    table.read(MAX_PARAMETERS, warnings, |row| {
        let [name, value] = [Column::Name, Column::Value]
            .map(|column| row.required(column, |row, column| Ok(row.text(column))));
        let (name, value) = (name?, value?);
        if !seen.insert(plain(&name)) {
            let message = format!("the parameter {} is repeated", quoted(&name));
            return Err(Flaw::repeated(row.at(), message));
        }
        match (&*plain(&name), &*plain(&value)) {
            ("itemitemminimumspacing", _) => {
                parameters.spacing = row.required(Column::Value, Row::number)?;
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
