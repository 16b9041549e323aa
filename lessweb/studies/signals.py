from django.dispatch import Signal

participant_erased = Signal()
"""Sent inside the transaction that erases a participant, before any row goes.

Its arguments are `participant` (with `.user`, `.study` and `.reader_group`) and `project`. A
receiver erases what it derived from that person's answers. If it raises, nothing is erased.
"""
