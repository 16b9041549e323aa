"""The writing aid: marks the hard words of a Spanish text, and changes them grammatically."""
