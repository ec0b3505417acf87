//! Tops a sheet up with what earns most for its size, give or take some noise.

use crate::random::Random;
use crate::solver::presolve::plain::PlainProblem;
use crate::solver::space::sheet::Sheet;
use crate::solver::tuning::construct::{BLINK_CHANCE, MOST_NOISE};

/// Copies that a sheet may take, and what each is worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub piece: u32,
    pub copies: u32,
    pub worth: f32,
    /// What a copy takes of all that is scarce: its area, unless there are side limits.
    pub size: f32,
}

/// Puts offers in a random order of preference. By worth for size alone the small would always crowd out the large,
/// so how much size counts is drawn too.
pub(crate) fn shuffle_by_worth(offers: &mut [Offer], random: &mut Random) -> usize {
    let (noise, favour) = (MOST_NOISE * random.unit() as f32, random.below(4));
    offers.sort_by_cached_key(|offer| {
        let area = offer.size;
        let size = match favour {
            0 => area,
            1 => area / area.sqrt().sqrt().sqrt(),
            2 => area / area.sqrt().sqrt(),
            _ => area.sqrt(),
        };
        !(offer.worth / size * (1.0 + noise * random.unit() as f32)).to_bits()
    });
    20 + 8 * offers.len()
}

/// Inserts all that it can of each offer in turn, and takes that from the offers. Gives the work.
pub(crate) fn top_up(
    plain: &PlainProblem,
    sheet: &mut Sheet,
    offers: &mut [Offer],
    random: &mut Random,
) -> usize {
    let mut work = 0;
    for offer in offers {
        let kind = plain.pieces[offer.piece as usize].kind;
        while offer.copies > 0
            && let Some(opening) =
                sheet.opening(plain, kind, || random.unit() >= BLINK_CHANCE, &mut work)
        {
            work += sheet.insert(plain, offer.piece, opening, random);
            offer.copies -= 1;
        }
    }
    work
}
