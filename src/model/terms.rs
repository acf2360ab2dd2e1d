//! The terms of a sum, whatever they are multiples of.

use std::ops::AddAssign;

/// Sorts terms by what they are multiples of, adds up those that are alike, and drops those that come to 0.
pub(crate) fn merge_like_terms<Factor, Of>(terms: &mut Vec<(Factor, Of)>)
where
    Factor: for<'a> AddAssign<&'a Factor> + Default + PartialEq,
    Of: Ord + Copy,
{
    terms.sort_by_key(|&(_, of)| of);
    terms.dedup_by(|(factor, of), (total, kept)| {
        if of == kept {
            *total += factor;
        }
        of == kept
    });
    terms.retain(|(factor, _)| *factor != Factor::default());
}
