"""`lessweb worker`: one Celery worker process."""

import argparse
import os

from simplifier.messages import UserError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("worker", help="start a worker")
    parser.add_argument(
        "--check", action="store_true", help="only check that one is alive on this machine"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    # The matrices are small, so threads in BLAS only compete with other workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import django

    django.setup()
    from lessweb.jobs import heartbeat
    from lessweb.ops import database

    if args.check:
        database.connect()
        if not (database.is_current() and heartbeat.on_this_machine().alive().exists()):
            raise UserError("No worker is alive on this machine.")
        return
    from lessweb.jobs.celery import app

    database.wait_until_current()
    alone = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", "--loglevel=WARNING", *alone])
