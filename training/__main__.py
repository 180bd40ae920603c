"""The entry point of `python -m training`."""

import sys

from training.command import main

sys.exit(main())
