//! Turns a problem into its plain [`PlainProblem`], and packings back into layouts.
//!
//! Spacing grows every item, block and bin by the same amount, margins shrink the bins, pins become
//! blocks, and all lengths are divided by their greatest common divisor.

pub(crate) mod plain;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::model::{Item, Layout, Placement, Problem, Rect, disjoint_union};
use crate::solver::presolve::plain::{
    Bin, Piece, PlainProblem, Shape, Spot, UNLIMITED, descending,
};
use crate::solver::space::sums::{gcd, longest_sum};

/// The work that may go into shrinking bins and capping copies; both are only refinements.
const PRESOLVE_EFFORT: usize = 300_000;

pub(crate) struct Presolved<'a> {
    problem: &'a Problem,
    pub plain: PlainProblem,
    pub pinned_profit: u64,
    scale: u32,
    /// The items behind the pieces, as (item, copies), one piece after another.
    sources: Vec<(u32, u32)>,
    first_source: Vec<u32>,
}

impl<'a> Presolved<'a> {
    /// `None` proves that the pins and minimums cannot be met.
    pub(crate) fn new(problem: &'a Problem) -> Option<Self> {
        let (mut bins, max_weight) = plain_bins(problem)?;
        let scale = common_divisor(problem, &bins);
        for bin in &mut bins {
            (bin.width, bin.height) = (bin.width / scale, bin.height / scale);
            for block in &mut bin.blocks {
                *block = Rect::new(
                    block.x / scale,
                    block.y / scale,
                    block.width / scale,
                    block.height / scale,
                );
            }
        }
        let mut plain = PlainProblem { pieces: Vec::new(), bins, max_weight };
        let room = Room::new(&plain);
        let (mut sources, mut first_source) = (Vec::new(), Vec::new());
        for (piece, item) in sorted_pieces(problem, &room, scale)? {
            match plain.pieces.last_mut() {
                Some(last) if Piece { copies: piece.copies, ..*last } == piece => {
                    let copies = u64::from(last.copies) + u64::from(piece.copies);
                    last.copies = room.capped(&piece, copies)?;
                }
                _ => {
                    plain.pieces.push(piece);
                    first_source.push(sources.len() as u32);
                }
            }
            sources.push((item, piece.copies));
        }
        shrink_bins(&mut plain);
        let pinned_profit =
            problem.items.iter().map(|item| item.profit * item.pins.len() as u64).sum();
        Some(Self { problem, plain, pinned_profit, scale, sources, first_source })
    }

    /// The layout of these spots and the pins, by container and then position.
    pub(crate) fn layout(&self, spots: &[Spot]) -> Layout {
        let mut next: HashMap<u32, (usize, u32)> = HashMap::new();
        let mut place = |spot: &Spot| {
            let (source, used) = next
                .entry(spot.piece)
                .or_insert((self.first_source[spot.piece as usize] as usize, 0));
            if *used == self.sources[*source].1 {
                (*source, *used) = (*source + 1, 0);
            }
            *used += 1;
            let item = self.sources[*source].0 as usize;
            let margin = self.problem.containers[spot.bin as usize].margin;
            let (x, y) = (spot.rect.x * self.scale + margin, spot.rect.y * self.scale + margin);
            let rotated = spot.rect.width * self.scale
                != self.problem.items[item].width + self.problem.spacing;
            Placement::new(item, spot.bin as usize, x, y).with_rotated(rotated)
        };
        let mut placements =
            spots.iter().map(&mut place).chain(self.problem.pinned()).collect_vec();
        placements.sort_by_key(|placement| (placement.container, placement.y, placement.x));
        Layout { placements }
    }

