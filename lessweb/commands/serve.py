"""`lessweb serve`: migrate, then run the web server and workers until Ctrl-C."""

import argparse
import socket
import sys

from simplifier.messages import UserError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("serve", help="start the web server and a worker")
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    parser.add_argument("--workers", type=int, default=1, help="Celery workers (default: 1)")
    parser.add_argument("--web-processes", type=int, default=2, help="default: 2")
    parser.add_argument(
        "--no-link",
        action="store_true",
        help="do not print the link that creates the first account",
    )
    parser.set_defaults(run=run)


def listen(host: str, port: int) -> socket.socket:
    """Bound here, so that a taken port is reported first and early requests wait their turn."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
        # Gunicorn sets this too late for early connections, whose replies would each wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (OSError, OverflowError) as error:
        raise UserError(
            "Cannot listen on %(host)s, port %(port)s: %(reason)s. Choose another with --port.",
            host=host,
            port=port,
            reason=getattr(error, "strerror", error),
        ) from None


def run(args: argparse.Namespace) -> None:
    import django
    from django.conf import settings
    from django.db import connection

    from lessweb.supervisor import supervise
    from simplifier.resources import defaults

    if args.workers < 0 or args.web_processes < 1:
        raise UserError("Give at least 1 for --web-processes, and at least 0 for --workers.")
    listener = listen(args.host, args.port)
    django.setup()
    from lessweb.accounts import first
    from lessweb.ops import database

    database.migrate()
    host = "127.0.0.1" if args.host in ("0.0.0.0", "::") else args.host
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    address = settings.PUBLIC_URL or address
    print(f"LeSS Web is at {address}/ and keeps its data in {settings.DATA_DIR}")
    if (path := first.path()) and args.no_link:
        print("There is no account yet. For a link that creates one, run: lessweb first-link")
    elif path:
        print(f"Create the first account with this one-time link:\n  {address}{path}")
    print("Press Ctrl-C to stop.", flush=True)
    connection.close()
    web = [sys.executable, "-m", "gunicorn", "lessweb.wsgi", "--preload", "--threads=8"]
    web += [f"--bind=fd://{listener.fileno()}", f"--workers={args.web_processes}"]
    web += ["--log-level=warning", "--graceful-timeout=3", "--timeout=120", "--no-control-socket"]
    worker = [sys.executable, "-m", "lessweb", "worker"]
    supervise(web, [worker] * args.workers, listener.fileno(), defaults.ensure_all)
