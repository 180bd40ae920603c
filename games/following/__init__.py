"""How an open page learns that what it shows has changed."""
