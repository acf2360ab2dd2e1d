"""The peers' last outcomes, kept so that puzc can be measured again without them."""

import json
from collections.abc import Callable
from dataclasses import asdict

from .outcome import LIMIT, Outcome, digest
from .paths import WORK

FILE = WORK / "peers.json"


class PeerCache:
    def __init__(self, reuse: bool) -> None:
        self.reuse = reuse
        self.reused = 0
        stored = json.loads(FILE.read_text()) if FILE.exists() else {}
        self.outcomes = {key: Outcome(**fields) for key, fields in stored.items()}

    def outcome(self, peer: str, name: str, text: str, measure: Callable[[], Outcome]) -> Outcome:
        """An edited puzzle is measured again, as is a time-out at another limit."""
        key = f"{peer}/{name}/{digest([text])}"
        stored = self.outcomes.get(key)
        if self.reuse and stored and (stored.finished or stored.seconds == LIMIT):
            self.reused += 1
        else:
            self.outcomes[key] = measure()
        return self.outcomes[key]

    def save(self) -> None:
        draft = FILE.with_suffix(".tmp")
        draft.write_text(json.dumps({key: asdict(outcome) for key, outcome in self.outcomes.items()}))
        draft.replace(FILE)
