"""Makes `python -m domination_site` the same as the `domination` command."""

import sys

from domination_site.cli import main

sys.argv[0] = "domination"  # for help and error messages
main()
