"""`numdino serve`: Voilà for a classroom."""
