//! Each pencil genre on tiny grids, against its rules applied to every filling.

use std::collections::BTreeSet;

use crate::oracle::board::{Board, Edge, SIDES, along, edge, groups, seen};
use crate::oracle::latin::Latin;
use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{all_differ, assert_read_solutions, assert_solutions, brute_force, runs};

const SMALL: [Board; 5] = [Board::new(1, 4), Board::new(2, 3), Board::new(3, 3), Board::new(3, 4), Board::new(5, 2)];

/// A label for each cell, made by joining neighbours until `count` regions are left.
fn regions(random: &mut Random, board: Board, count: usize) -> Vec<usize> {
    let (mut labels, mut left): (Vec<usize>, _) = (board.cells().collect(), board.area());
    for (a, b) in random.shuffled(board.edges()) {
        let (kept, dropped) = (labels[a], labels[b]);
        if kept != dropped && left > count {
            labels.iter_mut().filter(|label| **label == dropped).for_each(|label| *label = kept);
            left -= 1;
        }
    }
    labels
}

fn members(labels: &[usize]) -> Vec<Vec<usize>> {
    groups(0..labels.len(), |a, b| labels[a] == labels[b])
}

fn latin_square(random: &mut Random) -> (Latin, Vec<i128>, Vec<Vec<i128>>) {
    let latin = Latin::new(random.size(3..=5), |_, _| false);
    let (givens, squares) = latin.loose_givens(random, 150);
    (latin, givens, squares)
}

#[test]
fn kakuro() {
    for_seeds(25, |random| {
        let board = Board::new(3, 4);
        let mut white = random.sample(3..=4, board.cells().filter(|cell| cell / 4 > 0 && cell % 4 > 0));
        white.sort_unstable();
        let witness = random.shuffled(1..=9);
        let mut stretches: Vec<(Vec<usize>, Option<i128>)> = Vec::new();
        let mut entries = vec![".".to_owned(); board.area()];
        for cell in board.cells().filter(|cell| !white.contains(cell)) {
            let [down, across] = [(1, 0), (0, 1)].map(|way| {
                let run: Vec<usize> = board.ray(cell, way).map_while(|c| white.iter().position(|&w| w == c)).collect();
                let total = (!run.is_empty() && random.percent(90)).then(|| along(&witness, &run).iter().sum());
                stretches.push((run, total));
                total.map_or(String::new(), |total| total.to_string())
            });
            entries[cell] = if down.is_empty() && across.is_empty() { "#".into() } else { format!("{down}\\{across}") };
        }
        let solutions = brute_force(&vec![(1..=9).collect(); white.len()], |digits| {
            stretches.iter().all(|(run, total)| {
                let digits = along(digits, run);
                all_differ(&digits) && total.is_none_or(|total| total == digits.iter().sum::<i128>())
            })
        });
        assert_solutions(&format!("kakuro {}", board.grid(|cell| &entries[cell])), solutions);
    });
}

#[test]
fn kenken() {
    fn result(sign: &str, digits: &[i128]) -> Option<i128> {
        let (low, high) = (digits.iter().min()?, digits.iter().max()?);
        match sign {
            "*" => Some(digits.iter().product()),
            "-" => (digits.len() == 2).then(|| high - low),
            "/" => (digits.len() == 2 && high % low == 0).then(|| high / low),
            "" => (digits.len() == 1).then_some(*low),
            _ => Some(digits.iter().sum()),
        }
    }
    let latin = Latin::new(4, |_, _| false);
    let squares = latin.completions(&[0; 16], usize::MAX);
    for_seeds(40, |random| {
        let (witness, count) = (random.pick(&squares), random.size(4..=9));
        let labels = regions(random, latin.board, count);
        let (mut clues, mut solutions) = (vec![None; 16], squares.clone());
        for cage in members(&labels) {
            let signs = random.shuffled(["+", "*", "-", "/", ""]).into_iter();
            let clue = signs.filter_map(|sign| Some((sign, result(sign, &along(&witness, &cage))?))).next();
            let (sign, target) = clue.unwrap();
            clues[random.pick(&cage)] = Some(format!("{target}{sign}"));
            solutions.retain(|square| result(sign, &along(square, &cage)) == Some(target));
        }
        let (cages, clues) = (latin.board.grid(|cell| labels[cell]), latin.board.clues(&clues));
        assert_solutions(&format!("let cages = grid {cages}kenken(regions: cages) {clues}"), solutions);
    });
}

