"""`simplifier text`."""

import argparse
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from simplifier.cli import read_file

if TYPE_CHECKING:
    from simplifier.writing.aid import Aid
    from simplifier.writing.passages import Passage

SHOWN = 5


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("text", help="find the hard words of a Spanish text")
    parser.add_argument("file", help="a .txt, .md or .docx file; - for standard input")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print them as a JSON list")
    output.add_argument("--apply", action="store_true", help="print the text with safe changes")
    parser.add_argument(
        "--level", type=int, choices=range(1, 6), default=3, help="1: the hardest only; 5: all"
    )
    parser.add_argument(
        "--protect", action="append", default=[], metavar="TERM", help="leave this term alone"
    )
    parser.set_defaults(run=run)


def hard_words(aid: "Aid", passages: "list[Passage]", level: int) -> Iterator[dict[str, Any]]:
    offset = 0
    for passage in passages:
        hard = aid.audience.hard_words(passage, level)
        places = aid.places(passage, [mark for mark, _ in hard])
        for (mark, hardness), place in zip(hard, places, strict=True):
            found = [s for s in place.suggestions() if s.source != "guess"]
            yield {
                "start": offset + mark.start,
                "end": offset + mark.end,
                "word": passage.text[mark.start : mark.end],
                "lemma": place.reading.lemma,
                "hardness": round(hardness, 2),
                "definition": "".join(place.definitions()[:1]),
                "substitutes": [s.word for s in found if not s.problem][:SHOWN],
                "unsafe": [s.word for s in found if s.problem][:SHOWN],
            }
        offset += len(passage.text)


def run(args: argparse.Namespace) -> None:
    from simplifier.writing import sources
    from simplifier.writing.aid import Aid, mark_text
    from simplifier.writing.audience import Audience

    text, audience = sources.read(read_file(args.file)), Audience(protected=args.protect)
    passages, aid = mark_text(text, audience), Aid(audience)
    if args.apply:
        for passage in passages:
            aid.simplify(passage, args.level)
            sys.stdout.buffer.write(passage.text.encode())  # Bytes keep the line endings.
    elif args.json:
        print(json.dumps(list(hard_words(aid, passages, args.level)), ensure_ascii=False, indent=1))
    else:
        for row in hard_words(aid, passages, args.level):
            word, substitutes = " ".join(row["word"].split()), ", ".join(row["substitutes"])
            print(row["start"], row["end"], word, substitutes, row["definition"], sep="\t")
