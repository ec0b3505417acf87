//! Turns a layout into pieces and back, and settles how many copies each stack holds.
//!
//! The searches move whole stacks. Pouring one into another only changes counts, and so is done here,
//! before a search or after it.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use crate::grid::{Bits, Board, Piece, Price, Spot};
use crate::model::{Layout, Placement, Pose, Problem};

#[derive(Clone)]
pub(super) struct Stacks<'a> {
    pub problem: &'a Problem,
    pub board: &'a Board,
    pub pieces: Vec<Piece>,
    /// The fewest copies that each locked stack may hold.
    pins: HashMap<Spot, u32>,
}

impl<'a> Stacks<'a> {
    /// The placements must be in the board's containers, and of its items.
    pub(super) fn new(
        problem: &'a Problem,
        board: &'a Board,
        placements: impl IntoIterator<Item = &'a Placement>,
    ) -> Self {
        let mut stacks = Self { problem, board, pieces: Vec::new(), pins: HashMap::new() };
        let key = |own: &Placement| (own.item, own.container, problem.place(own));
        let pins: HashMap<_, _> = problem.pinned().map(|pin| (key(&pin), pin.count)).collect();
        for placement in placements {
            let item = &problem.items[placement.item];
            let home = board.spot(item, placement);
            let pin = (!item.pins.is_empty()).then(|| pins.get(&key(placement))).flatten();
            stacks.pins.extend(pin.map(|&count| (home, count)));
            stacks.pieces.push(Piece {
                home: Some(home),
                pose: placement.pose(),
                is_locked: pin.is_some(),
                ..stacks.new_piece(placement.item, placement.count)
            });
        }
        stacks
    }

    pub(super) fn new_piece(&self, item: usize, count: u32) -> Piece {
        Piece {
            item,
            class: self.board.class_of(item),
            count,
            weight: self.problem.items[item].weight.saturating_mul(count.into()),
            home: None,
            pose: Pose::default(),
            is_locked: false,
            stays_upright: false,
            drop_price: Price::default(),
        }
    }

    /// Adds new stacks, as full as they can be.
    pub(super) fn add(&mut self, item: usize, mut copies: u64) {
        while copies > 0 {
            let count = copies.min(self.problem.items[item].stack().into());
            self.pieces.push(self.new_piece(item, count as u32));
            copies -= count;
        }
    }

    /// Puts copies on the stacks that are there, the fullest first, and gives those that are left over.
    pub(super) fn top_up(&mut self, item: usize, mut copies: u64) -> u64 {
        let own = &self.problem.items[item];
        if own.stack() == 1 || copies == 0 {
            return copies;
        }
        let mut slack = self.slack();
        for index in self.stacks_of(item, |piece| Reverse(piece.count)) {
            let piece = self.pieces[index];
            let Some(home) = piece.home else { continue };
            let slack = &mut slack[self.board.bin_at(home.cell)];
            let bearable = slack.checked_div(own.weight).unwrap_or(u64::MAX);
            let added = copies.min(bearable).min((own.stack() - piece.count).into());
            self.set_count(index, piece.count + added as u32);
            (copies, *slack) = (copies - added, *slack - added * own.weight);
        }
        copies
    }

    /// Takes copies away: from the stacks that `is_unsettled` picks, then from the smallest and the last.
    pub(super) fn trim(
        &mut self,
        item: usize,
        mut copies: u64,
        is_unsettled: impl Fn(&Piece) -> bool,
    ) {
        let order = |own: &Piece| (own.is_locked, !is_unsettled(own), own.count, Reverse(own.home));
        for index in self.stacks_of(item, order) {
            let piece = self.pieces[index];
            let pin = piece.home.and_then(|home| self.pins.get(&home)).filter(|_| piece.is_locked);
            let taken = copies.min((piece.count - pin.unwrap_or(&0)).into());
            self.set_count(index, piece.count - taken as u32);
            copies -= taken;
        }
        self.pieces.retain(|piece| piece.count > 0);
    }

    /// Whether the item's copies can go from any stack to any other without passing a container's limit.
    fn pours_freely(&self, item: usize) -> bool {
        self.problem.items[item].weight == 0 || !self.board.has_weight_limits()
    }

