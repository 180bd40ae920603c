#!/usr/bin/env python
from domination_site.cli import main

if __name__ == "__main__":
    main()
