//! A solution read from a file, and how it is matched to a problem.

use std::borrow::Cow;
use std::collections::HashMap;

use itertools::Itertools;

use super::Number;
use crate::model::{
    Axis, Container, Fault, Layout, Placement, Problem, ProblemError, Rect, StatedCut, Status,
    check, replay,
};

/// A position that no list has, which the checker reports.
pub(super) const NO_POSITION: usize = usize::MAX;

/// A solution as a file states it. Nothing in it is trusted until it is [checked](Self::check).
#[derive(Clone, Debug)]
pub struct SavedSolution {
    pub(super) status: Option<Status>,
    pub(super) profit: Option<Number>,
    pub(super) upper_bound: Option<Number>,
    pub(super) value: Option<Number>,
    pub(super) lower_bound: Option<Number>,
    pub(super) placements: Vec<SavedPlacement>,
    pub(super) cuts: Option<Vec<SavedCut>>,
}

#[derive(Clone, Debug)]
pub(super) struct SavedPlacement {
    pub(super) item: Reference,
    pub(super) container: Reference,
    pub(super) container_copy: u32,
    /// `None` stands for a negative coordinate.
    pub(super) x: Option<Number>,
    pub(super) y: Option<Number>,
    pub(super) turns: u8,
    /// Whether `rotated` says the same, if the file has both.
    pub(super) turns_agree: bool,
    pub(super) flipped: bool,
    pub(super) count: u32,
}

#[derive(Clone, Debug)]
pub(super) struct SavedCut {
    pub(super) container: Reference,
    pub(super) container_copy: u32,
    pub(super) axis: Axis,
    /// `at`, `from` and `to`.
    pub(super) lengths: [Signed; 3],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Signed {
    pub(super) is_negative: bool,
    pub(super) magnitude: Number,
}

impl SavedCut {
    fn scaled(&self, container: usize, places: u8) -> StatedCut {
        let [at, from, to] = self.lengths.map(|Signed { is_negative, magnitude }| {
            i64::from(magnitude.scaled_length(places)) * if is_negative { -1 } else { 1 }
        });
        StatedCut { container, container_copy: self.container_copy, axis: self.axis, at, from, to }
    }
}

/// Names an item or a container.
#[derive(Clone, Debug)]
pub(super) struct Reference {
    pub(super) position: usize,
    pub(super) id: Option<Box<str>>,
}

/// A saved solution, judged against a problem.
#[derive(Clone, Debug)]
pub struct Checked<'a> {
    problem: Cow<'a, Problem>,
    layout: Layout,
    faults: Vec<Fault>,
}

impl SavedSolution {
    /// The status that the file claims.
    pub fn status(&self) -> Option<Status> {
        self.status
    }

    /// The profit that the file claims.
    pub fn profit(&self) -> Option<Number> {
        self.profit
    }

    /// The upper bound that the file claims.
    pub fn upper_bound(&self) -> Option<Number> {
        self.upper_bound
    }

    /// The value under an objective that the file claims.
    pub fn value(&self) -> Option<Number> {
        self.value
    }

    /// The lower bound on the value that the file claims.
    pub fn lower_bound(&self) -> Option<Number> {
        self.lower_bound
    }

