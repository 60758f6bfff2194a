"""The parts of libraries that the site leans on, and that they do not promise to keep.

An override of a method that has gone would simply never run, so each is looked for by name.
"""

import ast
import inspect
import re
import socket
from importlib import import_module

import pytest
from allauth.account.adapter import DefaultAccountAdapter
from autobahn.twisted.websocket import WebSocketServerFactory
from daphne.server import Server, reactor
from daphne.ws_protocol import WebSocketProtocol
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.sessions.backends.db import SessionStore
from django.db.models.base import ModelState
from twisted.internet import protocol, tcp
from twisted.web.http import HTTPChannel

from tests.servers import ROOT

PACKAGES = ("addiction_site", "games")
LEANED_ON = {
    "Twisted's transport": "_tempDataLen bufferSize connected dataBuffer socket",
    "Twisted's HTTP channel": "_waitingForTransport callLater persistent",
    "Twisted's reactor": "seconds",
    "Daphne's socket": "_dataReceived applicationCreateWorked check_timeouts muted sendCloseFrame"
    " sendData serverSend",
    "Autobahn's factory, for each socket": "maxMessagePayloadSize",
    "Daphne's server": "handle_reply kill_all_applications timeout_checker",
    "Django's model state": "fields_cache",
    "Django's session": "_validate_session_key",
    "Django's user": "_password",
    "allauth's adapter": "_get_login_attempts_cache_key",
}
#: Public in spite of the underscore.
DOCUMENTED = {
    "_asdict",
    "_base_manager",
    "_exit",
    "_fields",
    "_make",
    "_meta",
    "_missing_",
    "_replace",
    "_state",
}


@pytest.fixture
def owners():
    with socket.socket() as link:
        yield {
            "Twisted's transport": tcp.Connection(link, protocol.Protocol(), reactor),
            "Twisted's HTTP channel": HTTPChannel(),
            "Twisted's reactor": reactor,
            "Daphne's socket": WebSocketProtocol(),
            "Autobahn's factory, for each socket": WebSocketServerFactory(),
            "Daphne's server": Server,
            "Django's model state": ModelState(),
            "Django's session": SessionStore,
            "Django's user": AbstractBaseUser,
            "allauth's adapter": DefaultAccountAdapter,
        }


def test_no_library_has_dropped_one(owners):
    dropped = [
        f"{owner} has no {name}"
        for owner, names in LEANED_ON.items()
        for name in names.split()
        if not hasattr(owners[owner], name)
    ]
    assert dropped == []


def overridden_in(path):
    module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    for _, kind in inspect.getmembers(module, inspect.isclass):
        if kind.__module__ == module.__name__:
            bases = [base for base in kind.__mro__ if not base.__module__.startswith(PACKAGES)]
            yield from (name for name in vars(kind) if any(name in vars(base) for base in bases))


def test_every_private_name_that_the_site_borrows_is_listed():
    paths = [path for name in PACKAGES for path in (ROOT / name).rglob("[a-z]*.py")]
    read, defined = set(), set()
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))):
        match node:
            case ast.Attribute(attr=name, ctx=ast.Load()):
                read.add(name)
            case ast.Attribute(attr=name) | ast.Name(id=name, ctx=ast.Store()):
                defined.add(name)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                defined.add(name)
    overridden = {name for path in paths for name in overridden_in(path)} & defined

    borrowed = (read - defined | overridden) - DOCUMENTED
    listed = {name for names in LEANED_ON.values() for name in names.split()}
    assert {name for name in borrowed - listed if re.match("_[^_]", name)} == set()
