"""Reading a dataset, in any layout."""

from simplifier.formats import xlsx
from simplifier.formats.recognise import open_file, table_source
from simplifier.formats.records import Parsed, Problem, Source
from simplifier.messages import UserError
from simplifier.text import make_instance


def read_instances(data: bytes, name: str = "") -> Parsed:
    """A bad row becomes one of `.problems`; a fault of the whole file raises UserError."""
    source = open_file(data, name, "gold")
    if not isinstance(source, Source):
        source = table_source(source, "gold", "Excel" if xlsx.recognises(data) else "CSV")
    parsed = Parsed(source.layout, ignored_columns=source.ignored_columns)
    for item in source.records:
        if isinstance(item, Problem):
            parsed.problems.append(item)
            continue
        line, record = item
        try:
            parsed.instances.append(make_instance(*record))
        except UserError as error:
            parsed.problems.append(Problem(line, error.message))
    if not parsed.instances and not parsed.problems:
        raise UserError("The file has no sentences.")
    return parsed