    /// Finds every rule of the problem that the placements break.
    ///
    /// A placement's ids count before its positions, so it survives a reordering of the problem.
    /// One with a negative coordinate is [`Fault::Outside`]. If the placements are legal and the file
    /// has a list of cuts, those are made in order, and must free every item.
    ///
    /// # Errors
    /// When the coordinates are finer than the problem's, and scaling it to match passes a limit,
    /// or it has shapes.
    pub fn check<'a>(&self, problem: &'a Problem) -> Result<Checked<'a>, ProblemError> {
        let coordinates = self.placements.iter().flat_map(|saved| [saved.x, saved.y]).flatten();
        let of_cuts =
            self.cuts.iter().flatten().flat_map(|cut| cut.lengths.map(|length| length.magnitude));
        let places = coordinates
            .chain(of_cuts)
            .map(Number::places)
            .fold(problem.units.length_places, u8::max);
        let problem = if places == problem.units.length_places {
            Cow::Borrowed(problem)
        } else {
            Cow::Owned(refined(problem.clone(), places)?)
        };
        let item = finder(problem.items.iter().map(|item| item.id()));
        let container = finder(problem.containers.iter().map(|container| container.id()));
        let length = |number: Option<Number>| number.map_or(u32::MAX, |n| n.scaled_length(places));
        let layout: Layout = (self.placements.iter())
            .map(|saved| {
                let (x, y) = (length(saved.x), length(saved.y));
                Placement::new(item(&saved.item), container(&saved.container), x, y)
                    .with_container_copy(saved.container_copy)
                    .with_turns(saved.turns)
                    .with_flipped(saved.flipped)
                    .with_count(saved.count)
            })
            .collect();
        let mut faults = check(&problem, &layout);
        let disagreeing = self.placements.iter().positions(|saved| !saved.turns_agree);
        faults.extend(disagreeing.map(|placement| Fault::TurnsDisagree { placement }));
        // Where the problem asks for no cuts, an empty list claims nothing.
        let stated_cuts = self.cuts.as_ref().filter(|cuts| problem.guillotine || !cuts.is_empty());
        if let Some(cuts) = stated_cuts.filter(|_| faults.is_empty()) {
            let cuts: Vec<_> =
                cuts.iter().map(|cut| cut.scaled(container(&cut.container), places)).collect();
            faults = replay(&problem, &layout, &cuts);
        }
        drop((item, container));
        Ok(Checked { problem, layout, faults })
    }
}

/// Looks references up in a list with these ids. A reference's id counts before its position, unless
/// the list has no ids at all.
fn finder<'a>(ids: impl Iterator<Item = Option<&'a str>>) -> impl Fn(&Reference) -> usize {
    let positions: HashMap<_, _> =
        ids.enumerate().filter_map(|(position, id)| Some((id?, position))).collect();
    move |reference| match reference.id.as_deref() {
        Some(id) if !positions.is_empty() => positions.get(id).copied().unwrap_or(NO_POSITION),
        _ => reference.position,
    }
}

/// The same problem with its lengths scaled to more decimal places.
fn refined(mut problem: Problem, places: u8) -> Result<Problem, ProblemError> {
    let factor = 10u32.pow((places - problem.units.length_places).into());
    let scale = |length: &mut u32| *length = length.saturating_mul(factor);
    problem.units.length_places = places;
    scale(&mut problem.spacing);
    // A default cost grows with the lengths, so beside costs that do not it is fixed first.
    if problem.containers.iter().any(Container::has_own_cost) {
        problem.containers.iter_mut().for_each(|own| own.cost = Some(own.cost()));
    } else {
        problem.units.cost_places = 2 * places;
    }
    for container in &mut problem.containers {
        let width = (!container.is_width_open).then_some(&mut container.width);
        let height = (!container.is_height_open).then_some(&mut container.height);
        [width, height, Some(&mut container.margin)].into_iter().flatten().for_each(scale);
        for Rect { x, y, width, height } in &mut container.blocked {
            [x, y, width, height].into_iter().for_each(scale);
        }
    }
    for item in &mut problem.items {
        [&mut item.width, &mut item.height].into_iter().for_each(scale);
        item.pins.iter_mut().flat_map(|pin| [&mut pin.x, &mut pin.y]).for_each(scale);
    }
    problem.into_builder().build()
}

impl Checked<'_> {
    /// Every rule that the layout breaks; empty when it is legal.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The layout, in the whole numbers of [`problem`](Self::problem).
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The problem that was given, or a copy with finer lengths when the coordinates needed them.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What the layout earns, in the user's units.
    pub fn profit(&self) -> Number {
        Number::new(self.layout.profit(&self.problem), self.problem.units.profit_places)
    }

    /// The layout's cost, height or area in the user's units, or `None` when the problem has no objective.
    pub fn value(&self) -> Option<Number> {
        let (objective, value) = self.problem.objective.zip(self.layout.value(&self.problem))?;
        Some(Number::value(objective, value, self.problem.units))
    }
}
