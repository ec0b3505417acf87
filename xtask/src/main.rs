//! Runs, checks and benchmarks the workspace.

fn main() {}
