//! For each variable, the others that it shares a house with.

use std::sync::Arc;

use crate::model::VarId;

/// The values of a house fit in one bit set, so a larger one has no solution.
const MOST_MEMBERS: usize = 64;

#[derive(Default)]
pub(super) struct Peers {
    /// Where each variable's peers start. They end where the next one's start.
    starts: Vec<usize>,
    all: Vec<VarId>,
}

impl Peers {
    pub fn new(houses: &[Arc<[VarId]>], vars: usize) -> Peers {
        let mut peers = Peers::default();
        if houses.is_empty() {
            return peers;
        }
        let mut houses_of: Vec<Vec<&[VarId]>> = vec![Vec::new(); vars];
        for house in houses.iter().filter(|house| house.len() <= MOST_MEMBERS) {
            for var in house.iter() {
                houses_of[var.index()].push(house);
            }
        }
        let mut last_listed_for = vec![usize::MAX; vars];
        for (var, houses) in houses_of.into_iter().enumerate() {
            peers.starts.push(peers.all.len());
            last_listed_for[var] = var;
            for &peer in houses.into_iter().flatten() {
                if std::mem::replace(&mut last_listed_for[peer.index()], var) != var {
                    peers.all.push(peer);
                }
            }
        }
        peers.starts.push(peers.all.len());
        peers
    }

    pub fn of(&self, var: VarId) -> &[VarId] {
        match self.starts.get(var.index()..) {
            Some(&[start, end, ..]) => &self.all[start..end],
            _ => &[],
        }
    }
}
