"""Recording that one word is easier than another for a reader."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction

from lessweb.readers.models import LONGEST_WORD, Preference, Reader
from simplifier.messages import UserError
from simplifier.ranking import profile
from simplifier.text import check_characters


def lock(reader: Reader) -> Reader:
    """Inside a transaction: the reader as it now is, for this process alone."""
    found = Reader.objects.select_for_update(no_key=True).filter(pk=reader.pk).first()
    if found is None:
        raise UserError("This profile has been deleted.")
    return found


@transaction.atomic
def record(
    reader: Reader, easier: str, harder: Iterable[str], *, user: Any = None, key: str = ""
) -> None:
    """An editor chose `easier` over each of `harder`. It counts from the profile's next fit.

    Recording with the same `key` again replaces the earlier choice, and `withdraw` removes it.
    """
    chosen, *others = words = [profile.key(word) for word in (easier, *harder)]
    check_characters("".join(words))
    if not chosen or max(map(len, words)) > LONGEST_WORD:
        raise UserError("A word has from 1 to %(limit)s characters.", limit=LONGEST_WORD)
    lock(reader)
    withdraw(reader, key)
    fields = {"reader": reader, "user": user, "source": Preference.Source.EDITOR, "key": key}
    Preference.objects.bulk_create(
        Preference(easier=chosen, harder=word, **fields)
        for word in dict.fromkeys(others)
        if word not in ("", chosen)
    )


def withdraw(reader: Reader, key: str) -> None:
    if key:
        reader.preferences.filter(source=Preference.Source.EDITOR, key=key).delete()
