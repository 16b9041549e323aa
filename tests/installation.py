"""A whole installation on either stack, and a view of its database from outside."""

import json
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, date, datetime

import psycopg

from tests.servers import Server, environment, free_port, lessweb, wait_for
from tests.visitor import Visitor


class Installation:
    """On SQLite, unless it is given a `postgres` server."""

    def __init__(self, folder, postgres=None, redis=None):
        self.folder, self.postgres, self.redis = folder, postgres, redis
        self.variables = {"LESSWEB_LOG_LEVEL": "INFO"}
        if postgres:
            self.variables["DATABASE_URL"] = postgres.new_database()
        if redis:
            self.variables["CELERY_BROKER_URL"] = redis.url
        self.env, self.port = environment(folder, **self.variables), free_port()
        self.url, self.server, self.old_logs = f"http://127.0.0.1:{self.port}", None, ""

    def command(self, *arguments, **options):
        return lessweb(self.env, *arguments, **options)

    def start(self, *more, workers=1):
        """Always on the same port, so that visitors keep their sessions."""
        self.old_logs = self.log
        arguments = ("--port", str(self.port), "--workers", str(workers), *more)
        self.server = Server(self.folder, *arguments, **self.variables)
        return self

    def sign_up(self):
        self.owner = Visitor(self.url).sign_up(self.server.first_link)
        return self

    def close(self):
        if self.server:
            self.server.kill()

    @property
    def log(self):
        return self.old_logs + (self.server.log.read_text() if self.server else "")

    def connect(self):
        if self.postgres:
            return psycopg.connect(self.variables["DATABASE_URL"], autocommit=True)
        self.folder.mkdir(exist_ok=True)
        return sqlite3.connect(self.folder / "lessweb.sqlite3", 120, isolation_level=None)

    def sql(self, statement):
        with closing(self.connect()) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def value(self, query):
        return self.sql(query)[0][0]

    def wait_until(self, query):
        return wait_for(lambda: self.value(query), 300)

    def check_judgments(self, acknowledged, per_item):
        """Each of a `Crowd`'s saves is stored once, and the counts agree with the judgments."""
        stored = self.sql("SELECT assignment_id, key, CAST(answer AS text) FROM studies_judgment")
        answers = {(assignment, key): json.loads(answer) for assignment, key, answer in stored}
        assert [save for save in acknowledged if answers.get(save[:2]) != save[2]] == []
        assert len(answers) == len(stored)
        counts = self.sql(
            "SELECT u.answered, u.free, COUNT(*), COUNT(a.answer) FROM studies_unit u "
            "JOIN studies_assignment a ON a.unit_id = u.id GROUP BY u.id"
        )
        assert all((given, per_item - held) == (n, free) for n, free, held, given in counts)
        assert max(held for _, _, held, _ in counts) == per_item
        assert self.value("SELECT SUM(answered) FROM studies_participant") == len(stored)
        assert sum(given for *_, given in counts) == len(stored)

    def contents(self):
        """Every table's rows by column, in a form that is the same on both databases."""
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        if self.postgres:
            listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        found = {}
        with closing(self.connect()) as connection:
            for (table,) in set(connection.execute(listing).fetchall()) - {("django_migrations",)}:
                cursor = connection.execute(f"SELECT * FROM {table}")
                columns = [column[0] for column in cursor.description]
                rows = [dict(zip(columns, map(plain, row), strict=True)) for row in cursor]
                found[table] = sorted(rows, key=lambda row: row[columns[0]])
        return found


def plain(value):
    """SQLite gives JSON and times as text."""
    if isinstance(value, datetime):
        return value.astimezone(UTC).replace(tzinfo=None)
    if isinstance(value, date):
        return plain(value.isoformat())
    for parse in (json.loads, datetime.fromisoformat) if isinstance(value, str) else ():
        with suppress(ValueError):
            return parse(value)
    return value
