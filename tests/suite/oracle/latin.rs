//! Latin squares with further rules on pairs of cells, by backtracking.

use super::board::Board;
use super::random::Random;

pub struct Latin {
    pub board: Board,
    /// For each cell and digit, the digits that it rules out of other cells, as bits.
    excluded: Vec<Vec<Vec<(usize, u16)>>>,
}

impl Latin {
    /// `clash([a, b], [x, y])` says that `x` in cell `a` and `y` in cell `b` cannot both be.
    pub fn new(size: usize, clash: impl Fn([usize; 2], [i128; 2]) -> bool) -> Latin {
        let board = Board::new(size, size);
        let excluded_by = |a: usize, x: i128| {
            let others = board.cells().filter(|&b| b != a).map(|b| {
                let in_line = matches!(board.apart(a, b), (0, _) | (_, 0));
                let digits = (1..=size as i128).filter(|&y| (in_line && x == y) || clash([a, b], [x, y]));
                (b, digits.map(|y| 1 << y).sum())
            });
            others.filter(|&(_, digits)| digits != 0).collect()
        };
        Latin {
            board,
            excluded: board.cells().map(|a| (0..=size as i128).map(|x| excluded_by(a, x)).collect()).collect(),
        }
    }

    /// Up to `most` ways to fill the cells that hold 0.
    pub fn completions(&self, givens: &[i128], most: usize) -> Vec<Vec<i128>> {
        let any = (1 << (self.board.width + 1)) - 2;
        let candidates: Vec<u16> = givens.iter().map(|&given| if given == 0 { any } else { 1 << given }).collect();
        let mut found = Vec::new();
        self.extend(&mut vec![0; givens.len()], &candidates, most, &mut found);
        found
    }

    fn extend(&self, grid: &mut [i128], candidates: &[u16], most: usize, found: &mut Vec<Vec<i128>>) {
        let open = self.board.cells().filter(|&cell| grid[cell] == 0);
        let Some(cell) = open.min_by_key(|&cell| candidates[cell].count_ones()) else {
            return found.push(grid.to_vec());
        };
        for digit in (1..=self.board.width).filter(|digit| candidates[cell] >> digit & 1 == 1) {
            if found.len() < most {
                let mut left = candidates.to_vec();
                self.excluded[cell][digit].iter().for_each(|&(other, digits)| left[other] &= !digits);
                grid[cell] = digit as i128;
                self.extend(grid, &left, most, found);
            }
        }
        grid[cell] = 0;
    }

    /// Givens that leave as many completions as they can up to `most`, and those completions.
    pub fn loose_givens(&self, random: &mut Random, most: usize) -> (Vec<i128>, Vec<Vec<i128>>) {
        let (mut givens, cell) = (vec![0; self.board.area()], random.size(0..=self.board.area() - 1));
        givens[cell] = random.number(1..=self.board.width as i128);
        let some = self.completions(&givens, 20);
        if !some.is_empty() {
            let witness = random.pick(&some);
            for cell in random.shuffled(self.board.cells()) {
                if self.completions(&givens, most + 1).len() <= most {
                    break;
                }
                givens[cell] = witness[cell];
            }
        }
        let completions = self.completions(&givens, usize::MAX);
        (givens, completions)
    }

    pub fn grid(&self, givens: &[i128]) -> String {
        self.board.grid(|cell| if givens[cell] == 0 { ".".into() } else { givens[cell].to_string() })
    }
}
