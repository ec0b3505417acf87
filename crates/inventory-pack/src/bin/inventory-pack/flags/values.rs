//! Numbers, sizes, copies and limits, as flags write them.

use std::num::NonZeroU32;
use std::str::FromStr;

use inventory_pack::formats::{Copies, Length, Number, NumberError};

/// `WxH`, perhaps with `:N` after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub(crate) width: Length,
    pub(crate) height: Length,
    pub(crate) copies: Option<Copies>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ContainerSize {
    Closed(Size),
    /// A width alone.
    Strip(Length),
}

/// `NAME=MAX`, `NAME=MIN..MAX`, `NAME=MIN..` or `NAME=..MAX`.
#[derive(Clone, Debug)]
pub(crate) struct Limit {
    pub(crate) resource: String,
    pub(crate) min: Number,
    pub(crate) max: Option<Number>,
}

const TIMES: [char; 3] = ['x', 'X', '×'];

pub(crate) fn number(text: &str) -> Result<Number, String> {
    numeric(text)
}

pub(crate) fn length(text: &str) -> Result<Length, String> {
    numeric(text)
}

fn numeric<T: FromStr<Err = NumberError>>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|error| {
        let hint =
            if text.contains(',') { "; write decimals with a point, and no thousands" } else { "" };
        format!("{text:?} {error}{hint}")
    })
}

pub(crate) fn copies(text: &str) -> Result<Copies, String> {
    (text.trim().parse())
        .map_err(|error| format!("{text:?} {error}; expected a count, or `unlimited`"))
}

pub(crate) fn stages(text: &str) -> Result<NonZeroU32, &'static str> {
    text.trim().parse().map_err(|_| "expected a whole number of stages, from 1")
}

pub(crate) fn limit(text: &str) -> Result<Limit, String> {
    let (resource, range) = (text.rsplit_once('='))
        .filter(|(resource, range)| !resource.trim().is_empty() && range.contains(char::is_numeric))
        .ok_or("expected a name and its limits, such as gold=100 or weapon=1..2")?;
    let (min, max) = range.split_once("..").unwrap_or(("", range));
    let [min, max] =
        [min, max].map(|end| (!end.trim().is_empty()).then(|| number(end)).transpose());
    Ok(Limit { resource: resource.trim().into(), min: min?.unwrap_or_default(), max: max? })
}

pub(crate) fn size(text: &str) -> Result<Size, String> {
    let (sides, count) =
        text.split_once(':').map_or((text, None), |(sides, count)| (sides, Some(count)));
    let (width, height) = (sides.split_once(TIMES))
        .ok_or("expected a width and a height, such as 10x6, or 10x6:3 for three")?;
    let (width, height) = (length(width)?, length(height)?);
    Ok(Size {
        // In `96x48in` the unit is that of both sides.
        width: width.or_unit(height.unit()),
        height: height.or_unit(width.unit()),
        copies: count.map(copies).transpose()?,
    })
}

pub(crate) fn container_size(text: &str) -> Result<ContainerSize, String> {
    match length(text.strip_suffix(TIMES).unwrap_or(text)) {
        Ok(width) => Ok(ContainerSize::Strip(width)),
        Err(_) => size(text).map(ContainerSize::Closed),
    }
}
