"""The data of a classic problem, read from its .puz text."""

import json
import re
from typing import Any


def numbers(text: str, pattern: str) -> list[int]:
    """The numbers at the first place where `pattern` matches. In it, # stands for a number."""
    found = re.search(re.escape(pattern).replace(r"\#", r"(\d+)"), text)
    if found is None:
        raise ValueError(f"the problem does not say {pattern!r}")
    return [int(digits) for digits in found.groups()]


def number(text: str, pattern: str) -> int:
    (only,) = numbers(text, pattern)
    return only


def listed(text: str, before: str) -> Any:
    """The list that follows `before`."""
    return json.JSONDecoder().raw_decode(text, text.index(before) + len(before))[0]
