"""Scores for the output of a system."""
