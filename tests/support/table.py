"""A table that is served on loopback, and a client for its actions."""

import http.client
import json
import subprocess
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import uvicorn

from belote_sim.plugins.catalogue import Catalogue
from belote_sim.web import serving
from belote_sim.web.app import table_app
from belote_sim.web.coach import Coach
from belote_sim.web.guard import Guard
from belote_sim.web.keeping import DataFolder
from belote_sim.web.offer import Offer
from tests.support import COMMAND

CLUB = "points+heuristic"
CLASSIC = {"rules": "classic", "direction": "clockwise"}


class Client:
    def __init__(self, address):
        self.address = address

    def request(self, method, path, body=None, **headers):
        """The status and the text."""
        parts = urlsplit(self.address)
        connection = http.client.HTTPConnection(parts.netloc, timeout=170)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        path = path if path.startswith("/") else parts.path + path
        connection.request(method, path, body, {"Content-Type": "application/json"} | named)
        with connection.getresponse() as answer:
            return answer.status, answer.read().decode()

    def __call__(self, action, **body):
        status, text = self.request("POST", f"api/{action}", json.dumps(body))
        assert status == 200, text
        return json.loads(text)

    @property
    def table(self):
        return self("table")["table"]

    def act(self, action, **body):
        return self(action, revision=self.table["revision"], **body)

    def new_match(self, **changes):
        asked = CLASSIC | {"partner": CLUB, "opponents": CLUB} | changes
        return self.act("new-match", **asked)["table"]

    def play_until(self, is_enough, choose=lambda picture: picture["legal"][-1]):
        """Within one deal."""
        table = self.table
        while not (is_enough(picture := table["picture"]) or picture["result"]):
            move = {"move": choose(picture)} if picture["turn"] == "S" else {}
            table = self("move" if move else "bot-move", revision=table["revision"], **move)[
                "table"
            ]
        return table

    def finish_the_deal(self, **options):
        return self.play_until(lambda picture: False, **options)


def to_play(picture):
    return picture["turn"] == "S" and not picture["is_bidding"]


def to_follow(picture):
    """With a card that may not be played."""
    return to_play(picture) and len(picture["legal"]) < len(picture["hands"]["S"])


@contextmanager
def served(data, rules="classic", seed=1, catalogue=None, secret="", hosts=()):
    """In this process, which has the bots compiled already."""
    offer = Offer(catalogue or Catalogue(), rules, CLUB, CLUB, seed)
    with DataFolder.claim(data) as folder, serving.listening(serving.LOOPBACK, 0) as socket:
        app = Guard(table_app(offer, folder, Coach(1), None), [serving.LOOPBACK, *hosts], secret)
        server = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off"))
        thread = threading.Thread(target=server.run, args=[[socket]])
        address = f"http://{serving.LOOPBACK}:{socket.getsockname()[1]}/{secret and secret + '/'}"
        thread.start()
        try:
            yield Client(address)
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def started(data, *words):
    """The real command, which is killed at the end."""
    command = [*COMMAND, "play", "--no-browser", "--port", "0", "--data", data, *words]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Client(process.stdout.readline().strip())
        finally:
            process.kill()
