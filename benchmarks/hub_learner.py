"""A learner with no browser, who sends the kernel what JupyterLab and our widgets' views would."""

import json
import math
import time
from uuid import uuid4

import websocket


class View:
    """The part of view/feed.js that asks for frames until it has them all."""

    def __init__(self, scene):
        self.scene, self.held = scene, set(scene["frames"])
        stops = [len(slider["stops"]) for slider in scene["sliders"]]
        self.needed = sum(math.prod(stops[k] for k in sliders) for sliders in scene["layers"].values())

    @property
    def ready(self):
        return self.scene["on_demand"] or len(self.held) >= self.needed

    def want(self):
        return {
            "type": "want",
            "version": self.scene["version"],
            "position": self.scene["position"],
            "afresh": False,
        }


class Learner:
    def __init__(self, hub, name, lesson):
        self.hub, self.name = hub, name
        cells = hub.request(f"user/{name}/api/contents/{lesson}")["content"]["cells"]
        self.cells = [cell for cell in cells if cell["cell_type"] == "code"]
        session = {"path": lesson, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = hub.request(f"user/{name}/api/sessions", "POST", session)["kernel"]["id"]
        self.session = uuid4().hex
        self.socket = websocket.create_connection(
            f"ws://127.0.0.1:{hub.port}/user/{name}/api/kernels/{kernel}/channels?session_id={self.session}",
            header={"Authorization": f"token {hub.token}"},
            http_no_proxy=["127.0.0.1"],
            skip_utf8_validation=True,
            timeout=300,
        )
        self.send("kernel_info_request", {})
        while self.receive()[0] != "kernel_info_reply":
            pass

    def send(self, kind, content, **metadata):
        header = {
            "msg_id": uuid4().hex,
            "msg_type": kind,
            "session": self.session,
            "username": "",
            "version": "5.3",
        }
        message = {"header": header, "parent_header": {}, "metadata": metadata, "content": content}
        self.socket.send(json.dumps(message | {"channel": "shell"}))

    def receive(self):
        message = json.loads(self.socket.recv())
        return message["msg_type"], message["content"]

    def ask_for_frames(self, comm, view):
        if not view.ready:
            self.send("comm_msg", {"comm_id": comm, "data": {"method": "custom", "content": view.want()}})

    def run_all(self):
        """Seconds until the first widget, and until every cell has run and every widget has its frames."""
        start, first, views, running = time.perf_counter(), None, {}, len(self.cells)
        for cell in self.cells:
            request = {"code": cell["source"], "silent": False, "allow_stdin": True, "stop_on_error": True}
            self.send("execute_request", request, cellId=cell["id"])
        while running or not all(view.ready for view in views.values()):
            kind, content = self.receive()
            data, comm = content.get("data", {}), content.get("comm_id")
            answer = data.get("content", {})
            if kind == "error" or answer.get("type") == "problem" or content.get("name") == "stderr":
                raise RuntimeError(content.get("evalue") or answer.get("text") or content["text"])
            if kind == "execute_reply":
                running -= 1
            elif kind == "comm_open" and "scene" in data["state"]:
                first = first or time.perf_counter() - start
                views[comm] = View(data["state"]["scene"])
                self.ask_for_frames(comm, views[comm])
            elif comm in views and answer.get("type") == "frames":
                views[comm].held.update(answer["frames"])
                if answer["asked"]:
                    self.ask_for_frames(comm, views[comm])
        if not views:
            raise RuntimeError("No widget was live.")
        return first, time.perf_counter() - start
