//! What a placement covers, in a problem's own coordinates.

use itertools::{Either, Itertools};

use super::{Cells, Item, Origin, Placement, Pose, Problem, Rect};

/// An x, a y and a pose. Two placements of one item have the same `Place` just when they cover the same
/// cells: a square has the same one turned or unturned.
pub(crate) type Place = (u32, u32, Pose);

impl Problem {
    /// The area that a placement covers, or `None` when it names no item of this problem. For a
    /// shape it is the bounding box, which may overlap others: see [`covered`](Self::covered).
    pub fn footprint(&self, placement: &Placement) -> Option<Rect> {
        let (width, height) = self.items.get(placement.item)?.size(placement.rotated);
        Some(Rect::new(placement.x, placement.y, width, height))
    }

    /// Rectangles that do not overlap, and together are just what a placement covers. An item that is
    /// no shape has one, and a placement that names no item has none.
    pub fn covered(&self, placement: &Placement) -> impl Iterator<Item = Rect> + use<'_> {
        let (origin, placement) = (self.origin, *placement);
        self.items
            .get(placement.item)
            .into_iter()
            .flat_map(move |item| item.covered(&placement, origin))
    }

    /// A drawing in a pose, with this problem's x and y for columns and rows. So its
    /// [`runs`](Cells::runs) are what it covers when it is placed at 0, 0.
    pub(crate) fn as_placed(&self, cells: &Cells, pose: Pose) -> Cells {
        cells.posed(pose.counted_from(self.origin))
    }

    /// The poses that the item may take, with one for each way that it can look.
    #[doc(hidden)]
    pub fn poses(&self, item: &Item) -> impl Iterator<Item = Pose> {
        let is_allowed = |pose: &Pose| {
            (pose.turns == 0 || self.may_rotate(item)) && (!pose.flipped || item.may_flip())
        };
        Pose::all().into_iter().filter(is_allowed).unique_by(|&pose| item.first_alike(pose))
    }

    /// The placement must name an item of this problem.
    #[doc(hidden)]
    pub fn place(&self, placement: &Placement) -> Place {
        (placement.x, placement.y, self.items[placement.item].first_alike(placement.pose()))
    }
}

impl Item {
    /// As [`Problem::covered`], whatever item the placement names.
    #[doc(hidden)]
    pub fn covered(
        &self,
        placement: &Placement,
        origin: Origin,
    ) -> impl Iterator<Item = Rect> + use<'_> {
        let (pose, x, y) = (placement.pose().counted_from(origin), placement.x, placement.y);
        let Some(cells) = self.irregular() else {
            let (width, height) = self.size(placement.rotated);
            return Either::Left(std::iter::once(Rect::new(x, y, width, height)));
        };
        Either::Right(cells.runs().iter().map(move |&run| {
            let run = pose.apply(run, cells.width(), cells.height());
            Rect { x: x.saturating_add(run.x), y: y.saturating_add(run.y), ..run }
        }))
    }
}
