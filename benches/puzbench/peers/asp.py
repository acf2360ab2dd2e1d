"""clingo on the programs in models/: grounding and solving, in this process."""

import clingo

from ..outcome import LIMIT, Outcome, best, timed
from ..paths import MODELS


def solve(name: str) -> Outcome:
    program = (MODELS / f"{name}.lp").read_text()

    def count_or_optimum() -> str | None:
        control = clingo.Control(["--models=0"])
        control.add("base", [], program)
        control.ground([("base", [])])
        with control.solve(async_=True) as search:
            if not search.wait(LIMIT):
                search.cancel()
                return None
        summary = control.statistics["summary"]
        return str(int(summary["costs"][0] if "#minimize" in program else summary["models"]["enumerated"]))

    return best(lambda: timed(count_or_optimum))
