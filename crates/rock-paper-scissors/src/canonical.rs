//! The fast path, for canonical lines: those exactly like `A Y\n`.
//!
//! Such a line is one 32-bit word. Subtracting `A X\n` byte by byte must leave 0 to 2 in the two
//! letters and 0 elsewhere, which checks the line and says which pair it is.

const FIRST: [u8; 4] = *b"A X\n";
pub(crate) const LINE: usize = FIRST.len();

/// Tallies the canonical lines at the start of `bytes`, and returns how many there are.
pub(crate) fn tally(bytes: &[u8], counts: &mut [u64; 9]) -> usize {
    let (lines, _) = bytes.as_chunks();
    if lines.first().and_then(pair).is_none() {
        return 0;
    }
    let done = tally_vectors(lines, counts);
    done + tally_portable(&lines[done..], counts)
}

/// Which of the nine pairs a line is, if it is canonical.
fn pair(line: &[u8; LINE]) -> Option<usize> {
    let [opponent, space, letter, end] = std::array::from_fn(|at| line[at].wrapping_sub(FIRST[at]));
    (opponent < 3 && letter < 3 && space | end == 0).then(|| usize::from(3 * opponent + letter))
}

fn tally_portable(lines: &[[u8; LINE]], counts: &mut [u64; 9]) -> usize {
    lines.iter().map_while(pair).inspect(|&pair| counts[pair] += 1).count()
}

#[cfg(not(target_arch = "x86_64"))]
fn tally_vectors(_: &[[u8; LINE]], _: &mut [u64; 9]) -> usize {
    0
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn tally_vectors(lines: &[[u8; LINE]], counts: &mut [u64; 9]) -> usize {
    if !is_x86_feature_detected!("avx2") {
        return 0;
    }
    // SAFETY: the processor has AVX2, which is all that the function requires.
    unsafe { avx2::tally(lines, counts) }
}

/// Eight lines at a time, one in each 32-bit lane of a vector.
///
/// A lane has room for all nine counters at three bits each, so counting a line is one shift and
/// one add. Such small counters fill after a *group* of 7 vectors, and are then spread over two
/// vectors of wider ones. Those fill after a *block*, and are spread over four. After a *batch*,
/// the lanes are added to the totals.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{FIRST, LINE};

    const LANES: usize = 8;
    /// The vectors that three-bit counters can take.
    const GROUP: usize = 7;
    /// The vectors that six-bit counters can take.
    const BLOCK: usize = 63;
    /// The vectors that eight-bit counters can take: the top one has no more room in its lane.
    const BATCH: usize = 4 * BLOCK;
    // In octal, a digit is one three-bit counter.
    const EVEN_COUNTERS: i32 = 0o707_070_707;
    const EVERY_FOURTH_COUNTER: i32 = 0o77_0077_0077;

    type Vector = [[u8; LINE]; LANES];

    /// Stops before the first block that has a line which is not canonical.
    #[target_feature(enable = "avx2")]
    pub(super) fn tally(lines: &[[u8; LINE]], counts: &mut [u64; 9]) -> usize {
        let mut done = 0;
        for batch in lines.as_chunks::<LANES>().0.chunks(BATCH) {
            let mut quarters = [_mm256_setzero_si256(); 4];
            let mut counted = 0;
            for block in batch.chunks(BLOCK) {
                let Some(halves) = count_block(block) else { break };
                widen(halves, &mut quarters);
                counted += block.len();
            }
            add_lanes(quarters, counts);
            done += counted * LANES;
            if counted < batch.len() {
                break;
            }
        }
        done
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn count_block(block: &[Vector]) -> Option<[__m256i; 2]> {
        let mut largest = _mm256_setzero_si256();
        let mut halves = [_mm256_setzero_si256(); 2];
        let (groups, rest) = block.as_chunks::<GROUP>();
        for group in groups {
            count_group(group, &mut largest, &mut halves);
        }
        count_group(rest, &mut largest, &mut halves);
        // Canonical lines leave at most 2 in the letters' bytes, and 0 in the others.
        let excess = _mm256_subs_epu8(largest, _mm256_set1_epi32(i32::from_le_bytes([2, 0, 2, 0])));
        (_mm256_testz_si256(excess, excess) == 1).then_some(halves)
    }

    /// `halves` holds the even and the odd counters, with six bits each.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn count_group(group: &[Vector], largest: &mut __m256i, halves: &mut [__m256i; 2]) {
        let mut counters = _mm256_setzero_si256();
        for vector in group {
            // SAFETY: a `Vector` is 32 readable bytes, and this load needs no alignment.
            let lines = unsafe { _mm256_loadu_si256(vector.as_ptr().cast()) };
            let letters = _mm256_sub_epi8(lines, _mm256_set1_epi32(i32::from_le_bytes(FIRST)));
            *largest = _mm256_max_epu8(*largest, letters);
            // The counter starts at bit 9 * opponent + 3 * letter.
            let bit = _mm256_madd_epi16(letters, _mm256_set1_epi32(9 | 3 << 16));
            counters = _mm256_add_epi32(counters, _mm256_sllv_epi32(_mm256_set1_epi32(1), bit));
        }
        let parts = [counters, _mm256_srli_epi32::<3>(counters)];
        add_masked(halves, parts, EVEN_COUNTERS);
    }

    /// Each quarter holds every fourth counter, twelve bits apart.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn widen([even, odd]: [__m256i; 2], quarters: &mut [__m256i; 4]) {
        let parts = [even, odd, _mm256_srli_epi32::<6>(even), _mm256_srli_epi32::<6>(odd)];
        add_masked(quarters, parts, EVERY_FOURTH_COUNTER);
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn add_masked<const N: usize>(sums: &mut [__m256i; N], parts: [__m256i; N], mask: i32) {
        for (sum, part) in sums.iter_mut().zip(parts) {
            *sum = _mm256_add_epi32(*sum, _mm256_and_si256(part, _mm256_set1_epi32(mask)));
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn add_lanes(quarters: [__m256i; 4], counts: &mut [u64; 9]) {
        for (first, spread) in quarters.into_iter().enumerate() {
            // Summed in 64 bits, as the top counter would overflow a 32-bit lane.
            let low = _mm256_blend_epi32::<0b1010_1010>(spread, _mm256_setzero_si256());
            let four = _mm256_add_epi64(low, _mm256_srli_epi64::<32>(spread));
            let two =
                _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
            let sum = _mm_cvtsi128_si64(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two))) as u64;
            for (place, count) in counts[first..].iter_mut().step_by(4).enumerate() {
                *count += sum >> (12 * place) & 0o7777;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vectors_agree_with_their_portable_twin_on_any_byte_in_any_place() {
        // Long runs of one pair fill every counter to the brim.
        let pairs =
            itertools::iproduct!(*b"ABC", *b"XYZ").map(|(left, right)| [left, b' ', right, b'\n']);
        let clean: Vec<_> = pairs.flat_map(|line| [line; 1009]).collect();
        for (at, byte) in itertools::iproduct!(0..LINE, 0..=u8::MAX) {
            let mut lines = clean.clone();
            lines[usize::from(byte) * 35 + at][at] = byte;
            let (mut fast, mut portable) = ([0; 9], [0; 9]);
            assert_eq!(
                tally(lines.as_flattened(), &mut fast),
                tally_portable(&lines, &mut portable)
            );
            assert_eq!(fast, portable);
        }
    }
}
