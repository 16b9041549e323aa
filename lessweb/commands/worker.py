"""`lessweb worker`: one Celery worker process."""

import argparse
import os


def register(commands: argparse._SubParsersAction) -> None:
    commands.add_parser("worker", help="start a worker").set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    # The matrices are small, so threads in BLAS only compete with other workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from lessweb.jobs.celery import app

    alone = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", "--loglevel=WARNING", *alone])
