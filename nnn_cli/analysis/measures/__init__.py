"""From predictions and fits to a figure."""
