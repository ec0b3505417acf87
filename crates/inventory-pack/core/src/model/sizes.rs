//! Answers "is any of these rectangles at least this wide and this high?" in logarithmic time.

use std::collections::BTreeMap;

/// A set of sizes that also holds everything smaller than its members.
///
/// It maps widths to heights, and keeps only the sizes that no other contains. So the heights fall
/// as the widths rise.
#[derive(Debug, Default)]
pub struct Sizes(BTreeMap<u32, u32>);

impl Sizes {
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[doc(hidden)]
    pub fn holds(&self, width: u32, height: u32) -> bool {
        self.0.range(width..).next().is_some_and(|(_, &tallest)| tallest >= height)
    }

    pub(crate) fn add(&mut self, width: u32, height: u32) {
        if self.holds(width, height) {
            return;
        }
        while let Some((&narrower, &its_height)) = self.0.range(..=width).next_back()
            && its_height <= height
        {
            self.0.remove(&narrower);
        }
        self.0.insert(width, height);
    }
}

impl FromIterator<(u32, u32)> for Sizes {
    fn from_iter<I: IntoIterator<Item = (u32, u32)>>(sizes: I) -> Self {
        let mut set = Self::default();
        sizes.into_iter().for_each(|(width, height)| set.add(width, height));
        set
    }
}
