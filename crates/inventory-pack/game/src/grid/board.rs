//! All containers as one grid of bits, each below the one before.
//!
//! Cells are numbered row by row, so a shape is a list of offsets from its corner. Shifting the free
//! cells by each offset and intersecting the results finds 64 places at a time. Spacing needs no
//! rule of its own: each item, blocked area and container grows by it.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use crate::model::{Item, Placement, Pose, Problem, Rect};
use crate::solver::{Bits, WORD, ones_in};

pub(crate) struct Board {
    stride: usize,
    /// Whether its rows are the containers' columns.
    is_transposed: bool,
    pub bins: Vec<Bin>,
    /// The cells that are not blocked.
    pub open: Bits,
    pub(super) forms: Vec<Form>,
    pub classes: Vec<Class>,
    /// For each item of the problem that the board was made for.
    class_of: Vec<usize>,
}

/// One container.
pub(crate) struct Bin {
    pub container: usize,
    /// Its rows of the board.
    pub cells: Range<usize>,
    pub max_weight: u64,
    /// What lies inside its margin, in the board's directions.
    interior: Rect,
}

/// The items that can go in just the same places.
pub(crate) struct Class {
    pub area: u64,
    pub forms: Range<usize>,
    /// Its unturned form, or all of them if that one fits nowhere.
    pub upright: Range<usize>,
}

/// A class in one pose.
pub(super) struct Form {
    pose: Pose,
    pub(super) offsets: Vec<usize>,
    /// The cells where its corner may be: it is then within the walls of a container that accepts it.
    corners: Bits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot {
    /// Where the corner of its bounding box is.
    pub cell: usize,
    pub form: usize,
}

impl Board {
    /// A board of these containers, in rising order and each with one copy, for these items.
    pub(crate) fn new(
        problem: &Problem,
        containers: impl IntoIterator<Item = usize>,
        items: impl IntoIterator<Item = usize>,
        is_transposed: bool,
    ) -> Self {
        let facing = |rect: Rect| if is_transposed { rect.transposed() } else { rect };
        let interiors = (containers.into_iter())
            .map(|own| (own, facing(problem.containers[own].interior().grown(problem.spacing))))
            .collect_vec();
        let stride = interiors.iter().map(|own| own.1.width as usize).fold(1, usize::max);
        let mut cells = 0;
        let bins = interiors.into_iter().map(|(container, interior)| {
            let first = cells;
            cells += stride * interior.height as usize;
            let max_weight = problem.containers[container].max_weight.unwrap_or(u64::MAX);
            Bin { container, cells: first..cells, max_weight, interior }
        });
        let mut board = Self {
            stride,
            is_transposed,
            bins: bins.collect(),
            open: Bits::empty(cells),
            forms: Vec::new(),
            classes: Vec::new(),
            class_of: vec![usize::MAX; problem.items.len()],
        };
        for bin in &board.bins {
            bin.fill(&mut board.open, stride, bin.interior, true);
            for area in &problem.containers[bin.container].blocked {
                bin.fill(&mut board.open, stride, facing(area.grown(problem.spacing)), false);
            }
        }
        board.add_classes(problem, items);
        board
    }

    fn add_classes(&mut self, problem: &Problem, items: impl IntoIterator<Item = usize>) {
        let containers = self.bins.iter().map(|bin| &problem.containers[bin.container]);
        let choosy = containers.filter(|container| container.accepts.is_some()).collect_vec();
        let mut known = HashMap::new();
        for index in items {
            if self.class_of[index] != usize::MAX {
                continue;
            }
            let item = &problem.items[index];
            let welcome = choosy.iter().map(|container| container.takes(item)).collect_vec();
            let freedom = (problem.may_rotate(item), item.may_flip());
            let key = (item.width, item.height, item.irregular(), freedom, welcome);
            self.class_of[index] =
                *known.entry(key).or_insert_with(|| self.add_class(problem, index));
        }
    }

    fn add_class(&mut self, problem: &Problem, index: usize) -> usize {
        let (item, first) = (&problem.items[index], self.forms.len());
        for pose in problem.poses(item) {
            self.forms.extend(self.form(problem, index, pose));
        }
        let forms = first..self.forms.len();
        let can_stand = self.forms.get(first).is_some_and(|form| form.pose == Pose::default())
            && self.places(first, &self.open).next().is_some();
        let upright = if can_stand { first..first + 1 } else { forms.clone() };
        let area = self.forms.get(first).map_or(item.area(), |form| form.offsets.len() as u64);
        self.classes.push(Class { area, forms, upright });
        self.classes.len() - 1
    }

