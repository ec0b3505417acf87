//! The full solver.

use crate::budget::Meter;
use crate::model::{Problem, Solution};
use crate::options::Options;
use crate::progress::Listener;

pub(crate) fn solve(_: &Problem, _: &Options, _: Meter, _: Listener<'_>) -> Solution {
    Solution::unknown(None)
}
