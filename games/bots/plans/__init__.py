"""A person's plan: purchases lined up for the turns to come. Nothing here draws a die."""
