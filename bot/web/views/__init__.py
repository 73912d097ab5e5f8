"""One module for each page, and one for the changes that several pages offer."""
