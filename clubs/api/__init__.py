"""What programs can do about tournaments. `games.api` gives it its tokens and refusals."""
