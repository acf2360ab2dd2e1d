"""Where the benchmark reads and writes."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
MODELS = ROOT / "benches" / "models"
WORK = ROOT / "target" / "bench"
