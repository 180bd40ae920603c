"""Has the checks that `doctor` makes. Each returns what it found, or raises Failure or Note."""
