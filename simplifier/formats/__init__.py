"""Datasets and system outputs, to and from files. docs/files.md describes the layouts."""

from simplifier.formats.datasets import read_instances
from simplifier.formats.predictions import Predictions, read_predictions
from simplifier.formats.records import Parsed, Problem
from simplifier.formats.spreadsheet import csv_lines
from simplifier.formats.writers import LAYOUTS, write

__all__ = [
    "LAYOUTS",
    "Parsed",
    "Predictions",
    "Problem",
    "csv_lines",
    "read_instances",
    "read_predictions",
    "write",
]
