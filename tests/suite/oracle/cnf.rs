//! A strict DIMACS reader, and a second SAT solver's opinion of what it reads.

use batsat::{BasicSolver, Lit, SolverInterface, Var, lbool};

pub struct Cnf {
    pub vars: u32,
    pub clauses: Vec<Vec<i32>>,
    /// The variables that make a solution.
    pub shown: Vec<i32>,
}

/// The numbers of a line, without the 0 that must end it.
pub fn literals(line: &str) -> Vec<i32> {
    let mut literals: Vec<i32> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert_eq!(literals.pop(), Some(0), "`{line}` does not end in 0");
    literals
}

impl Cnf {
    pub fn parse(text: &str) -> Cnf {
        let listed = |prefix| text.lines().filter_map(|line| line.strip_prefix(prefix)).flat_map(literals).collect();
        let (shown, independent): (Vec<i32>, Vec<i32>) = (listed("c p show "), listed("c ind "));
        assert_eq!(shown, independent);
        let mut lines = text.lines().filter(|line| !line.starts_with('c'));
        let (vars, count) = lines.next().unwrap().strip_prefix("p cnf ").unwrap().split_once(' ').unwrap();
        let cnf = Cnf { vars: vars.parse().unwrap(), clauses: lines.map(literals).collect(), shown };
        assert_eq!(cnf.clauses.len(), count.parse::<usize>().unwrap(), "the header has the wrong number of clauses");
        assert!(cnf.clauses.iter().flatten().chain(&cnf.shown).all(|lit| (1..=cnf.vars).contains(&lit.unsigned_abs())));
        cnf
    }

    pub fn model(&self) -> Option<Vec<i32>> {
        let mut solver = Solver::new(self);
        solver.solve().then(|| (1..=self.vars as i32).map(|var| solver.value(var)).collect())
    }

    /// The number of models that differ in the shown variables, up to `most`.
    pub fn count(&self, most: usize) -> usize {
        let mut solver = Solver::new(self);
        for found in 0..most {
            if !solver.solve() {
                return found;
            }
            let blocking: Vec<i32> = self.shown.iter().map(|&var| -solver.value(var)).collect();
            solver.add(&blocking);
        }
        most
    }
}

struct Solver {
    batsat: BasicSolver,
    vars: Vec<Var>,
}

impl Solver {
    fn new(cnf: &Cnf) -> Solver {
        let mut batsat = BasicSolver::default();
        let vars = (0..cnf.vars).map(|_| batsat.new_var_default()).collect();
        let mut solver = Solver { batsat, vars };
        cnf.clauses.iter().for_each(|clause| solver.add(clause));
        solver
    }

    fn lit(&self, literal: i32) -> Lit {
        Lit::new(self.vars[literal.unsigned_abs() as usize - 1], literal > 0)
    }

    fn add(&mut self, clause: &[i32]) {
        let mut clause = clause.iter().map(|&literal| self.lit(literal)).collect();
        self.batsat.add_clause_reuse(&mut clause);
    }

    fn solve(&mut self) -> bool {
        self.batsat.solve_limited(&[]) == lbool::TRUE
    }

    /// The variable or its negation, whichever the model makes true.
    fn value(&self, var: i32) -> i32 {
        if self.batsat.value_lit(self.lit(var)) == lbool::TRUE { var } else { -var }
    }
}