    /// `None` when no container takes the item in this pose.
    fn form(&self, problem: &Problem, item: usize, pose: Pose) -> Option<Form> {
        let facing = |rect: Rect| if self.is_transposed { rect.transposed() } else { rect };
        let at_origin = Placement::new(item, 0, 0, 0).with_pose(pose);
        let size = facing(problem.footprint(&at_origin)?.grown(problem.spacing));
        let mut corners = None;
        for bin in self.bins.iter().filter(|bin| problem.accepts(bin.container, item)) {
            let Rect { x, y, width, height } = bin.interior;
            if size.width <= width && size.height <= height {
                let room = Rect::new(x, y, width - size.width + 1, height - size.height + 1);
                let corners = corners.get_or_insert_with(|| Bits::empty(self.cells()));
                bin.fill(corners, self.stride, room, true);
            }
        }
        let corners = corners?;
        let parts = problem.covered(&at_origin).map(|part| facing(part.grown(problem.spacing)));
        let cells =
            parts.flat_map(|part| (part.y..part.top()).cartesian_product(part.x..part.right()));
        let offsets = cells.map(|(y, x)| y as usize * self.stride + x as usize).collect();
        Some(Form { pose, offsets, corners })
    }

    pub(super) fn cells(&self) -> usize {
        self.bins.last().map_or(0, |bin| bin.cells.end)
    }

    pub(crate) fn class_of(&self, item: usize) -> usize {
        self.class_of[item]
    }

    pub(crate) fn bin_at(&self, cell: usize) -> usize {
        self.bins.partition_point(|bin| bin.cells.end <= cell)
    }

    pub(crate) fn start_of_row(&self, cell: usize) -> usize {
        cell - cell % self.stride
    }

    pub(crate) fn has_weight_limits(&self) -> bool {
        self.bins.iter().any(|bin| bin.max_weight < u64::MAX)
    }

    /// The work of one look for a form's places.
    pub(crate) fn scan_work(&self) -> usize {
        2 + self.open.words().len()
    }

    /// Where a legal placement in one of its containers lies.
    pub(crate) fn spot(&self, item: &Item, placement: &Placement) -> Spot {
        let bin = &self.bins[self.bins.partition_point(|bin| bin.container < placement.container)];
        let (x, y) = (placement.x - bin.interior.x, placement.y - bin.interior.y);
        let (x, y) = if self.is_transposed { (y, x) } else { (x, y) };
        let look = item.first_alike(placement.pose());
        let form = (self.classes[self.class_of[placement.item]].forms.clone())
            .find(|&form| item.first_alike(self.forms[form].pose) == look);
        Spot {
            cell: bin.cells.start + y as usize * self.stride + x as usize,
            form: form.expect("a legal placement has a pose that its item may take"),
        }
    }

    pub(crate) fn placement(&self, item: usize, spot: Spot) -> Placement {
        let bin = &self.bins[self.bin_at(spot.cell)];
        let cell = spot.cell - bin.cells.start;
        let (x, y) = ((cell % self.stride) as u32, (cell / self.stride) as u32);
        let (x, y) = if self.is_transposed { (y, x) } else { (x, y) };
        Placement::new(item, bin.container, x + bin.interior.x, y + bin.interior.y)
            .with_pose(self.forms[spot.form].pose)
    }

    /// Takes the spot's cells out of a set that has them all, or puts them into one that has none.
    pub(crate) fn flip(&self, set: &mut Bits, spot: Spot) {
        self.forms[spot.form].offsets.iter().for_each(|offset| set.flip(spot.cell + offset));
    }

    /// The corners, in one word, at which the form covers only cells of `room`.
    #[inline]
    pub(super) fn fitting(&self, form: usize, room: &Bits, word: usize) -> u64 {
        let form = &self.forms[form];
        room.fitting(
            form.corners.words()[word],
            form.offsets.iter().map(|offset| WORD * word + offset),
        )
    }

    /// The spots at which the form covers only cells of `room`, in reading order.
    pub(crate) fn places(&self, form: usize, room: &Bits) -> impl Iterator<Item = Spot> {
        let corners = (0..room.words().len() - 1).map(move |word| self.fitting(form, room, word));
        ones_in(corners).map(move |cell| Spot { cell, form })
    }
}

impl Bin {
    /// Adds the part of an area that is inside this container to a set, or removes it.
    fn fill(&self, set: &mut Bits, stride: usize, area: Rect, is_in: bool) {
        let Some(area) = area.intersection(&self.interior) else { return };
        for y in area.y..area.top() {
            let row = self.cells.start + (y - self.interior.y) as usize * stride;
            let first = row + (area.x - self.interior.x) as usize;
            set.fill(first..first + area.width as usize, is_in);
        }
    }
}
