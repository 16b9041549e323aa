"""Reader profiles as a run's setting. The readers app, which comes later, supplies them."""

from typing import Any

from lessweb.datasets.models import Dataset


class Source:
    def choices(self, dataset: Dataset) -> list[tuple[str, str]]:
        """A value and a label for each profile that a run on this dataset can use."""
        return []

    def setting(self, dataset: Dataset, choice: str) -> dict[str, Any]:
        """The `profile` setting for one of those values. Raises UserError for any other."""
        raise NotImplementedError


source = Source()
