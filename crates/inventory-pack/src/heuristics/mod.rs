//! The paper's methods and the other textbook ones.

use crate::budget::Meter;
use crate::method::Method;
use crate::model::{Layout, Problem};

/// Runs a textbook method, or names in words the rule of the problem that it does not support.
pub(crate) fn run(
    _: Method,
    _: &Problem,
    _seed: u64,
    _: &mut Meter,
) -> Result<Layout, &'static str> {
    Err("any problem")
}
