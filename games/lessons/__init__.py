"""The lessons, and the practice table on which they and a review's turns are played."""
