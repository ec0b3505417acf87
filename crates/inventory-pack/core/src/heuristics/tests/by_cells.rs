//! The paper's methods as it words them: one copy at a time, one cell at a time.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use crate::{Method, Problem, Rect};

struct Grid<'a> {
    problem: &'a Problem,
    packed: Vec<(usize, Rect)>,
    left_over: Vec<usize>,
}

impl<'a> Grid<'a> {
    fn size(&self) -> (i64, i64) {
        let container = &self.problem.containers[0];
        (container.width.into(), container.height.into())
    }

    /// The item's footprint at this position, if that is inside and empty.
    fn free(&self, item: usize, x: i64, y: i64) -> Option<Rect> {
        let (width, height) = self.problem.items[item].size(false);
        let rect = Rect::new(x.try_into().ok()?, y.try_into().ok()?, width, height);
        let empty = self.packed.iter().all(|(_, other)| !other.overlaps(&rect));
        (empty && self.problem.containers[0].interior().contains(&rect)).then_some(rect)
    }

    fn slide(&self, item: usize, improved: bool) -> Option<Rect> {
        let is_free = |x, y| self.free(item, x, y).is_some();
        let (width, height) = self.problem.items[item].size(false);
        let (mut x, mut y) = (self.size().0 - i64::from(width), self.size().1 - i64::from(height));
        self.free(item, x, y)?;
        while is_free(x, y - 1) || is_free(x - 1, y) {
            while is_free(x, y - 1) {
                y -= 1;
            }
            while is_free(x - 1, y) && !(improved && is_free(x, y - 1)) {
                x -= 1;
            }
        }
        self.free(item, x, y)
    }

    fn place(mut self, position: impl Fn(&Self, usize) -> Option<Rect>) -> Self {
        for item in std::mem::take(&mut self.left_over) {
            match position(&self, item) {
                Some(rect) => self.packed.push((item, rect)),
                None => self.left_over.push(item),
            }
        }
        self
    }

    fn fill_gaps(mut self) -> Self {
        sort_by_profit_per_area(self.problem, &mut self.left_over);
        self.place(|grid, item| {
            iproduct!(0..grid.size().1, 0..grid.size().0).find_map(|(y, x)| grid.free(item, x, y))
        })
    }

    fn again_tallest_first(mut self, improved: bool) -> Self {
        let chosen = self.packed.drain(..).map(|(item, _)| item);
        let chosen = chosen.sorted_by_key(|&item| Reverse(self.problem.items[item].height));
        self.left_over = chosen.chain(self.left_over).collect();
        self.place(|grid, item| grid.slide(item, improved))
    }
}

fn sort_by_profit_per_area(problem: &Problem, copies: &mut [usize]) {
    copies.sort_by(|&i, &j| {
        let (a, b) = (&problem.items[i], &problem.items[j]);
        (b.profit * a.area(), b.area(), i).cmp(&(a.profit * b.area(), a.area(), j))
    });
}

/// Each copy's item, x and y, or `None` for a method that has no twin here.
pub(super) fn spots(problem: &Problem, method: Method) -> Option<Vec<(usize, u32, u32)>> {
    use Method::*;
    let mut left_over = (problem.items.iter().enumerate())
        .flat_map(|(index, item)| std::iter::repeat_n(index, item.copies as usize))
        .collect_vec();
    sort_by_profit_per_area(problem, &mut left_over);
    let empty = Grid { problem, packed: Vec::new(), left_over };
    let improved = matches!(method, Ibl | IhIbl | FgIbl | FgIhIbl);
    let slide = |grid: &Grid<'_>, item| grid.slide(item, improved);
    let grid = match method {
        Bl | Ibl => empty.place(slide),
        IhBl | IhIbl => empty.place(slide).again_tallest_first(improved),
        FgBl | FgIbl => empty.place(slide).fill_gaps(),
        FgIhBl | FgIhIbl => empty.place(slide).again_tallest_first(improved).fill_gaps(),
        BottomLeftFill => empty.fill_gaps(),
        _ => return None,
    };
    Some(grid.packed.iter().map(|&(item, rect)| (item, rect.x, rect.y)).collect())
}