    /// For each item, how many of its stacks the others have room for.
    pub(super) fn mergeable(&self) -> Vec<usize> {
        let mut room_and_loose = vec![(0, 0); self.problem.items.len()];
        for piece in &self.pieces {
            let (room, loose) = &mut room_and_loose[piece.item];
            *room += u64::from(self.problem.items[piece.item].stack() - piece.count);
            *loose += usize::from(!piece.is_locked);
        }
        let spare = |(item, (room, loose)): (usize, (u64, usize))| {
            let spare = loose.min((room / u64::from(self.problem.items[item].stack())) as usize);
            if spare > 0 && self.pours_freely(item) { spare } else { 0 }
        };
        room_and_loose.into_iter().enumerate().map(spare).collect()
    }

    /// Leaves each item in the fewest stacks, of which only the last is partial.
    pub(super) fn merge(&mut self) {
        let is_poured = |piece: &Piece| {
            self.problem.items[piece.item].stack() > 1
                && (!piece.is_locked || self.pours_freely(piece.item))
        };
        let mut poured = self.pieces.iter().positions(is_poured).collect_vec();
        poured.sort_by_key(|&index| {
            let Piece { item, is_locked, count, home, .. } = self.pieces[index];
            (item, !is_locked, Reverse(if is_locked { 0 } else { count }), home)
        });
        let pieces = self.pieces.clone();
        for stacks in poured.chunk_by(|&a, &b| pieces[a].item == pieces[b].item) {
            let least = |stacks: &Self, index: usize| {
                pieces[index].home.and_then(|home| stacks.pins.get(&home)).map_or(0, |&pin| pin)
            };
            let above_least = stacks.iter().map(|&own| pieces[own].count - least(self, own));
            let mut copies: u64 = above_least.map(u64::from).sum();
            for &index in stacks {
                let least = least(self, index);
                let room = self.problem.items[pieces[index].item].stack() - least;
                let added = copies.min(room.into());
                self.set_count(index, least + added as u32);
                copies -= added;
            }
        }
        self.pieces.retain(|piece| piece.count > 0);
    }

    /// The stacks with their homes at these spots, and without those that have none.
    pub(super) fn moved_to(&self, spots: &[Option<Spot>]) -> Self {
        let moved = |(piece, &spot): (&Piece, &Option<Spot>)| match spot? {
            _ if spot == piece.home => Some(*piece),
            to => Some(Piece {
                home: spot,
                pose: self.board.placement(piece.item, to).pose(),
                ..*piece
            }),
        };
        let pieces = self.pieces.iter().zip(spots).filter_map(moved).collect();
        Self { pieces, pins: self.pins.clone(), ..*self }
    }

    /// As [`moved_to`](Self::moved_to), and pours the stacks that have no spot into the others.
    pub(super) fn merged_at(&self, spots: &[Option<Spot>]) -> Self {
        let mut moved = self.moved_to(spots);
        for (piece, _) in self.pieces.iter().zip(spots).filter(|(_, spot)| spot.is_none()) {
            moved.top_up(piece.item, piece.count.into());
        }
        moved
    }

    pub(super) fn layout(&self) -> Layout {
        let placement = |piece: &Piece| {
            let placement = self.board.placement(piece.item, piece.home?);
            Some(placement.with_pose(piece.pose).with_count(piece.count))
        };
        self.pieces.iter().filter_map(placement).collect()
    }

    pub(super) fn counts(&self) -> Vec<u64> {
        let mut counts = vec![0; self.problem.items.len()];
        self.pieces.iter().for_each(|piece| counts[piece.item] += u64::from(piece.count));
        counts
    }

    pub(super) fn free_cells(&self) -> Bits {
        let mut free = self.board.open.clone();
        self.pieces
            .iter()
            .filter_map(|piece| piece.home)
            .for_each(|home| self.board.flip(&mut free, home));
        free
    }

    /// The weight that each bin could still take.
    pub(super) fn slack(&self) -> Vec<u64> {
        let mut slack = self.board.bins.iter().map(|bin| bin.max_weight).collect_vec();
        for piece in self.pieces.iter().filter(|piece| piece.weight > 0) {
            if let Some(home) = piece.home {
                let slack = &mut slack[self.board.bin_at(home.cell)];
                *slack = slack.saturating_sub(piece.weight);
            }
        }
        slack
    }

    fn stacks_of<K: Ord>(&self, item: usize, order: impl Fn(&Piece) -> K) -> Vec<usize> {
        let own = self.pieces.iter().positions(|piece| piece.item == item);
        own.sorted_by_key(|&index| order(&self.pieces[index])).collect()
    }

    fn set_count(&mut self, index: usize, count: u32) {
        let piece = &mut self.pieces[index];
        piece.count = count;
        piece.weight = self.problem.items[piece.item].weight.saturating_mul(count.into());
    }
}
