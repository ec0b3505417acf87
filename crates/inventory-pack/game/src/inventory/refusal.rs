//! Why an inventory did not do what it was asked.

use crate::model::ProblemErrorKind;

/// Why an [`Inventory`](super::Inventory) did not do something. It is then just as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal<K> {
    /// These stacks are in the way, in the order of their keys.
    #[error("something is in the way")]
    InTheWay(Vec<K>),
    /// It would cross a wall or the margin, or cover a cell that is blocked or that the container lacks.
    #[error("it would stick out of the container")]
    Outside,
    /// No arrangement around the locked stacks takes it: this is proven.
    #[error("there is no room")]
    NoRoom,
    /// It would take the inventory or a container above its weight limit.
    #[error("it is too heavy")]
    TooHeavy,
    /// The container accepts none of its tags. For a pick-up, no container does.
    #[error("the container does not accept it")]
    NotAccepted,
    /// It would take this resource above its `max`.
    #[error("it would pass the limit on `{}`", .0.escape_debug())]
    OverLimit(String),
    /// The item may not be turned or mirrored like that.
    #[error("it may not be turned or mirrored")]
    CannotTurn,
    /// The stack is locked in place.
    #[error("it is locked")]
    Locked,
    /// The two stacks are of different items, or the second is full.
    #[error("they do not stack")]
    CannotMerge,
    /// A stack would have no copies, or more than its item's [`stack`](inventory_pack_core::Item::stack).
    #[error("a stack holds from 1 copy up to its item's `stack`")]
    BadCount,
    /// The steps ran out with neither a way nor a proof that there is none. More may give either.
    #[error("no way was found in time")]
    Unsettled,
    /// A stack that the changes name is no longer as it was when they were worked out.
    #[error("the inventory has changed since")]
    Outdated,
    /// No stack has this key.
    #[error("no stack has that key")]
    UnknownKey(K),
    /// A stack has this key already.
    #[error("another stack has that key")]
    KeyInUse(K),
    /// No container has this number.
    #[error("there is no container {0}")]
    UnknownContainer(u32),
    /// The item, container or limit is malformed, or is too large for an inventory.
    #[error("it {0}")]
    Invalid(ProblemErrorKind),
    /// The item or container has something that an inventory has no use for, in words.
    #[error("an inventory does not support {0}")]
    Unsupported(&'static str),
}
