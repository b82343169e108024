"""Clubs. A club is one stored document and a list of results, from which everything else is worked out."""
