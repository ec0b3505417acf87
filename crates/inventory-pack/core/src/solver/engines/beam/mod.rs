//! Beam search over skylines (after Fontan and Libralesso 2020): each layer places one more copy in every
//! node, and keeps only the most promising results. The *width* is how many it keeps.
//!
//! [`rounds`] runs it on the whole problem, and the repacker runs it on windows.

mod expand;
mod guide;
mod layer;
mod pool;
pub(crate) mod rounds;
mod scored_pool;
mod scorer;
mod search;

pub(crate) use self::guide::Guide;
pub(crate) use self::layer::Beam;
pub(crate) use self::pool::Pool;
pub(crate) use self::search::{Task, search};
