"""From a review export, as it was saved, to clean rows."""