#[test]
fn futoshiki() {
    for_seeds(30, |random| {
        let (latin, givens, mut squares) = latin_square(random);
        let mut text = format!("futoshiki {}", latin.grid(&givens));
        for (a, b) in random.sample(1..=4, latin.board.edges()) {
            let cells = random.shuffled([a, b]);
            text += &format!("greater({})\n", latin.board.names(&cells));
            squares.retain(|square| square[cells[0]] > square[cells[1]]);
        }
        assert_solutions(&text, squares);
    });
}

#[test]
fn skyscrapers() {
    for_seeds(30, |random| {
        let (latin, givens, mut squares) = latin_square(random);
        let (witness, board) = (random.pick(&squares), latin.board);
        let reversed =
            |lines: Vec<Vec<usize>>| lines.into_iter().map(|line| line.into_iter().rev().collect()).collect();
        let sides = [board.columns(), reversed(board.columns()), board.rows(), reversed(board.rows())];
        let [top, bottom, left, right] = sides.map(|lines| {
            let clue = |line: &Vec<usize>| {
                let clue = if random.percent(20) { seen(&along(&witness, line)) } else { 0 };
                squares.retain(|square| clue == 0 || seen(&along(square, line)) == clue);
                clue
            };
            lines.iter().map(clue).collect::<Vec<_>>()
        });
        let call = format!("skyscrapers(top: {top:?}, bottom: {bottom:?}, left: {left:?}, right: {right:?})");
        assert_solutions(&format!("{call} {}", latin.grid(&givens)), squares);
    });
}

#[test]
fn binairo() {
    let is_fair = |line: &[i128]| {
        2 * line.iter().sum::<i128>() == line.len() as i128 && line.windows(3).all(|w| w[0] != w[1] || w[1] != w[2])
    };
    for board in [Board::new(2, 2), Board::new(4, 4), Board::new(4, 6)] {
        let rows = Board::new(1, board.width).shadings(is_fair);
        let stack = |choice: &[i128]| choice.iter().flat_map(|&at| rows[at as usize].clone()).collect::<Vec<_>>();
        let choices = brute_force(&vec![(0..rows.len() as i128).collect(); board.height], |_| true);
        let (columns, stacked) = (board.columns(), choices.iter().map(|choice| stack(choice)));
        let grids: Vec<_> = stacked.filter(|grid| columns.iter().all(|column| is_fair(&along(grid, column)))).collect();
        for_seeds(10, |random| {
            let (witness, distinct) = (random.pick(&grids), random.percent(60));
            let clues: Vec<_> = witness.iter().map(|&digit| random.percent(15).then_some(digit)).collect();
            let differ =
                |grid, lines: Vec<Vec<usize>>| all_differ(&Vec::from_iter(lines.iter().map(|l| along(grid, l))));
            let solutions = grids.iter().filter(|grid| {
                clues.iter().zip(*grid).all(|(clue, digit)| clue.is_none_or(|clue| clue == *digit))
                    && (!distinct || (differ(grid, board.rows()) && differ(grid, board.columns())))
            });
            let options = if distinct { "" } else { "(distinct_lines: false)" };
            assert_solutions(&format!("binairo{options} {}", board.clues(&clues)), solutions.cloned());
        });
    }
}

