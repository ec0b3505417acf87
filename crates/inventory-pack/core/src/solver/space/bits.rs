//! Sets held in one machine word.

pub(crate) const WORD: usize = 64;

/// The positions of the set bits.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize % WORD)?;
        word &= word - 1;
        Some(bit)
    })
}

/// A slot for these words in a table whose size is a power of two.
#[inline]
pub(crate) fn slot<const N: usize>(words: [u64; N], size: usize) -> usize {
    let hash = words
        .into_iter()
        .fold(0u64, |hash, word| (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    (hash >> (u64::BITS - size.ilog2())) as usize
}
