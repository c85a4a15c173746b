"""What to fix first and where, from the findings of all the methods."""
