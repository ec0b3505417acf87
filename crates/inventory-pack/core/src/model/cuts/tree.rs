//! The groups that a container's items fall into, stage by stage.

use std::ops::Range;

use super::Axis;
use super::stages::separate;
use crate::model::Rect;

/// One item, or several that a stage leaves together.
#[derive(Clone)]
pub(crate) struct Group {
    /// The least rectangle around its items.
    pub(crate) bounds: Rect,
    /// The stages that it still needs: 0 for one item.
    pub(crate) stages: u32,
    bands: Range<usize>,
}

pub(crate) struct CutTree {
    pub(crate) first: Axis,
    /// The root is first, and each group comes before its bands.
    groups: Vec<Group>,
}

impl CutTree {
    /// `None` when there are no rectangles, or they do not come apart.
    pub(super) fn new(rects: &[Rect], first: Axis, kerf: u32) -> Option<Self> {
        let blank = Group { bounds: *rects.first()?, stages: 0, bands: 0..0 };
        let mut groups = vec![blank.clone()];
        separate(&mut rects.to_vec(), first, kerf, |parent, only| {
            let count = groups[parent].bands.len();
            groups[parent].bands = groups.len() - count..groups.len() + 1;
            groups.push(Group { bounds: only.unwrap_or(blank.bounds), ..blank.clone() });
        })?;
        for index in (0..groups.len()).rev() {
            let bands = groups[groups[index].bands.clone()].iter();
            let whole = bands
                .map(|band| (band.bounds, band.stages + 1))
                .reduce(|a, b| (a.0.hull(&b.0), a.1.max(b.1)));
            if let Some(whole) = whole {
                (groups[index].bounds, groups[index].stages) = whole;
            }
        }
        Some(Self { first, groups })
    }

    /// A tree with no kerf that takes at most so many stages. If either direction will do, it starts with shelves.
    pub(crate) fn within(rects: &[Rect], stages: u32, first_cut: Option<Axis>) -> Option<Self> {
        let mut trees = Axis::firsts(first_cut).map_while(|first| Self::new(rects, first, 0));
        trees.find(|tree| tree.root().stages <= stages)
    }

    pub(crate) fn root(&self) -> &Group {
        &self.groups[0]
    }

    /// What the next stage cuts a group into, from low to high. One item stays as it is.
    pub(crate) fn bands<'a>(&'a self, group: &'a Group) -> &'a [Group] {
        match group.stages {
            0 => std::slice::from_ref(group),
            _ => &self.groups[group.bands.clone()],
        }
    }
}
