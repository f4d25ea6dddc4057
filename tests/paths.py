"""Where the tests find their files."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
FROZEN = ROOT / "tests" / "frozen"
ZEN_EXAMPLES = ROOT / "tests" / "plugins" / "tripuzzle" / "zen" / "examples"
