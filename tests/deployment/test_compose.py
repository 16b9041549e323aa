"""The compose file's own commands, and docker/nginx.conf, against local servers.

There are two web processes and two workers, each with its own data, home and temporary folders.
nginx sends each request to the web process that did not get the one before.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
import yaml

from simplifier.resources import defaults, store
from tests.servers import PASSWORD, Process, environment, free_port, lessweb, wait_for
from tests.services import PASSWORD as DATABASE_PASSWORD
from tests.services import Redis, program, succeeds
from tests.visitor import Visitor, number, rows

DOCKER = Path(__file__).parents[2] / "docker"
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def configuration(folder, url, password=DATABASE_PASSWORD):
    """As Compose reads the file, once env.example has been filled in."""
    shutil.copytree(DOCKER, folder, ignore=shutil.ignore_patterns(".env"))
    text = (DOCKER / "env.example").read_text().replace("http://localhost:8000", url)
    (folder / ".env").write_text(text.replace("PASSWORD=", f"PASSWORD={password}"))
    command = [program("docker-compose"), "-f", "compose.yaml", "config"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


class Container(Process):
    """A service's command. Only addresses differ from the file's."""

    def __init__(self, folder, service, addresses, resources):
        self.port, self.service = free_port(), service
        variables = json.dumps(service["environment"])
        for name, address in addresses.items():
            variables = variables.replace(name, address)
        own = dict.fromkeys(("HOME", "TMPDIR"), str(folder))
        self.env = environment(folder, **json.loads(variables), **own, PATH=PATH)
        del self.env["SIMPLIFIER_RESOURCES"]
        for name in resources:
            shutil.copytree(store.get(name).path, folder / "resources" / name)
        command = [word.replace("0.0.0.0", "127.0.0.1") for word in service["command"]]
        command += ["--port", str(self.port)] * ("ports" in service)
        super().__init__(command, folder / "log", env=self.env, cwd=folder)

    def healthy(self):
        _, *command = self.service["healthcheck"]["test"]
        command = [word.replace(":8000", f":{self.port}") for word in command]
        return subprocess.run(command, env=self.env, capture_output=True).returncode == 0


def start_nginx(folder, port, webs):
    folder.mkdir()
    certificate = "-x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    certificate += " -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", "req", *certificate.split()], cwd=folder, check=True)
    site = (DOCKER / "nginx.conf").read_text()
    for old, new in {
        "server 127.0.0.1:8000;": " ".join(f"server 127.0.0.1:{web.port};" for web in webs),
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/lessweb": str(folder),
    }.items():
        site = site.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    alone = "daemon off; master_process off; pid pid; events {}"
    (folder / "conf").write_text(f"{alone} http {{ access_log off; {paths} {site} }}")
    command = [program("nginx"), "-p", folder, "-c", "conf", "-e", "stderr"]
    nginx = Process(command, folder / "log")
    nginx.wait_for((folder / "pid").exists)
    return nginx


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres):
    root, port = tmp_path_factory.mktemp("compose"), free_port()
    url = f"https://127.0.0.1:{port}"
    read = configuration(root / "docker", url)
    assert read.returncode == 0, read.stderr
    services = yaml.safe_load(read.stdout)["services"]
    postgres.new_database(services["postgres"]["environment"]["POSTGRES_USER"])
    defaults.ensure_all()
    with ExitStack() as running:
        redis = running.enter_context(closing(Redis(services["redis"]["command"][1:])))
        ports = {"postgres:5432": postgres.port, "redis:6379": redis.port}
        addresses = {name: f"127.0.0.1:{port}" for name, port in ports.items()}
        both, started = [defaults.TAGGER, defaults.VECTORS], []
        # All at once, on an empty database. One worker has to build its own vectors.
        for name, has in (("worker", both[:1]), ("worker", both), ("web", both), ("web", both)):
            started.append(Container(root / str(len(started)), services[name], addresses, has))
            running.callback(started[-1].kill)
        workers, webs = started[:2], started[2:]
        for container in reversed(started):
            container.wait_for(container.healthy)
        running.callback(start_nginx(root / "nginx", port, webs).kill)
        link = lessweb(webs[0].env, "first-link").stdout.strip()
        certificate = str(root / "nginx" / "fullchain.pem")
        owner = Visitor(url, certificate).sign_up(link)
        yield SimpleNamespace(**locals())


def test_compose_refuses_to_start_with_no_password(tmp_path):
    read = configuration(tmp_path / "docker", "http://localhost:8000", password="")
    assert read.returncode and "Set it in docker/.env" in read.stderr


def test_the_image_is_not_root_and_leaves_secrets_out():
    assert re.findall(r"(?m)^USER (\S+)", (DOCKER / "Dockerfile").read_text()) == ["10001"]
    patterns = (DOCKER / "Dockerfile.dockerignore").read_text().splitlines()
    kept = [pattern[1:] for pattern in patterns if pattern.startswith("!")]
    assert "*" in patterns and {"lessweb", "simplifier", "static", "templates"} <= set(kept)


def test_the_health_checks_of_both_servers_pass(site):
    for name, port in site.ports.items():
        service, usual = name.split(":")
        _, command, *arguments = site.services[service]["healthcheck"]["test"]
        assert succeeds(program(command), *(word.replace(usual, str(port)) for word in arguments))


def test_django_finds_no_fault_in_this_setting(site):
    done = lessweb(site.webs[0].env, "manage", "check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in done.stdout


def test_cookies_and_pages_stay_on_https(site):
    assert site.owner.get("/").headers["Strict-Transport-Security"].startswith("max-age=31536000")
    assert {c.name for c in site.owner.session.cookies if c.secure} >= {"sessionid", "csrftoken"}
    plain = requests.get(f"http://127.0.0.1:{site.webs[0].port}/sign-in/", allow_redirects=False)
    assert (plain.status_code, plain.headers["Location"]) == (301, f"{site.url}/sign-in/")


def test_processes_that_share_no_disk_share_all_the_work(site):
    owner = site.owner
    dataset = owner.upload(rows(1000))
    outputs = [owner.output(owner.start_run(dataset))]

    def both_workers_took_part():
        run = owner.start_run(dataset)
        outputs.append(owner.output(run))
        return all(f"Job run:{number(run)} #" in w.log.read_text() for w in site.workers)

    wait_for(both_workers_took_part, 300)
    assert len(set(outputs)) == 1 and len(outputs[0].splitlines()) == 1000

    corpus = f"/readers/lists/{number(owner.project)}/corpus/"
    owner.submit(corpus, files={"file": ("mío.txt", b"La vetusta casa. " * 200_000)})
    wait_for(lambda: "vetusta" in owner.get(corpus).text)
    text = "El plazo es exiguo.\n\n" * 400
    document = owner.submit(f"{owner.project}documents/", files={"file": ("carta.txt", text)})
    assert [owner.get(f"{document}export/text/").text for _ in site.webs] == [text, text]

    for container in site.started:
        kept = {path.name for path in container.log.parent.iterdir()}
        assert kept <= {"locale", "log", "resources"}
    assert all(" GET /runs/" in web.log.read_text() for web in site.webs)


def test_a_forged_address_does_not_get_round_the_sign_in_limit(site):
    stranger = Visitor(site.url, site.certificate)
    guess = {"username": "nadie", "password": "x"}
    tries = [
        stranger.post("/sign-in/", guess, {"X-Forwarded-For": f"127.0.1.{n}"}, status=None)
        for n in range(6)
    ]
    assert [response.status_code for response in tries] == [200] * 5 + [429]


def test_no_log_holds_a_secret(site):
    link = site.owner.start_study(site.owner.upload(rows(3)), 1)
    guest = Visitor(site.url, site.certificate)
    guest.post(f"{link}?participant=quien-soy")
    guest.get(f"{link}x", status=404)
    guest.send("POST", link, status=403, headers={"Referer": f"https://localhost{link}"})
    logs = "".join(container.log.read_text() for container in site.started)
    assert "POST /join/<token>/ 302" in logs and "Forbidden" in logs and "Traceback" not in logs
    tokens = [path.split("/")[-2] for path in (link, site.link)]
    secrets = [*tokens, "quien-soy", PASSWORD, DATABASE_PASSWORD, *guest.session.cookies.values()]
    assert [secret for secret in secrets if secret in logs] == []