#[test]
fn nonogram() {
    for_seeds(40, |random| {
        let board = random.pick(&SMALL);
        let [first, second] = [(); 2].map(|()| Vec::from_iter(board.cells().map(|_| i128::from(random.percent(45)))));
        let clues = |grid, lines: Vec<Vec<usize>>| Vec::from_iter(lines.iter().map(|line| runs(&along(grid, line))));
        let rows = clues(&first, board.rows());
        let columns = clues(if random.percent(85) { &first } else { &second }, board.columns());
        let lines: Vec<_> = board.lines().into_iter().zip(rows.iter().chain(&columns)).collect();
        let solutions = board.shadings(|grid| lines.iter().all(|(line, clue)| runs(&along(grid, line)) == **clue));
        assert_solutions(&format!("nonogram(rows: {rows:?}, columns: {columns:?})"), solutions);
    });
}

#[test]
fn hitori() {
    for_seeds(40, |random| {
        let board = random.pick(&SMALL);
        let numbers: Vec<i128> = board.cells().map(|_| random.number(1..=6)).collect();
        let (edges, lines) = (board.edges(), board.lines());
        let solutions = board.shadings(|shaded| {
            let unshaded =
                |line: &[usize]| Vec::from_iter(line.iter().filter(|&&c| shaded[c] == 0).map(|&c| numbers[c]));
            edges.iter().all(|&(a, b)| shaded[a] + shaded[b] < 2)
                && lines.iter().all(|line| all_differ(&unshaded(line)))
                && board.groups(|cell| shaded[cell] == 0).len() <= 1
        });
        assert_solutions(&format!("hitori {}", board.grid(|cell| numbers[cell])), solutions);
    });
}

#[test]
fn nurikabe() {
    for board in SMALL {
        let corners = board.cells().filter_map(|cell| Some((cell, board.step(cell, (1, 1))?)));
        let pools: Vec<Vec<usize>> = corners.map(|corners| board.block(corners)).collect();
        let seas = board.shadings(|shaded| {
            pools.iter().all(|pool| along(shaded, pool).contains(&0)) && board.groups(|c| shaded[c] == 1).len() <= 1
        });
        let islands: Vec<_> = seas.iter().map(|shaded| board.groups(|cell| shaded[cell] == 0)).collect();
        for_seeds(12, |random| {
            let mut clues = vec![None; board.area()];
            for island in random.pick(&islands) {
                clues[random.pick(&island)] = Some(island.len() + usize::from(random.percent(10)));
            }
            let fits = |island: &Vec<usize>| island.iter().filter_map(|&cell| clues[cell]).eq([island.len()]);
            let solutions = seas
                .iter()
                .zip(&islands)
                .filter(|(_, islands)| islands.len() == clues.iter().flatten().count() && islands.iter().all(fits));
            assert_solutions(&format!("nurikabe {}", board.clues(&clues)), solutions.map(|(sea, _)| sea.clone()));
        });
    }
}

#[test]
fn akari() {
    for_seeds(40, |random| {
        let board = random.pick(&SMALL);
        let wall = |_| random.percent(25).then(|| random.pick(&['#', '#', '#', '0', '1', '1', '2']));
        let walls: Vec<Option<char>> = board.cells().map(wall).collect();
        let open: Vec<usize> = board.cells().filter(|&cell| walls[cell].is_none()).collect();
        let slot = |cell| open.iter().position(|&other| other == cell);
        let sight = |&cell: &usize| SIDES.iter().flat_map(|&way| board.ray(cell, way).map_while(slot)).collect();
        let sights: Vec<Vec<usize>> = open.iter().map(sight).collect();
        let solutions = Board::new(1, open.len()).shadings(|bulbs| {
            let beside = |cell| board.neighbours(cell).filter_map(slot).map(|at| bulbs[at] as u32).sum::<u32>();
            sights.iter().zip(bulbs).all(|(sight, &bulb)| sight.iter().any(|&at| bulbs[at] == 1) != (bulb == 1))
                && board.cells().all(|c| walls[c].and_then(|wall| wall.to_digit(10)).is_none_or(|n| n == beside(c)))
        });
        assert_solutions(&format!("akari {}", board.clues(&walls)), solutions);
    });
}

