"""A corpus folder, read where it lies. Its own cases.py writes each puzzle as .puz text."""

import csv
import importlib.util
import json
import sys
from pathlib import Path

from ..outcome import flat, partition
from .kinds import Case, Cryptarithm, Json, Pencil, SudokuSet, Variant

ADDITIONS = ("add", "long-add", "sub")
SUDOKU_SETS = ("easy", "clue17", "hard", "hardest")


class Corpus:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        spec = importlib.util.spec_from_file_location("cases", folder / "cases.py")
        assert spec and spec.loader
        self.cases = sys.modules["cases"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.cases)
        self.readers = self.cases.FAMILIES | self.cases.BY_NAME

    def additions(self) -> list[Cryptarithm]:
        return self._cryptarithms(additions=True)

    def arithmetic(self) -> list[Cryptarithm]:
        return self._cryptarithms(additions=False)

    def products(self) -> list[Cryptarithm]:
        return [Cryptarithm(case.name, case.text, case.text, count=case.count) for case in self.family("products")]

    def sudoku_sets(self) -> list[SudokuSet]:
        sets = []
        for name in SUDOKU_SETS:
            fields = [line.split() for line in self._lines(f"sudoku/{name}.txt")]
            sets.append(SudokuSet(name, [line[0] for line in fields], [line[2] for line in fields]))
        return sets

    def variants(self) -> list[Variant]:
        texts = self._texts("variants")
        return [
            Variant(r["id"], texts[r["id"]], r["givens"], r["constraints"], flat([r["solution"]]))
            for r in map(json.loads, self._lines("sudoku/variants.jsonl"))
        ]

    def pencil(self, genre: str) -> list[Pencil]:
        texts = self._texts(genre)
        return [
            Pencil(r["id"], texts[r["id"]], genre, split(r["clues"]), extras(r), recorded(genre, r))
            for r in map(json.loads, self._lines(f"pencil/{genre}.jsonl"))
        ]

    def families(self) -> list[str]:
        return list(self.readers)

    def family(self, name: str) -> list[Case]:
        return [
            Case(one.id, one.text, one.count, one.several, one.objective, one.may_refuse or one.error_line is not None)
            for one in self.readers[name]()
        ]

    def _lines(self, path: str) -> list[str]:
        return (self.folder / path).read_text().splitlines()

    def _texts(self, family: str) -> dict[str, str]:
        return {case.name: case.text for case in self.family(family)}

    def _cryptarithms(self, additions: bool) -> list[Cryptarithm]:
        texts = self._texts("sums") | self._texts("arithmetic")
        table = csv.DictReader(self._lines("alphametics/puzzles.tsv"), delimiter="\t", quoting=csv.QUOTE_NONE)
        return [
            Cryptarithm(r["id"], texts[r["id"]], r["equation"], int(r["base"]), int(r["solutions"]))
            for r in table
            if (r["kind"] in ADDITIONS) == additions
        ]


def split(rows: list[str]) -> list[list[str]]:
    return [row.split() for row in rows]


def extras(record: Json) -> Json:
    keys = ("stars", "top", "bottom", "left", "right", "row_clues", "col_clues")
    found = {key: record[key] for key in keys if key in record}
    if "regions" in record:
        found["regions"] = split(record["regions"])
    if "h_signs" in record:
        found["greater"] = signs(record["h_signs"], 0, 1) + signs(record["v_signs"], 1, 0)
    return found


def signs(rows: list[str], down: int, across: int) -> list[list[tuple[int, int]]]:
    """Each sign as its larger cell and then its smaller one."""
    return [
        sorted([(r, c), (r + down, c + across)], reverse=sign == "<")
        for r, row in enumerate(split(rows))
        for c, sign in enumerate(row)
        if sign != "."
    ]


def recorded(genre: str, record: Json) -> str | None:
    if not record["unique"]:
        return None
    if "h_edges" in record:
        return flat(split(record["h_edges"] + record["v_edges"]))
    rows = split(record["solution"])
    if genre == "shikaku":
        return partition(rows)
    return flat([int(cell) if cell.isdigit() else cell != "." for cell in row] for row in rows)
