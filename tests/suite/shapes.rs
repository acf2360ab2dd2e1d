//! The primitives for connected sets, loops, regions and partitions, against brute force.

use std::collections::BTreeSet;

use crate::oracle::board::{Board, Edge, groups};
use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{assert_read_solutions, assert_solutions, joined};

/// A board with a truth `on` for each cell, some of them given, and every shading that agrees with those.
fn partly_shaded(random: &mut Random) -> (Board, String, Vec<Vec<i128>>) {
    let board = random.pick(&[Board::new(1, 5), Board::new(2, 4), Board::new(3, 3), Board::new(3, 4)]);
    let mut text = format!("let cells = block(r1c1, {})\nvar on[cells] in bool\n", board.name(board.area() - 1));
    let mut shadings = board.shadings(|_| true);
    for cell in random.sample(board.area().saturating_sub(8)..=4, board.cells()) {
        let given = random.percent(60);
        text += &format!("on[{}] = {given}\n", board.name(cell));
        shadings.retain(|on| on[cell] == i128::from(given));
    }
    (board, text, shadings)
}

/// Some of the pairs of 1 to 6.
fn links(random: &mut Random, most: usize) -> Vec<Edge> {
    random.sample(3..=most, (1..=6).flat_map(|b| (1..b).map(move |a| (a, b))))
}

fn chosen(links: &[Edge], truths: &[i128]) -> Vec<Edge> {
    links.iter().zip(truths).filter(|(_, truth)| **truth == 1).map(|(link, _)| *link).collect()
}

fn declared(links: &[Edge]) -> String {
    let pairs = joined(links.iter().map(|(a, b)| format!("[{a}, {b}]")), ", ");
    format!(
        "var used[1..{0}] in bool\nlet pairs = [{pairs}]\nlet links = [pairs[i] for i in 1..{0} if used[i]]\n",
        links.len()
    )
}

#[test]
fn connected_cells() {
    for_seeds(40, |random| {
        let (board, mut text, mut shadings) = partly_shaded(random);
        text += "connected(c for c in cells if on[c])\n";
        shadings.retain(|on| board.groups(|cell| on[cell] == 1).len() <= 1);
        if random.percent(40) {
            text += "connected(c for c in cells if not on[c])\n";
            shadings.retain(|on| board.groups(|cell| on[cell] == 0).len() <= 1);
        }
        assert_solutions(&text, shadings);
    });
}

#[test]
fn connected_under_an_unknown_condition() {
    for_seeds(15, |random| {
        let (board, text, mut shadings) = partly_shaded(random);
        shadings.retain(|on| on[0] == 0 || board.groups(|cell| on[cell] == 1).len() <= 1);
        assert_solutions(&format!("{text}if on[r1c1] {{ connected(on) }}"), shadings);
    });
}

#[test]
fn connected_by_chosen_links() {
    for_seeds(25, |random| {
        let links = links(random, 7);
        let solutions = Board::new(1, links.len() + 2).shadings(|values| {
            let (used, optional) = (chosen(&links, values), &values[links.len()..]);
            let vertices = (1..=6).filter(|&vertex| vertex > 2 || optional[vertex - 1] == 1);
            groups(vertices, |a, b| used.contains(&(a, b))).len() == 1
        });
        let statement = "var kept[1..2] in bool\nconnected([v for v in 1..6 if v > 2 or kept[v]], by: links)";
        assert_solutions(&(declared(&links) + statement), solutions);
    });
}

#[test]
fn loops_on_a_grid() {
    for (height, width, count) in [(1, 3, 0), (2, 2, 1), (2, 6, 15), (3, 3, 13), (4, 4, 213)] {
        let board = Board::new(height, width);
        assert_eq!(board.loops().len(), count);
        let text = format!("var drawn[edges(block(r1c1, r{height}c{width}))] in bool\nloop(drawn)");
        assert_read_solutions(&text, board.loops(), |found| board.edge_set(found, "drawn"));
    }
}

