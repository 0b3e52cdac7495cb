"""Where the workflow's own files are: inside an installed package, or around a checkout's."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
BUNDLE = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
REFERENCE = "resources/reference_population.json"


def shipped(name: str) -> str:
    """A file of ours as a rule's input. Inside a checkout it keeps its name when that is moved."""
    return name if Path.cwd() == BUNDLE else str(BUNDLE / name)
