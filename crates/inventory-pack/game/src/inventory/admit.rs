//! What an inventory takes in. The limits here keep every sum within those of a [`Problem`].

use super::Refusal;
use super::stack::counted;
use crate::model::{Container, Item, Origin, Problem, ProblemBuilder, ProblemErrorKind};

const MAX_SIDE: u32 = 512;
/// Of the longer sides of all containers together. The buttons lay the containers end to end.
const MAX_SIDES: u32 = 4096;
/// Of the profit, the weight and each resource of a full stack.
const MAX_AMOUNT: u64 = 1_000_000_000_000;

/// The item as a stack holds it: with a rotation rule of its own, and required whole or not at all.
pub(super) fn item<K>(item: &Item, rotation: bool) -> Result<Item, Refusal<K>> {
    if !item.pins.is_empty() {
        return Err(Refusal::Unsupported("pins: lock the stack instead"));
    } else if !(1..=item.stack().into()).contains(&item.copies) {
        return Err(Refusal::BadCount);
    }
    let largest = item.uses().map(|own| own.1).fold(item.profit.max(item.weight), u64::max);
    let amount = largest.saturating_mul(item.stack().into());
    within(amount, MAX_AMOUNT, "the profit, weight or resource of a full stack")?;
    let item = counted(item, item.copies).with_rotation(item.rotate.unwrap_or(rotation));
    Ok(valid(Problem::builder().container(Container::new(1, 1)).item(item))?.items.remove(0))
}

/// The container, with the cells that it lacks worked out.
pub(super) fn container<'a, K>(
    container: Container,
    others: impl Iterator<Item = &'a Container>,
) -> Result<Container, Refusal<K>> {
    if container.copies != Some(1) {
        return Err(Refusal::Unsupported("copies of a container: give each its own number"));
    }
    let side = |own: &Container| own.width.max(own.height);
    let container = valid(Problem::builder().origin(Origin::TopLeft).container(container))?
        .containers
        .remove(0);
    within(side(&container).into(), MAX_SIDE.into(), "a side of an inventory's container")?;
    let sides = others.map(side).sum::<u32>() + side(&container);
    within(
        sides.into(),
        MAX_SIDES.into(),
        "the longer sides of an inventory's containers together",
    )?;
    Ok(container)
}

pub(super) fn valid<K>(builder: ProblemBuilder) -> Result<Problem, Refusal<K>> {
    builder.build().map_err(|error| Refusal::Invalid(error.kind().clone()))
}

fn within<K>(value: u64, limit: u64, quantity: &'static str) -> Result<(), Refusal<K>> {
    if value <= limit {
        Ok(())
    } else {
        Err(Refusal::Invalid(ProblemErrorKind::PastLimit { quantity, limit }))
    }
}
