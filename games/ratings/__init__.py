"""What ended games add up to: results, careers, ratings and the ladder."""
