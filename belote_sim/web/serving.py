"""Listens, tells the address, and serves the table until it is stopped."""

import ipaddress
import os
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import uvicorn

from belote_sim.commands.running import parse_workers
from belote_sim.errors import InputError
from belote_sim.language import ENGLISH, parse_language, say, speaking
from belote_sim.notation.spelling import parse_whole
from belote_sim.web.app import table_app
from belote_sim.web.coach import Coach
from belote_sim.web.guard import Guard
from belote_sim.web.keeping import DataFolder
from belote_sim.web.offer import Offer

LOOPBACK, USUAL_PORT = "127.0.0.1", 8162
_HOME_NETWORKS = [
    ipaddress.ip_network(block) for block in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")
]
_SECRET_LETTERS, _SECRET_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 16  # to type on a phone


def serve(
    offer: Offer,
    *,
    lang: str | None,
    data: str | Path | None,
    port: int | None,
    workers: int | None,
    opens_browser: bool,
    home_network: bool,
) -> None:
    lang = None if lang is None else parse_language(lang)
    coach = Coach(parse_workers(workers))
    at_home, secret = (home_addresses(), _new_secret()) if home_network else ([], "")
    with ExitStack() as stack:
        folder = stack.enter_context(DataFolder.claim(data))
        app = table_app(offer, folder, coach, lang)
        sockets = [stack.enter_context(_on_loopback(port))]
        port = sockets[0].getsockname()[1]
        sockets += [stack.enter_context(listening(address, port)) for address in at_home]
        path = f"/{secret}/" if secret else "/"
        own, *for_phones = (f"http://{host}:{port}{path}" for host in (LOOPBACK, *at_home))
        print(own, flush=True)
        with speaking(lang or ENGLISH):
            for address in for_phones:
                print(
                    say("On a phone of your home network: {address}", address=address), flush=True
                )
            notice = say("Your deals are kept in {folder}. Ctrl-C stops the table.", folder=folder)
        print(notice, file=sys.stderr)
        if opens_browser:  # a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()
        config = uvicorn.Config(
            Guard(app, [LOOPBACK, "localhost", *at_home], secret),
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            limit_concurrency=128,
            timeout_graceful_shutdown=1,
        )
        uvicorn.Server(config).run(sockets)


def home_addresses() -> list[str]:
    """This machine's private addresses. A public one is never listened on."""
    own = {
        ipaddress.ip_address(each.address)
        for of_interface in psutil.net_if_addrs().values()
        for each in of_interface
        if each.family == socket.AF_INET
    }
    private = [str(each) for each in own if any(each in network for network in _HOME_NETWORKS)]
    if not private:
        raise InputError("This machine is on no home network: it has no private IPv4 address.")
    return sorted(private, reverse=True)


def _new_secret() -> str:
    return "".join(secrets.choice(_SECRET_LETTERS) for _ in range(_SECRET_LENGTH))


def _on_loopback(port: int | None) -> socket.socket:
    """The usual port lets an open tab find the table again after a restart."""
    if port is None:
        with suppress(InputError):
            return listening(LOOPBACK, USUAL_PORT)
    return listening(LOOPBACK, parse_whole(port or 0, "port", 0, 65535))


def listening(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        why = os.strerror(error.errno or 0)
        raise InputError(f"Cannot listen on {address}:{port}: {why}. Try another --port.") from None
