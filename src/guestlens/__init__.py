"""From guest reviews to what to fix first, where, and what it is worth."""
