//! Why an inventory did not do what it was asked.

use std::fmt::Debug;

use crate::model::ProblemErrorKind;
use serde::{Serialize, Serializer};

/// Why an [`Inventory`](super::Inventory) did not do something. It is then just as it was.
///
/// Serde writes it as its [`code`](Self::code), its `message` and its [`keys`](Self::keys).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal<K> {
    /// These stacks are in the way, or fill a container that limits its stacks. They are in the order of
    /// their keys.
    #[error("something is in the way: {0:?}")]
    InTheWay(Vec<K>),
    /// It would cross a wall or the margin, or cover a cell that is blocked or that the container lacks.
    #[error("it would stick out of the container")]
    Outside,
    /// Nothing makes room for it in the containers that the button may touch, short of moving a locked stack.
    /// This is proven, and holds whatever things weigh.
    #[error("there is no room")]
    NoRoom,
    /// It would take the inventory or a container above its weight limit. From a button this is proven, for
    /// every way that splits no stack in two.
    #[error("it is too heavy")]
    TooHeavy,
    /// The container accepts none of its tags, or refuses one. For a pick-up, no container takes it.
    #[error("the container does not accept it")]
    NotAccepted,
    /// It would take this resource above its `max`.
    #[error("it would pass the limit on `{}`", .0.escape_debug())]
    OverLimit(String),
    /// A required item can be looted, but only with more moves than the options allow.
    #[error("making room would take too many moves")]
    TooManyMoves,
    /// The item may not be turned or mirrored like that.
    #[error("it may not be turned or mirrored")]
    CannotTurn,
    /// This stack is locked in place.
    #[error("{0:?} is locked")]
    Locked(K),
    /// The two stacks are of different items, have neither id nor name, or the second is full.
    #[error("{0:?} does not stack on {1:?}")]
    CannotMerge(K, K),
    /// A stack would have no copies, or more than its item's `stack`.
    #[error("a stack holds from 1 copy up to its item's `stack`")]
    BadCount,
    /// This bag would lie in one of its own containers, or in a bag that does.
    #[error("{0:?} would be inside itself")]
    InsideItself(K),
    /// What this bag holds would be lost.
    #[error("{0:?} is not empty")]
    NotEmpty(K),
    /// The search ended with neither a way nor a proof that there is none. More steps may give either.
    #[error("no way was found in time")]
    Unsettled,
    /// A stack, container or limit that the changes name is no longer as it was when they were worked out.
    #[error("the inventory has changed since")]
    Outdated,
    /// No stack has this key.
    #[error("no stack has the key {0:?}")]
    UnknownKey(K),
    /// A stack has this key already.
    #[error("another stack has the key {0:?}")]
    KeyInUse(K),
    /// No container has this number.
    #[error("there is no container {0}")]
    UnknownContainer(u32),
    /// The container with this number is part of a bag, or has the number that a bag needs.
    #[error("container {0} is in use")]
    ContainerInUse(u32),
    /// The item, container or limit is malformed, or is too large for an inventory.
    #[error("it {0}")]
    Invalid(ProblemErrorKind),
    /// The item, container or command has something that an inventory has no use for, in words.
    #[error("an inventory does not support {0}")]
    Unsupported(&'static str),
    /// A call that concerns several stacks is refused for this one, with a [cause](Self::cause) that has no
    /// key of its own.
    #[error("{:?}: {}", .0, .1.to_string())]
    For(K, Box<Refusal<K>>),
}

impl<K> Refusal<K> {
    /// The refusal itself, or that inside a [`For`](Self::For).
    pub fn cause(&self) -> &Self {
        if let Self::For(_, cause) = self { cause } else { self }
    }

    /// The stacks that it names.
    pub fn keys(&self) -> Vec<&K> {
        match self {
            Self::InTheWay(keys) => keys.iter().collect(),
            Self::CannotMerge(key, into) => vec![key, into],
            Self::Locked(key)
            | Self::InsideItself(key)
            | Self::NotEmpty(key)
            | Self::UnknownKey(key)
            | Self::KeyInUse(key)
            | Self::For(key, _) => vec![key],
            _ => Vec::new(),
        }
    }

    /// The name of its [cause](Self::cause) in snake case, such as `no_room`. A code keeps its meaning.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InTheWay(_) => "in_the_way",
            Self::Outside => "outside",
            Self::NoRoom => "no_room",
            Self::TooHeavy => "too_heavy",
            Self::NotAccepted => "not_accepted",
            Self::OverLimit(_) => "over_limit",
            Self::TooManyMoves => "too_many_moves",
            Self::CannotTurn => "cannot_turn",
            Self::Locked(_) => "locked",
            Self::CannotMerge(..) => "cannot_merge",
            Self::BadCount => "bad_count",
            Self::InsideItself(_) => "inside_itself",
            Self::NotEmpty(_) => "not_empty",
            Self::Unsettled => "unsettled",
            Self::Outdated => "outdated",
            Self::UnknownKey(_) => "unknown_key",
            Self::KeyInUse(_) => "key_in_use",
            Self::UnknownContainer(_) => "unknown_container",
            Self::ContainerInUse(_) => "container_in_use",
            Self::Invalid(_) => "invalid",
            Self::Unsupported(_) => "unsupported",
            Self::For(_, cause) => cause.code(),
        }
    }

    /// Names the stack that is refused, unless it names one already.
    pub(super) fn about(self, key: &K) -> Self
    where
        K: Clone,
    {
        if self.keys().is_empty() { Self::For(key.clone(), Box::new(self)) } else { self }
    }

    /// For a call about one stack, whose caller needs no telling which it is.
    pub(super) fn unless_about(self, known: Option<&K>) -> Self
    where
        K: PartialEq,
    {
        match self {
            Self::For(key, cause) if Some(&key) == known => *cause,
            other => other,
        }
    }
}

impl<K: Debug + Serialize> Serialize for Refusal<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, K> {
            code: &'static str,
            message: String,
            keys: Vec<&'a K>,
        }
        Fields { code: self.code(), message: self.to_string(), keys: self.keys() }
            .serialize(serializer)
    }
}
