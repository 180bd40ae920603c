"""python -m tests.release: lists the promised names that today's code has lost."""

import sys

from tests.release.names import breaks

sys.exit("\n".join(breaks()) or print("Every released name is kept."))
