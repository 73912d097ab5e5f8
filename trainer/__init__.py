"""Corpus in, fitted models out. Keeps to Python 3.12 syntax, so that it runs on GPU hosts."""
