//! Reads a pattern off the cutting table, from the whole bin down.

use super::layer::Slice;
use super::{CuttingTable, Stamp};
use crate::random::Random;
use crate::solver::space::extent::{Extent, by_axis};

impl CuttingTable {
    /// Lays out one of the best patterns, and gives the work. Each stamp is put to `place`, with its corner in
    /// cells. A stamp that is refused there leaves a hole.
    pub(crate) fn walk(
        &self,
        random: &mut Random,
        mut place: impl FnMut(&Stamp, [u32; 2]),
    ) -> usize {
        let mut pieces = vec![(self.layers.len() - 1, Extent::at([0; 2], self.size))];
        let mut work = 0;
        while let Some((index, piece)) = pieces.pop() {
            let layer = &self.layers[index];
            let (axis, across) = (layer.axis, 1 - layer.axis);
            let (length, breadth) = (piece.length(axis), piece.length(across));
            let row = layer.row(breadth);
            let slices =
                &layer.slices[..layer.slices.partition_point(|slice| slice.breadth <= breadth)];
            let is_best = |slice: &&Slice| {
                work += 1;
                slice.length <= length
                    && row[(length - slice.length) as usize] + slice.value >= row[length as usize]
            };
            let (before, after) = slices.split_at(random.below(slices.len()));
            let Some(slice) = after.iter().chain(before).find(is_best) else { continue };
            let taken = Extent::at(piece.low, by_axis(axis, slice.length, slice.breadth));
            pieces.push((index, piece.starting_at(axis, taken.high[axis])));
            if let Some(stamp) = slice.stamp {
                place(&self.stamps[stamp as usize], piece.low);
            } else if !self.is_unlimited {
                pieces.push((index - 1, taken));
            } else {
                let value = |breadth: u32| layer.row(breadth)[slice.length as usize];
                let mut firsts =
                    layer.breadths[1..].iter().take_while(|&&first| first < slice.breadth);
                if let Some(first) = firsts
                    .find(|&&first| value(first) + value(slice.breadth - first) >= slice.value)
                {
                    let cut = taken.low[across] + first;
                    pieces.extend([
                        (index, taken.ending_at(across, cut)),
                        (index, taken.starting_at(across, cut)),
                    ]);
                }
                work += layer.breadths.len();
            }
        }
        work / 2
    }
}
