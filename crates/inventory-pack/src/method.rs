//! The ways to solve a problem.

/// A way to solve a problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The full solver: every rule, a true upper bound, and proofs.
    #[default]
    Auto,
}

impl Method {
    /// Every method, in the order that comparisons show them.
    pub fn all() -> &'static [Method] {
        &[Self::Auto]
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        "auto"
    }

    /// What it does, in one line.
    pub fn description(self) -> &'static str {
        "the full solver, with bounds and proofs"
    }

    /// The method with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Method> {
        Self::all().iter().copied().find(|method| method.name().eq_ignore_ascii_case(name))
    }
}
