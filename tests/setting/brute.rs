//! A puzzle as closures, and a search by plain backtracking. Nothing here shares code with the compiler.

use std::collections::BTreeSet;

type Test = Box<dyn Fn(&[i64]) -> bool>;

pub struct Rule {
    /// What puzc calls it. Several rules may share a name.
    pub name: String,
    vars: Vec<usize>,
    holds: Test,
}

#[derive(Default)]
pub struct Puzzle {
    pub text: String,
    /// Of the first variables. The others are carries.
    pub names: Vec<String>,
    pub domains: Vec<Vec<i64>>,
    pub rules: Vec<Rule>,
}

impl Puzzle {
    /// `holds` is given the values of `vars`, in their order.
    pub fn add(&mut self, name: &str, vars: &[usize], holds: impl Fn(&[i64]) -> bool + 'static) {
        self.rules.push(Rule { name: name.into(), vars: vars.into(), holds: Box::new(holds) });
    }

    pub fn add_distinct(&mut self, name: &str, vars: &[usize]) {
        for (at, &var) in vars.iter().enumerate() {
            vars[..at].iter().for_each(|&other| self.add(name, &[other, var], |pair| pair[0] != pair[1]));
        }
    }

    pub fn var(&self, name: &str) -> usize {
        self.names.iter().position(|other| other == name).unwrap_or_else(|| panic!("there is no {name}"))
    }

    pub fn rule_names(&self) -> BTreeSet<&str> {
        self.rules.iter().map(|rule| rule.name.as_str()).collect()
    }

    /// Up to `most` assignments that satisfy the named rules. Variables are tried in the order of the rules.
    pub fn solve<'a>(
        &self,
        names: impl IntoIterator<Item = &'a str>,
        domains: &[Vec<i64>],
        most: usize,
    ) -> Vec<Vec<i64>> {
        let named = |name| self.rules.iter().filter(move |rule| rule.name == name);
        let rules: Vec<&Rule> = names.into_iter().flat_map(named).collect();
        let mut order: Vec<usize> = (0..domains.len()).collect();
        let first_use = |var| rules.iter().position(|rule| rule.vars.contains(&var)).unwrap_or(usize::MAX);
        order.sort_by_cached_key(|&var| (domains[var].len() > 1, first_use(var)));
        let mut due = vec![Vec::new(); order.len()];
        for rule in rules {
            due[order.iter().rposition(|var| rule.vars.contains(var)).unwrap()].push(rule);
        }
        let mut search = Search { domains, order, due, values: vec![0; domains.len()], found: Vec::new(), most };
        search.extend(0);
        search.found
    }

    pub fn solutions(&self) -> Vec<Vec<i64>> {
        self.solve(self.rule_names(), &self.domains, usize::MAX)
    }

    /// For each named variable, its values in some solution.
    pub fn candidates(&self) -> Vec<Vec<i64>> {
        let solutions = self.solutions();
        let values = |var: usize| solutions.iter().map(|solution| solution[var]).collect::<BTreeSet<_>>();
        (0..self.names.len()).map(|var| values(var).into_iter().collect()).collect()
    }
}

struct Search<'a> {
    domains: &'a [Vec<i64>],
    order: Vec<usize>,
    /// For each depth, the rules whose variables all have a value there.
    due: Vec<Vec<&'a Rule>>,
    values: Vec<i64>,
    found: Vec<Vec<i64>>,
    most: usize,
}

impl Search<'_> {
    fn extend(&mut self, depth: usize) {
        let Some(&var) = self.order.get(depth) else { return self.found.push(self.values.clone()) };
        for &value in &self.domains[var] {
            self.values[var] = value;
            let holds = |rule: &&Rule| (rule.holds)(&rule.vars.iter().map(|&var| self.values[var]).collect::<Vec<_>>());
            if self.found.len() < self.most && self.due[depth].iter().all(holds) {
                self.extend(depth + 1);
            }
        }
    }
}