    /// The unpinned spots of a legal layout. They lie within the shrunk bins only once slid to the origin.
    pub(crate) fn spots(&self, layout: &Layout) -> Vec<Spot> {
        let problem = self.problem;
        let corner = |placement: &Placement| (placement.container, placement.x, placement.y);
        let pins: HashSet<_> = problem.pinned().map(|pin| corner(&pin)).collect();
        // For each item, the copies that its required and its optional piece still take.
        let mut openings = vec![[(0, 0); 2]; problem.items.len()];
        let ends =
            self.first_source.iter().copied().chain([self.sources.len() as u32]).tuple_windows();
        for (piece, (first, end)) in ends.enumerate() {
            for &(item, copies) in &self.sources[first as usize..end as usize] {
                openings[item as usize][usize::from(!self.plain.pieces[piece].required)] =
                    (piece as u32, copies);
            }
        }
        let unpinned =
            layout.placements.iter().filter(|placement| !pins.contains(&corner(placement)));
        unpinned
            .filter_map(|placement| {
                let (piece, copies) =
                    openings[placement.item].iter_mut().find(|opening| opening.1 > 0)?;
                *copies -= 1;
                let rect = problem.footprint(placement)?.grown(problem.spacing);
                let margin = problem.containers[placement.container].margin;
                let [x, y, width, height] =
                    [rect.x - margin, rect.y - margin, rect.width, rect.height]
                        .map(|length| length / self.scale);
                Some(Spot {
                    piece: *piece,
                    bin: placement.container as u32,
                    rect: Rect::new(x, y, width, height),
                })
            })
            .collect()
    }
}

/// The bins and the overall weight limit, or `None` when the pins alone are too heavy.
fn plain_bins(problem: &Problem) -> Option<(Vec<Bin>, u64)> {
    let mut pins = vec![Vec::new(); problem.containers.len()];
    let mut loads = vec![0; pins.len()];
    for pin in problem.pinned() {
        pins[pin.container].extend(problem.footprint(&pin));
        loads[pin.container] += problem.items[pin.item].weight;
    }
    let spare = |limit: Option<u64>, load: u64| {
        limit.map_or(Some(UNLIMITED), |limit| limit.checked_sub(load))
    };
    let max_weight = spare(problem.max_weight, loads.iter().sum())?;
    let mut bins = Vec::new();
    for ((container, pins), load) in problem.containers.iter().zip(pins).zip(loads) {
        let inside = container.interior().grown(problem.spacing);
        let presolved = |area: &Rect| {
            let clipped = area.grown(problem.spacing).intersection(&inside)?;
            Some(Rect { x: clipped.x - inside.x, y: clipped.y - inside.y, ..clipped })
        };
        // Pins are known to be clear of the blocked areas and of each other.
        let mut blocks =
            disjoint_union(&container.blocked.iter().filter_map(presolved).collect_vec());
        blocks.extend(pins.iter().filter_map(presolved));
        blocks.sort_unstable_by_key(|block| (block.y, block.x));
        let max_weight = spare(container.max_weight, load)?;
        bins.push(Bin { width: inside.width, height: inside.height, blocks, max_weight });
    }
    // A lone bin's limit is the overall one, which spares the engines from telling them apart.
    if let [only] = &mut bins[..] {
        let max_weight = max_weight.min(std::mem::replace(&mut only.max_weight, UNLIMITED));
        return Some((bins, max_weight));
    }
    Some((bins, max_weight))
}

fn common_divisor(problem: &Problem, bins: &[Bin]) -> u32 {
    let sides = problem
        .items
        .iter()
        .flat_map(|item| [item.width, item.height])
        .map(|side| side + problem.spacing);
    let edges = bins
        .iter()
        .flat_map(|bin| &bin.blocks)
        .flat_map(|block| [block.x, block.y, block.width, block.height]);
    let mut divisor = 0;
    for length in sides.chain(edges) {
        divisor = gcd(divisor, length.into());
        if divisor == 1 {
            break;
        }
    }
    divisor.max(1) as u32
}

/// What the bins offer, summed up for judging one piece at a time.
struct Room {
    /// Distinct sizes with how often each occurs; empty when there are too many to go through.
    sizes: Vec<((u32, u32), usize)>,
    width: u32,
    height: u32,
    area: u64,
    weight: u64,
}

