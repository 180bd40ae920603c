import sys

from benchmarks.training._command import main

sys.exit(main())
