"""The puzzles: read from a corpus or the examples, or made here."""