#[test]
fn loops_in_any_graph() {
    for_seeds(25, |random| {
        let links = links(random, 11);
        let solutions = Board::new(1, links.len()).shadings(|values| {
            let used = chosen(&links, values);
            let vertices: BTreeSet<usize> = used.iter().flat_map(|&(a, b)| [a, b]).collect();
            vertices.iter().all(|&vertex| used.iter().filter(|&&(a, b)| a == vertex || b == vertex).count() == 2)
                && groups(vertices, |a, b| used.contains(&(a, b))).len() == 1
        });
        assert_solutions(&(declared(&links) + "loop(links)"), solutions);
    });
}

#[test]
fn sizes_and_members_of_regions() {
    for_seeds(50, |random| {
        let (board, mut text, mut shadings) = partly_shaded(random);
        let ([start, other], size) = ([(); 2].map(|()| random.size(0..=board.area() - 1)), random.size(0..=6));
        let most = random.percent(50).then(|| random.size(1..=7));
        let option = most.map_or(String::new(), |most| format!(", most: {most}"));
        text += &format!("let part = region({}, [c for c in cells if on[c]]{option})\n", board.name(start));
        let kind = random.size(0..=2);
        text +=
            &[format!("len(part) = {size}"), format!("len(part) != {size}"), format!("{} in part", board.name(other))]
                [kind];
        shadings.retain(|on| {
            let part = board.groups(|cell| on[cell] == 1).into_iter().find(|group| group.contains(&start));
            let part = part.unwrap_or_default();
            most.is_none_or(|most| part.len() <= most)
                && [part.len() == size, part.len() != size, part.contains(&other)][kind]
        });
        assert_solutions(&text, shadings);
    });
}

#[test]
fn partitions_into_chosen_pieces() {
    for_seeds(40, |random| {
        let pieces = random.several(4..=10, |random| random.sample(1..=3, 1..=6_usize));
        let count = pieces.len();
        let solutions = Board::new(1, count + 1).shadings(|values| {
            let covers = |item| (0..count).filter(|&at| values[at] == 1 && pieces[at].contains(&item)).count();
            (1..=6).all(|item| covers(item) == usize::from(item < 6 || values[count] == 1))
        });
        let text = format!(
            "var used[1..{count}] in bool\nvar six in bool\nlet pieces = {pieces:?}\n\
             partition([k for k in 1..6 if k < 6 or six], [pieces[i] for i in 1..{count} if used[i]])"
        );
        assert_solutions(&text, solutions);
    });
}

/// For each of some vertices, how many counted ones its piece has, or 0 if it is in none.
fn sizes(vertices: usize, pieces: Vec<Vec<usize>>, is_counted: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut sizes = vec![0; vertices];
    for piece in pieces {
        let size = piece.iter().filter(|&&vertex| is_counted(vertex)).count();
        for vertex in piece {
            sizes[vertex] = size;
        }
    }
    sizes
}

/// A random claim about the sizes at two places, and the test of it.
fn claim_on_sizes(
    random: &mut Random,
    a: &str,
    b: &str,
    most: usize,
) -> (String, impl Fn(usize, usize) -> bool + use<>) {
    let n = random.size(0..=most);
    let kind = random.size(0..=7);
    let claims = [
        format!("size[{a}] = {n}"),
        format!("size[{a}] != {n}"),
        format!("size[{a}] <= {n}"),
        format!("size[{a}] >= {n}"),
        format!("size[{a}] = size[{b}]"),
        format!("size[{a}] < size[{b}]"),
        format!("size[{a}] + size[{b}] > {n}"),
        format!("size[{a}] in [1, {n}, {}]", n + 2),
    ];
    let holds =
        move |a, b| [a == n, a != n, a <= n, a >= n, a == b, a < b, a + b > n, [1, n, n + 2].contains(&a)][kind];
    (claims[kind].clone(), holds)
}

