"""Reading a dataset, in any layout."""

from collections.abc import Iterator

from simplifier.formats import xlsx
from simplifier.formats.recognise import open_file, table_source
from simplifier.formats.records import Parsed, Problem, Source
from simplifier.instances import Instance
from simplifier.messages import UserError
from simplifier.text import make_instance


def read_instances(data: bytes, name: str = "") -> Parsed:
    """A bad row becomes one of `.problems`; a fault of the whole file raises UserError."""
    parsed, instances = stream_instances(data, name)
    parsed.instances += instances
    return parsed


def stream_instances(data: bytes, name: str = "") -> tuple[Parsed, Iterator[Instance]]:
    """The same, without keeping the instances. `.problems` fills as they are read."""
    source = open_file(data, name, "gold")
    if not isinstance(source, Source):
        source = table_source(source, "gold", "Excel" if xlsx.recognises(data) else "CSV")
    parsed = Parsed(source.layout, ignored_columns=source.ignored_columns)
    return parsed, _checked(source, parsed.problems)


def _checked(source: Source, problems: list[Problem]) -> Iterator[Instance]:
    item = None
    for item in source.records:
        if isinstance(item, Problem):
            problems.append(item)
            continue
        line, record = item
        try:
            yield make_instance(*record)
        except UserError as error:
            problems.append(Problem(line, error.message))
    if item is None:
        raise UserError("The file has no sentences.")