impl Room {
    fn new(plain: &PlainProblem) -> Self {
        let sizes =
            plain.bins.iter().map(|bin| (bin.width, bin.height)).sorted().dedup_with_count();
        let sizes = sizes.map(|(count, size)| (size, count)).collect_vec();
        Self {
            width: plain.bins.iter().map(|bin| bin.width).max().unwrap_or(0),
            height: plain.bins.iter().map(|bin| bin.height).max().unwrap_or(0),
            area: plain.open_area(),
            weight: plain.weight_capacity(),
            sizes: if sizes.len() <= 64 { sizes } else { Vec::new() },
        }
    }

    /// No more of these copies than a packing can hold, or `None` when more than that are required.
    fn capped(&self, piece: &Piece, copies: u64) -> Option<u32> {
        let shape = piece.shape;
        let in_bin = |&((width, height), count): &((u32, u32), usize)| {
            count as u64
                * match shape.within(width, height) {
                    None => 0,
                    Some(shape) if shape.turns => {
                        u64::from(width) * u64::from(height) / shape.area()
                    }
                    Some(shape) => {
                        u64::from(width / shape.width) * u64::from(height / shape.height)
                    }
                }
        };
        let by_size =
            if self.sizes.is_empty() { u64::MAX } else { self.sizes.iter().map(in_bin).sum() };
        let by_weight = self.weight.checked_div(piece.weight).unwrap_or(u64::MAX);
        let most = copies.min(by_size).min(self.area / shape.area()).min(by_weight);
        // The limit on placements keeps `most` small.
        (most == copies || !piece.required).then_some(most as u32)
    }
}

/// A required and an optional piece for each item that has them: required first, then by profit per area.
fn sorted_pieces(problem: &Problem, room: &Room, scale: u32) -> Option<Vec<(Piece, u32)>> {
    let has_limit = problem.max_weight.is_some()
        || problem.containers.iter().any(|bin| bin.max_weight.is_some());
    let shape_of = |item: &Item| {
        let side = |length: u32| (length + problem.spacing) / scale;
        Shape::new(side(item.width), side(item.height), problem.may_rotate(item))
            .within(room.width, room.height)
    };
    let mut pieces = Vec::with_capacity(problem.items.len());
    for (index, item) in problem.items.iter().enumerate() {
        let pinned = item.pins.len() as u64;
        let needed = item.min_copies.saturating_sub(pinned);
        let Some(shape) = shape_of(item) else {
            if needed > 0 {
                return None;
            }
            continue;
        };
        let weight = if has_limit { item.weight } else { 0 };
        for (required, copies) in [(true, needed), (false, item.copies - pinned - needed)] {
            let mut piece = Piece { shape, weight, profit: item.profit, copies: 0, required };
            piece.copies = if copies == 0 { 0 } else { room.capped(&piece, copies)? };
            if piece.copies > 0 {
                pieces.push((piece, index as u32));
            }
        }
    }
    pieces.sort_by_cached_key(|(piece, _)| {
        (
            !piece.required,
            descending(piece.density()),
            Reverse(piece.profit),
            piece.shape,
            piece.weight,
        )
    });
    Some(pieces)
}

/// Any packing can be slid to the origin, and then ends at a sum of sides. Blocks would add other sums.
fn shrink_bins(plain: &mut PlainProblem) {
    let mut effort = PRESOLVE_EFFORT;
    for bin in plain.bins.iter_mut().filter(|bin| bin.blocks.is_empty()) {
        let Some(left) = effort.checked_sub(plain.pieces.len()) else { return };
        effort = left;
        let (width, height) = (bin.width, bin.height);
        let fitting = plain
            .pieces
            .iter()
            .filter_map(|piece| Some((piece.shape.within(width, height)?, piece.copies)));
        bin.width = longest_sum(
            fitting.clone().map(|(shape, copies)| (shape.widths(), copies)),
            width,
            &mut effort,
        );
        bin.height = longest_sum(
            fitting.map(|(shape, copies)| (shape.heights(), copies)),
            height,
            &mut effort,
        );
    }
}