#[test]
fn sizes_of_pieces_of_cells() {
    for_seeds(50, |random| {
        let (board, mut text, mut shadings) = partly_shaded(random);
        let [a, b] = [(); 2].map(|()| random.size(0..=board.area() - 1));
        let most = random.percent(40).then(|| random.size(0..=6));
        let counted: Vec<usize> = random.sample(2..=board.area(), board.cells());
        let of = joined(counted.iter().map(|&cell| board.name(cell)), ", ");
        let option = most.map_or(String::new(), |most| format!(", most: {most}"));
        let (claim, holds) = claim_on_sizes(random, &board.name(a), &board.name(b), 4);
        let is_guarded = random.percent(25);
        let guard = if is_guarded { "on[r1c1]" } else { "true" };
        text += &format!("if {guard} {{\nlet size = sizes(on, of: [{of}]{option})\n{claim}\n}}");
        shadings.retain(|on| {
            let size = sizes(board.area(), board.groups(|cell| on[cell] == 1), |cell| counted.contains(&cell));
            let fits = most.is_none_or(|most| size.iter().all(|&size| size <= most));
            (is_guarded && on[0] == 0) || (fits && holds(size[a], size[b]))
        });
        assert_solutions(&text, shadings);
    });
}

#[test]
fn sizes_by_chosen_links_of_chosen_items() {
    for_seeds(30, |random| {
        let links = links(random, 6);
        let [a, b] = [(); 2].map(|()| random.size(1..=6));
        let (claim, holds) = claim_on_sizes(random, &a.to_string(), &b.to_string(), 4);
        let solutions = Board::new(1, links.len() + 2).shadings(|values| {
            let used = chosen(&links, values);
            let vertices = (1..=6).filter(|&vertex| vertex != 1 || values[links.len()] == 1);
            let pieces = groups(vertices, |a, b| used.contains(&(a, b)));
            let size = sizes(7, pieces, |vertex| vertex != 2 || values[links.len() + 1] == 1);
            holds(size[a], size[b])
        });
        let statement = "var kept, counted in bool\n\
            let size = sizes([v for v in 1..6 if v != 1 or kept], by: links, of: [v for v in 1..6 if v != 2 or counted])";
        assert_solutions(&format!("{}{statement}\n{claim}", declared(&links)), solutions);
    });
}

/// A ring of so many items that their sizes have binary tails, with a few links that may be cut.
#[test]
fn sizes_of_large_pieces() {
    const ITEMS: usize = 45;
    for_seeds(24, |random| {
        let weak: Vec<usize> = random.sample(3..=4, 0..ITEMS);
        let [a, b] = [(); 2].map(|()| random.size(0..=ITEMS - 1));
        let most = if random.percent(30) { 42 } else { ITEMS };
        let pieces = |kept: &[i128]| {
            let is_kept = |from| weak.iter().zip(kept).all(|(&at, &kept)| at != from || kept == 1);
            let is_link = |from: usize, to| (from + 1) % ITEMS == to && is_kept(from);
            groups(0..ITEMS, |a, b| is_link(a, b) || is_link(b, a))
        };
        let (claim, holds) = claim_on_sizes(random, &a.to_string(), &b.to_string(), ITEMS);
        let solutions = Board::new(1, weak.len()).shadings(|kept| {
            let size = sizes(ITEMS, pieces(kept), |_| true);
            size.iter().all(|&size| size <= most) && holds(size[a], size[b])
        });
        let text = format!(
            "let weak = {weak:?}\nvar kept[weak] in bool\nlet items = 0..{ITEMS} - 1\n\
             let links = [[i, (i + 1) % {ITEMS}] for i in items if i not in weak or kept[i]]\n\
             let size = sizes(items, by: links, most: {most})\n{claim}"
        );
        assert_solutions(&text, solutions);
    });
}

#[test]
fn a_region_of_a_constant_set_is_a_constant() {
    let text = "let part = region(r1c1, [r1c1, r2c1, r2c2, r1c3])\nvar x in 1..len(part)";
    assert_solutions(text, [vec![1], vec![2], vec![3]]);
}
