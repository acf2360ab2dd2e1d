//! Sums whose terms are known to differ: killer cages, kakuro runs, arrows, magic squares.
//!
//! One literal says "digit d is among the terms", and one for each set of digits with a fitting total fixes those.
//! Propagation then knows, for one, that two digits adding to 4 are 1 and 3. The sums are found from the model's
//! `distinct` constraints, so a user's own rule gets them too. A set costs a clause for each digit.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::Encoder;
use super::form::{Form, Piece};
use super::integer::IntId;
use super::totalizer::Window;
use crate::model::bounds::Bounds;
use crate::model::{Domain, VarId, number};
use crate::sat::Lit;

/// A group with more sets of digits than this is added up in the usual way.
const MOST_SETS: usize = 300;
/// The same for a sum that is all one group and has one total. Each line of a 4×4 magic square has 86 sets, which
/// say little, and the order encoding counts the squares four times as fast.
const MOST_SETS_OF_A_TOTAL: usize = 32;
const MOST_DIGITS: usize = 36;
/// Longer sums are not searched for groups.
const MOST_TERMS: usize = 200;

/// Terms with one factor that all differ.
struct Group {
    factor: IBig,
    members: Vec<IntId>,
}

impl Encoder<'_> {
    fn var_in(&self, piece: Piece) -> Option<VarId> {
        let Piece::Int(id) = piece else { return None };
        self.integer(id).var.filter(|&var| !self.plan.houses_of(var).is_empty())
    }

    /// Whether a variable's values are small enough that totals of them cannot overflow.
    pub(super) fn is_modest(&self, var: VarId) -> bool {
        const LARGEST: i64 = 1 << 32;
        let (low, high) = self.domains.ends(var);
        -LARGEST < low && high < LARGEST
    }

    /// The values that some variables may take, if they are few and small.
    fn digits_of(&self, vars: impl IntoIterator<Item = VarId>) -> Option<Vec<i64>> {
        let mut digits = Vec::new();
        for var in vars {
            let domain = self.domains.domain(var);
            if domain.size() > MOST_DIGITS as u64 || !self.is_modest(var) {
                return None;
            }
            digits.extend(domain.values());
        }
        digits.sort_unstable();
        digits.dedup();
        (digits.len() <= MOST_DIGITS).then_some(digits)
    }

    /// The total of a house, if it is full: if it must hold all its values.
    pub(super) fn total_if_full(&self, house: &[VarId]) -> Option<i64> {
        let digits = self.digits_of(house.iter().copied())?;
        (digits.len() == house.len()).then(|| digits.iter().sum())
    }

    /// Where a sum has most of a full house with one factor, it has the rest of the house instead.
    pub(super) fn use_full_houses(&mut self, mut form: Form) -> Form {
        while (3..=MOST_TERMS).contains(&form.terms.len()) {
            let mut counts: BTreeMap<(u32, &IBig), usize> = BTreeMap::new();
            for (factor, piece) in &form.terms {
                let houses = self.var_in(*piece).map_or(&[][..], |var| self.plan.houses_of(var));
                houses.iter().for_each(|&house| *counts.entry((house, factor)).or_default() += 1);
            }
            let saving = |(&(house, factor), &count): (&(u32, &IBig), &usize)| {
                let vars = Some(self.plan.house(house)).filter(|_| count > 1)?;
                let open = vars.iter().filter(|&&var| self.domains.value(var).is_none()).count();
                let present = counts
                    .range((house, &IBig::from(i64::MIN))..)
                    .take_while(|(key, _)| key.0 == house)
                    .map(|(_, n)| n)
                    .sum::<usize>();
                let saved = count.checked_sub(open.checked_sub(present)?).filter(|&saved| saved > 0)?;
                Some((saved, house, factor.clone(), self.total_if_full(vars)?))
            };
            let Some((_, house, factor, total)) = counts.iter().filter_map(saving).max() else { break };
            let before = form.terms.len();
            let mut shorter = form.clone();
            shorter.constant += &factor * total;
            self.plan.house(house).iter().for_each(|&var| shorter.add(&-&factor, &self.var_form(var)));
            shorter = self.tidied(shorter);
            if shorter.terms.len() >= before {
                break;
            }
            form = shorter;
        }
        form
    }

    /// Takes the largest group out of a form.
    fn take_group(&self, form: &mut Form) -> Option<Group> {
        let grow = |seed: usize, house: u32| {
            let mut group: Vec<(usize, VarId)> = Vec::new();
            let alike = form.terms.iter().enumerate().filter(|(_, (factor, _))| *factor == form.terms[seed].0);
            let (inside, outside): (Vec<_>, Vec<_>) = alike
                .filter_map(|(at, (_, piece))| Some((at, self.var_in(*piece)?)))
                .partition(|&(_, var)| self.plan.houses_of(var).contains(&house));
            group.extend(inside);
            for (at, var) in outside {
                if group.iter().all(|&(_, member)| self.plan.differ(var, member)) {
                    group.push((at, var));
                }
            }
            group
        };
        let mut seeds: Vec<(&IBig, u32, usize)> = Vec::new();
        for (at, (factor, piece)) in form.terms.iter().enumerate() {
            seeds.extend(
                self.var_in(*piece).iter().flat_map(|&var| self.plan.houses_of(var)).map(|&house| (factor, house, at)),
            );
        }
        seeds.sort_unstable();
        let shared = seeds.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter(|seeds| seeds.len() > 1);
        let mut best = shared.map(|seeds| grow(seeds[0].2, seeds[0].1)).max_by_key(Vec::len)?;
        best.sort_unstable();
        let factor = form.terms[best[0].0].0.clone();
        let taken = best
            .iter()
            .rev()
            .filter_map(|&(at, _)| if let Piece::Int(id) = form.terms.remove(at).1 { Some(id) } else { None });
        Some(Group { factor, members: taken.collect() })
    }

    /// Replaces each group of a form by its total. Returns `None` if the form was one group, and the window on it
    /// has been required, where `unless` is false.
    pub(super) fn use_digit_sets(&mut self, mut form: Form, window: Window, unless: &[Lit]) -> Option<Form> {
        if form.terms.len() > MOST_TERMS || self.plan.has_columns() {
            return Some(form);
        }
        let groups: Vec<Group> = std::iter::from_fn(|| self.take_group(&mut form)).collect();
        let reach = |encoder: &Self, group: &Group| {
            let vars = group.members.iter().filter_map(|&id| encoder.integer(id).var);
            let digits = encoder.digits_of(vars).filter(|digits| digits.len() >= group.members.len())?;
            let size = group.members.len();
            Some((digits[..size].iter().sum::<i64>(), digits[digits.len() - size..].iter().sum::<i64>(), digits))
        };
        let plain = |group: &Group| Form {
            terms: group.members.iter().map(|&id| (group.factor.clone(), Piece::Int(id))).collect(),
            constant: IBig::ZERO,
        };
        let is_whole = groups.len() == 1 && form.terms.is_empty() && (window.required || !unless.is_empty());
        for (at, group) in groups.iter().enumerate() {
            let Some((mut low, mut high, digits)) = reach(self, group) else {
                form.add(&IBig::ONE, &plain(group));
                continue;
            };
            if is_whole || window.required {
                let mut rest = self.form_bounds(&form);
                for other in &groups[at + 1..] {
                    match reach(self, other) {
                        Some((low, high, _)) => rest.add(&other.factor, &Bounds::new(low, high)),
                        None => rest.add(&IBig::ONE, &self.form_bounds(&plain(other))),
                    }
                }
                let mut room = [window.low - rest.high, window.high - rest.low];
                if number::is_negative(&group.factor) {
                    room.reverse();
                }
                low =
                    number::small(&number::ceiling(&room[0], &group.factor).max(low.into())).unwrap_or(Domain::WIDEST);
                high =
                    number::small(&number::floor(&room[1], &group.factor).min(high.into())).unwrap_or(-Domain::WIDEST);
            }
            // A pair inside a longer sum does as well in the order encoding, with fewer clauses.
            let sets =
                (is_whole || group.members.len() > 2).then(|| self.digit_sets(&group.members, &digits, low, high));
            let most = if is_whole && low == high { MOST_SETS_OF_A_TOTAL } else { MOST_SETS };
            let Some(sets) = sets.flatten().filter(|sets| sets.len() <= most) else {
                form.add(&IBig::ONE, &plain(group));
                continue;
            };
            let total =
                self.encode_sets(&group.members, &digits, &sets, if is_whole { unless } else { &[] }, !is_whole);
            if is_whole {
                return None;
            }
            form.add(&group.factor, &total);
        }
        Some(self.tidied(form))
    }

    /// The sets, as bits over `digits`, with a total in range that each member has a digit of. Each has its total.
    fn digit_sets(&self, members: &[IntId], digits: &[i64], low: i64, high: i64) -> Option<Vec<(u64, i64)>> {
        const MOST_TRIED: usize = 20 * MOST_SETS;
        let mask = |&id: &IntId| {
            digits
                .iter()
                .enumerate()
                .filter(|&(_, &d)| self.integer(id).domain.contains(d))
                .fold(0u64, |m, (at, _)| m | 1 << at)
        };
        let masks: Vec<u64> = members.iter().map(mask).collect();
        let (mut sets, mut stack) = (Vec::new(), vec![(0u64, 0i64, 0)]);
        for _ in 0..MOST_TRIED {
            let Some((set, total, next)) = stack.pop() else { return Some(sets) };
            let wanted = members.len() - set.count_ones() as usize;
            if next + wanted > digits.len()
                || total + digits[next..next + wanted].iter().sum::<i64>() > high
                || total + digits[digits.len() - wanted..].iter().sum::<i64>() < low
            {
                continue;
            } else if wanted > 0 {
                stack.extend([(set, total, next + 1), (set | 1 << next, total + digits[next], next + 1)]);
            } else if masks.iter().all(|mask| mask & set != 0) {
                sets.push((set, total));
            }
        }
        None
    }

    /// Whether some member has a digit. If so, the rest of any house that has all its possible places lacks it.
    pub(super) fn presence(&mut self, members: &[IntId], digit: i64) -> Lit {
        let mut places: Vec<(Lit, Option<VarId>)> =
            members.iter().map(|&id| (self.is(id, digit), self.integer(id).var)).collect();
        places.retain(|&(lit, _)| self.simplest(lit) != Lit::FALSE);
        let before = self.encoding.cnf.vars();
        let present = self.or(places.iter().map(|&(lit, _)| lit));
        let vars: Option<Vec<VarId>> = places.iter().map(|&(_, var)| var).collect();
        let Some(vars) = vars.filter(|_| present.var() > before) else { return present };
        let plan = self.plan;
        for &house in
            plan.houses_of(vars[0]).iter().filter(|house| vars.iter().all(|&var| plan.houses_of(var).contains(house)))
        {
            for &other in plan.house(house).iter().filter(|other| !vars.contains(other)) {
                if self.domains.contains(other, digit) && self.domains.domain(other).size() <= MOST_DIGITS as u64 {
                    let has = self.var_is(other, digit);
                    self.add([!present, !has]);
                }
            }
        }
        present
    }

    /// Requires the members to hold one of the sets. Returns their total if it is wanted.
    fn encode_sets(
        &mut self,
        members: &[IntId],
        digits: &[i64],
        sets: &[(u64, i64)],
        unless: &[Lit],
        want_total: bool,
    ) -> Form {
        let chosen: Vec<Lit> =
            sets.iter().map(|_| if sets.len() == 1 && unless.is_empty() { Lit::TRUE } else { self.fresh() }).collect();
        self.add_unless(unless, chosen.iter().copied());
        for (at, &digit) in digits.iter().enumerate() {
            let places: Vec<Lit> = members.iter().map(|&id| self.is(id, digit)).collect();
            let has: Vec<bool> = sets.iter().map(|(set, _)| set >> at & 1 == 1).collect();
            if !has.contains(&true) {
                places.iter().for_each(|&place| self.add_unless(unless, [!place]));
                continue;
            } else if !has.contains(&false) {
                let present = self.presence(members, digit);
                self.add_unless(unless, [present]);
                continue;
            }
            let present = self.presence(members, digit);
            chosen.iter().zip(&has).for_each(|(&set, &has)| self.add([!set, present.when(has)]));
            for truth in [true, false] {
                let supports = chosen.iter().zip(&has).filter(|&(_, &has)| has == truth).map(|(&set, _)| set);
                self.add_unless(unless, supports.chain([!present.when(truth)]));
            }
        }
        let Some(domain) = Domain::of(sets.iter().map(|&(_, total)| total).collect()).filter(|_| want_total) else {
            return Form::default();
        };
        let total = self.new_integer(domain.clone());
        self.order(total);
        for value in domain.values() {
            let is = self.is(total, value);
            let with_total: Vec<Lit> =
                chosen.iter().zip(sets).filter(|(_, set)| set.1 == value).map(|(&lit, _)| lit).collect();
            with_total.iter().for_each(|&set| self.add([!set, is]));
            self.add(with_total.into_iter().chain([!is]));
        }
        Form::of(Piece::Int(total))
    }
}
