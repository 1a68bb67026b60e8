"""A validated model that the user takes away: fitting, saving and opening it."""
