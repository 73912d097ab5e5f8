"""Reads the posts of a live Page or account. What counts as a post is left to the importer."""
