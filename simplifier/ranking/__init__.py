"""Ordering words from simple to hard, for readers in general and for one reader."""
