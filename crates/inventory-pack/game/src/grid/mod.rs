//! Searches that work cell by cell, and that know where everything lay before.
//!
//! The solver packs from nothing, which is the wrong tool for moving two items out of four hundred.
//! Here all containers are one [`Board`] of bits, a [`Piece`] is one stack, and [`Refit`] finds room for
//! new pieces by lifting as few of the others as it can.

mod board;
mod choices;
mod floor;
mod pack;
mod refit;
mod request;

pub(super) use board::{Board, Spot};
pub(super) use pack::{Measure, Packing, pack};
pub(super) use refit::Refit;
pub(super) use request::{Cap, Objection, Piece, Price, Referee, Request};

pub(super) use crate::solver::Bits;