#[test]
fn starbattle() {
    fn extend(board: Board, rows: &[Vec<i128>], stars: i128, grid: &[i128], found: &mut Vec<Vec<i128>>) {
        if grid.len() == board.area() {
            return found.push(grid.to_vec());
        }
        for row in rows {
            let fits = (0..board.width).filter(|&column| row[column] == 1).all(|column| {
                let touches = |other| grid[other] == 1 && matches!(board.apart(other, grid.len() + column), (1, 0..=1));
                grid.iter().skip(column).step_by(board.width).sum::<i128>() < stars
                    && !(grid.len().saturating_sub(board.width)..grid.len()).any(touches)
            });
            if fits {
                extend(board, rows, stars, &[grid, row].concat(), found);
            }
        }
    }
    for (size, stars) in [(4, 1), (5, 1), (6, 1), (8, 2)] {
        let (board, mut grids) = (Board::new(size, size), Vec::new());
        let rows = Board::new(1, size).shadings(|row| runs(row) == vec![1; stars as usize]);
        extend(board, &rows, stars, &[], &mut grids);
        for_seeds(6, |random| {
            let mut labels: Vec<usize> = board.cells().map(|cell| cell / size).collect();
            for (a, b) in random.sample(2..=size + 2, board.edges()) {
                labels[a] = labels[b];
            }
            let regions = members(&labels);
            let fits = |grid: &&Vec<i128>| regions.iter().all(|cells| along(grid, cells).iter().sum::<i128>() == stars);
            let text = format!("starbattle(stars: {stars}) {}", board.grid(|cell| labels[cell]));
            assert_solutions(&text, grids.iter().filter(fits).cloned());
        });
    }
}

#[test]
fn slitherlink() {
    for board in [Board::new(1, 3), Board::new(2, 2), Board::new(3, 3), Board::new(2, 5)] {
        let corners = Board::new(board.height + 1, board.width + 1);
        let loops = Vec::from_iter(corners.loops());
        let sides_used = |path: &BTreeSet<Edge>, cell: usize| {
            let (top, bottom) = (cell + cell / board.width, cell + cell / board.width + corners.width);
            let sides = [(top, top + 1), (bottom, bottom + 1), (top, bottom), (top + 1, bottom + 1)];
            sides.iter().filter(|side| path.contains(side)).count()
        };
        for_seeds(12, |random| {
            let witness = if random.percent(90) { random.pick(&loops) } else { BTreeSet::new() };
            let clues =
                Vec::from_iter(board.cells().map(|cell| random.percent(30).then(|| sides_used(&witness, cell))));
            let fits = |path: &&_| board.cells().all(|cell| clues[cell].is_none_or(|n| n == sides_used(path, cell)));
            let text = format!("slitherlink {}", board.clues(&clues));
            assert_read_solutions(&text, loops.iter().filter(fits).cloned(), |found| corners.edge_set(found, "drawn"));
        });
    }
}

#[test]
fn masyu() {
    for board in [Board::new(3, 3), Board::new(4, 4), Board::new(3, 6)] {
        let loops = Vec::from_iter(board.loops());
        let pearl_allowed = |path: &BTreeSet<Edge>, cell: usize| {
            let next = |cell| Vec::from_iter(board.neighbours(cell).filter(|&other| path.contains(&edge(cell, other))));
            let straight = |cell| next(cell).iter().sum::<usize>() == 2 * cell;
            match (!next(cell).is_empty(), straight(cell), next(cell).into_iter().all(straight)) {
                (true, true, false) => Some('w'),
                (true, false, true) => Some('b'),
                _ => None,
            }
        };
        for_seeds(15, |random| {
            let witness = random.pick(&loops);
            let mut pearls =
                Vec::from_iter(board.cells().map(|c| pearl_allowed(&witness, c).filter(|_| random.percent(40))));
            if random.percent(30) {
                pearls[random.size(0..=board.area() - 1)] = Some(random.pick(&['w', 'b']));
            }
            let fits = |path: &&_| board.cells().all(|c| pearls[c].is_none() || pearls[c] == pearl_allowed(path, c));
            let text = format!("masyu {}", board.clues(&pearls));
            assert_read_solutions(&text, loops.iter().filter(fits).cloned(), |found| board.edge_set(found, "drawn"));
        });
    }
}

