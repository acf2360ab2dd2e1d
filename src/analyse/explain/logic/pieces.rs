//! What the sizes of pieces force: a piece is as large as what is joined already, and as small as what it can reach.
//!
//! `forced` only names literals. The reason for one is what `violation` finds once it is supposed false.

use smallvec::SmallVec;

use super::connected::Components;
use super::view::View;
use crate::analyse::sorted::sorted;
use crate::sat::Lit;
use crate::sat::pieces::{Claim, Pieces};

type Lits = SmallVec<[Lit; 2]>;

/// The least that a claim can still be, and the true literals that say so.
fn least(claim: &Claim, view: View) -> (usize, Lits) {
    let limit = claim.at_least.len() - 1;
    let bits = || claim.tail.iter().enumerate().filter(|&(_, &bit)| view.holds(bit));
    if bits().next().is_some() {
        return (limit + bits().map(|(at, _)| 1 << at).sum::<usize>(), bits().map(|(_, &bit)| bit).collect());
    }
    let head = claim.at_least.iter().rposition(|&lit| view.holds(lit)).unwrap_or(0);
    (head, [claim.at_least[head]][..].into())
}

fn most(claim: &Claim, view: View) -> (usize, Lits) {
    if let Some(beyond) = claim.at_least.iter().position(|&lit| !view.may_hold(lit)) {
        return (beyond.saturating_sub(1), [!claim.at_least[beyond]][..].into());
    }
    let open = claim.tail.iter().enumerate().filter(|&(_, &bit)| view.may_hold(bit));
    let cleared = claim.tail.iter().filter(|&&bit| !view.may_hold(bit)).map(|&bit| !bit);
    (claim.at_least.len() - 1 + open.map(|(at, _)| 1 << at).sum::<usize>(), cleared.collect())
}

fn count(pieces: &Pieces, piece: &[usize], counts: impl Fn(Lit) -> bool) -> usize {
    piece.iter().filter(|&&vertex| counts(pieces.counted[vertex])).count()
}

/// True literals that together make a piece too large, or keep it too small.
pub(super) fn violation(pieces: &Pieces, view: View) -> Option<Vec<Lit>> {
    let Pieces { network, counted, claims } = pieces;
    let joined = Components::new(network, |lit| view.holds(lit));
    for piece in joined.iter() {
        let size = count(pieces, piece, |lit| view.holds(lit));
        if let Some((_, bound)) = piece.iter().map(|&vertex| most(&claims[vertex], view)).find(|(most, _)| *most < size)
        {
            let parts =
                piece.iter().flat_map(|&vertex| [network.vertices[vertex], joined.entry[vertex], counted[vertex]]);
            return Some(sorted(parts.filter(|&lit| view.holds(lit)).chain(bound)));
        }
    }
    let reachable = Components::new(network, |lit| view.may_hold(lit));
    for piece in reachable.iter() {
        let size = count(pieces, piece, |lit| view.may_hold(lit));
        if let Some((_, bound)) =
            piece.iter().map(|&vertex| least(&claims[vertex], view)).find(|(least, _)| *least > size)
        {
            let uncounted = piece.iter().map(|&vertex| !counted[vertex]).filter(|&lit| view.holds(lit));
            return Some(sorted(reachable.walls(network, view, piece).into_iter().chain(uncounted).chain(bound)));
        }
    }
    None
}

/// Adds open literals that must hold. Returns false if there is a violation already.
pub(super) fn forced(pieces: &Pieces, view: View, lits: &mut Vec<Lit>) -> bool {
    let Pieces { network, claims, .. } = pieces;
    let joined = Components::new(network, |lit| view.holds(lit));
    let sizes: Vec<usize> = joined.iter().map(|piece| count(pieces, piece, |lit| view.holds(lit))).collect();
    for (piece, &size) in joined.iter().zip(&sizes) {
        let claim = &claims[piece[0]];
        let limit = most(claim, view).0;
        if size > limit {
            return false;
        }
        lits.extend(Some(claim.at_least[size.min(claim.at_least.len() - 1)]).filter(|&lit| view.is_open(lit)));
        let exits = exits(pieces, view, &joined, piece);
        lits.extend(exits.iter().filter_map(|&exit| too_much(pieces, view, &joined, &sizes, exit, size, limit)));
        if least(claim, view).0 > count(pieces, piece, |lit| view.may_hold(lit))
            && let Some(&(next, edge)) = exits.first()
            && exits.iter().all(|&(other, _)| other == next)
        {
            let only_way = [network.vertices[next]].into_iter().chain((exits.len() == 1).then_some(edge));
            lits.extend(only_way.filter(|&lit| view.is_open(lit)));
        }
    }
    for piece in Components::new(network, |lit| view.may_hold(lit)).iter() {
        let size = count(pieces, piece, |lit| view.may_hold(lit));
        for claim in piece.iter().map(|&vertex| &claims[vertex]) {
            match claim.at_least.get(size + 1) {
                Some(&larger) if view.is_open(larger) => lits.push(!larger),
                Some(&larger) if view.holds(larger) => return false,
                None if !claim.tail.is_empty() && least(claim, view).0 > size => return false,
                _ => {}
            }
        }
    }
    true
}

/// The links by which a piece may still grow.
fn exits(pieces: &Pieces, view: View, joined: &Components, piece: &[usize]) -> SmallVec<[(usize, Lit); 8]> {
    let links = piece.iter().flat_map(|&vertex| &pieces.network.neighbours[vertex]).copied();
    let is_exit = |&(next, edge): &(usize, Lit)| {
        joined.of[next] != joined.of[piece[0]] && view.may_hold(edge) && view.may_hold(pieces.network.vertices[next])
    };
    links.filter(is_exit).collect()
}

/// The literal that shuts an exit, if just one is open and taking it would bring a piece of some size over its limit.
fn too_much(
    pieces: &Pieces,
    view: View,
    joined: &Components,
    sizes: &[usize],
    (next, edge): (usize, Lit),
    size: usize,
    limit: usize,
) -> Option<Lit> {
    if let Some(other) = joined.of[next] {
        return (size + sizes[other] > limit).then_some(!edge);
    } else if !view.holds(edge) {
        return None;
    }
    let linked = pieces.network.neighbours[next].iter().filter(|&&(_, edge)| view.holds(edge));
    let mut met: SmallVec<[usize; 4]> = linked.filter_map(|&(other, _)| joined.of[other]).collect();
    met.sort_unstable();
    met.dedup();
    let whole = usize::from(view.holds(pieces.counted[next])) + met.iter().map(|&other| sizes[other]).sum::<usize>();
    (whole > limit).then_some(!pieces.network.vertices[next])
}
