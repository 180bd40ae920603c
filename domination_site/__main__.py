import sys

from domination_site.cli import main

sys.argv[0] = "domination"  # for help and error messages
main()
