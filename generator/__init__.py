"""Models in, acceptable posts out."""
