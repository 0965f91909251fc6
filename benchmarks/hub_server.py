"""A real JupyterHub on 127.0.0.1. Its learners are folders, not system users, so it is only for measuring."""

import json
import secrets
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tools.classroom import CLASSROOM, classroom_environment
from tools.jupyter_driver import free_port

PROXY = Path(sys.prefix) / "proxy/node_modules/.bin/configurable-http-proxy"
# What docs/teaching.md recommends.
TUNING = {
    "start_timeout": 300,
    "http_timeout": 300,
    "environment": {"OPENBLAS_NUM_THREADS": "1"},
    "args": ["--KernelManager.transport=ipc"],
}
QUIET_SERVER = [
    "--allow-root",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


@dataclass
class Hub:
    folder: Path
    port: int
    token: str
    process: psutil.Process

    def request(self, path, method="GET", body=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"http://127.0.0.1:{self.port}/{path}", data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=300) as reply:
            return json.loads(reply.read() or "null")

    def megabytes(self, name):
        """The memory of a learner's server and kernels. Pages that learners share are shared out."""
        processes = [each for each in self.process.children(recursive=True) if each.status() != "zombie"]
        own = [each for each in processes if Path(each.cwd()) == self.folder / name]
        return sum(each.memory_full_info().pss for each in own) / 1e6


def configuration(folder, port, token, names):
    local = "http://127.0.0.1:{}".format
    spawner = {
        "home_dir_template": f"{folder}/{{username}}",
        "cmd": [str(CLASSROOM / "bin/jupyterhub-singleuser")],
        "args": QUIET_SERVER + TUNING["args"],
        "env_keep": ["PATH", "PYTHONPATH", "LANG"],
    }
    return {
        "JupyterHub": {
            "bind_url": local(port),
            "hub_bind_url": local(free_port()),
            "authenticator_class": "dummy",
            "spawner_class": "simple",
            "services": [{"name": "benchmark", "api_token": token}],
            "load_roles": [
                {
                    "name": "driver",
                    "services": ["benchmark"],
                    "scopes": ["admin:servers", "access:servers", "read:users"],
                }
            ],
        },
        "ConfigurableHTTPProxy": {"api_url": local(free_port()), "command": [str(PROXY)]},
        "DummyAuthenticator": {"password": token, "allowed_users": names, "allow_all": False},
        "Spawner": TUNING | spawner,
    }


@contextmanager
def jupyterhub(names):
    with tempfile.TemporaryDirectory() as scratch:
        folder, port, token = Path(scratch).resolve(), free_port(), secrets.token_hex(16)
        (folder / "hub.json").write_text(json.dumps(configuration(folder, port, token, names)))
        environment = classroom_environment()
        environment.pop("OPENBLAS_NUM_THREADS", None)
        with (folder / "log").open("w") as log:
            command = [CLASSROOM / "bin/jupyterhub", "--config", "hub.json"]
            process = psutil.Popen(command, cwd=folder, env=environment, stdout=log, stderr=subprocess.STDOUT)
        try:
            hub = Hub(folder, port, token, process)
            _wait_for(hub)
            yield hub
        finally:
            _stop(process)


def _wait_for(hub):
    deadline = time.monotonic() + 90
    while hub.process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            return hub.request("hub/api/")
        time.sleep(0.2)
    raise RuntimeError(f"JupyterHub did not start:\n{(hub.folder / 'log').read_text()}")


def _stop(process):
    """End the hub and all that it started. Nothing in them is worth saving."""
    with suppress(psutil.NoSuchProcess):
        process.suspend()  # or it would start its proxy again
        family = [process, *process.children(recursive=True)]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        psutil.wait_procs(family, timeout=10)
