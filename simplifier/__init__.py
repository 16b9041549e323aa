"""Lexical simplification. `simplifier.api` has the calls that most programs need."""

__version__ = "0.1.0"
