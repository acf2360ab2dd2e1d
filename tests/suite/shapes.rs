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