#[test]
fn hashi() {
    for_seeds(80, |random| {
        let board = Board::new(4, 4);
        let shapes: [&[usize]; 4] =
            [&[0, 3, 12, 15], &[0, 1, 3, 4, 7, 12, 13], &[1, 4, 6, 9, 10, 8], &[0, 1, 2, 8, 9, 10]];
        let islands: BTreeSet<usize> =
            [random.pick(&shapes), &random.sample(0..=1, board.cells())].concat().into_iter().collect();
        let span = |(a, way)| board.ray(a, way).find(|b| islands.contains(b)).map(|b| (a, b));
        let spans: Vec<Edge> = islands.iter().flat_map(|&a| [(a, (0, 1)), (a, (1, 0))]).filter_map(span).collect();
        let ends = |bridges: &[i128], island| -> i128 {
            spans.iter().zip(bridges).filter(|((a, b), _)| *a == island || *b == island).map(|(_, count)| count).sum()
        };
        let witness: Vec<i128> = spans.iter().map(|_| random.pick(&[0, 1, 1, 1, 2])).collect();
        let clues = Vec::from_iter(board.cells().map(|c| islands.contains(&c).then(|| ends(&witness, c).max(1))));
        let built = |bridges: &[i128]| Vec::from_iter(spans.iter().copied().zip(bridges.to_vec()).filter(|b| b.1 > 0));
        let solutions = brute_force(&vec![vec![0, 1, 2]; spans.len()], |bridges| {
            islands.iter().all(|&island| clues[island] == Some(ends(bridges, island))) && {
                let used: Vec<Edge> = built(bridges).into_iter().map(|(span, _)| span).collect();
                let water = used.iter().flat_map(|&span| board.block(span)).filter(|cell| !islands.contains(cell));
                all_differ(&Vec::from_iter(water)) && groups(islands.clone(), |a, b| used.contains(&(a, b))).len() == 1
            }
        });
        let (text, solutions) =
            (format!("hashi {}", board.clues(&clues)), solutions.iter().map(|bridges| built(bridges)));
        assert_read_solutions(&text, solutions, |found| board.used_edges(found, "bridges"));
    });
}

#[test]
fn shikaku() {
    fn cut(board: Board, pieces: &mut Vec<Edge>, covered: &[usize], found: &mut Vec<Vec<Edge>>) {
        let Some(first) = board.cells().find(|cell| !covered.contains(cell)) else { return found.push(pieces.clone()) };
        for last in first..board.area() {
            let cells = board.block((first, last));
            if !cells.is_empty() && cells.iter().all(|cell| !covered.contains(cell)) {
                pieces.push((first, last));
                cut(board, pieces, &[covered, &cells].concat(), found);
                pieces.pop();
            }
        }
    }
    for board in SMALL {
        let mut cuts = Vec::new();
        cut(board, &mut Vec::new(), &[], &mut cuts);
        for_seeds(10, |random| {
            let witness = (0..8).map(|_| random.pick(&cuts)).min_by_key(Vec::len).unwrap();
            let mut clues = vec![None; board.area()];
            for cells in witness.into_iter().map(|piece| board.block(piece)) {
                clues[random.pick(&cells)] = Some(cells.len() + usize::from(random.percent(4)));
            }
            let fits =
                |&piece: &Edge| board.block(piece).iter().filter_map(|&c| clues[c]).eq([board.block(piece).len()]);
            let solutions =
                cuts.iter().filter(|pieces| pieces.iter().all(fits)).map(|cut| BTreeSet::from_iter(cut.clone()));
            let text = format!("shikaku {}", board.clues(&clues));
            assert_read_solutions(&text, solutions, |found| board.edge_set(found, "rectangle"));
        });
    }
}
