"""What makes guests say that they will, or won't, come back."""
