"""Which bot a review is the opinion of. Figures from two editions can't be compared."""

from hashlib import sha256
from pathlib import Path

from games import bots


def edition_of(*folders: Path) -> str:
    """Of the code as well as the weights, so that nobody has to remember to raise a number."""
    files = [path for folder in folders for path in sorted(folder.rglob("*"))]
    contents = (path.read_bytes() for path in files if path.suffix in (".py", ".json"))
    return sha256(b"".join(contents)).hexdigest()[:16]


# Read on import, as the weights are: the files may be replaced under a running process.
EDITION = edition_of(Path(bots.__file__).parent, Path(__file__).parent)
