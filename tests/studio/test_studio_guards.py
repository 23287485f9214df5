"""What the server refuses, and that it goes on afterwards."""

import asyncio
import json
import re
import socket
import sys
from base64 import b64encode

import pytest

GOOD = {"drawing": {"cells": [[-1, -1], [-1, -1]], "rule": {"size": "2"}}}


@pytest.fixture(autouse=True)
def still_answers(studio):
    yield
    assert studio.ask("count", **GOOD)["count"] == "2"


def refused(response):
    with response:
        return response.status, json.loads(response.read())["error"]


def test_it_listens_on_loopback(studio):
    assert re.fullmatch(r"127\.0\.0\.1:\d+", studio.host)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "localhost.example.com"},
        {"Host": "example.com", "Origin": "http://example.com"},
        {"Origin": "https://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(studio, headers):
    for request in (("GET", "/"), ("POST", "/api/count", json.dumps(GOOD))):
        status, message = refused(studio.open(*request, **headers))
        assert status == 403 and next(iter(headers)) in message


def test_the_page_has_a_strict_policy_and_all_of_its_files(studio):
    with studio.open("GET", "/", Host="localhost:1", Origin="http://localhost:1") as response:
        policy, page = response.headers["Content-Security-Policy"], response.read().decode()
    sources = {source for part in policy.split(";") for source in part.split()[1:]}
    assert "default-src 'none'" in policy and sources == {"'self'", "'none'"}
    addresses = re.findall(r'(?:src|href)="(.*?)"', page)
    assert "/studio/page/main.js" in addresses
    for address in addresses:
        with studio.open("GET", address) as response:
            assert response.status == 200
            assert address.endswith(".js") == response.headers["Content-Type"].startswith("text/javascript")


@pytest.mark.parametrize(
    "address",
    [
        "/studio/app.py",
        "/studio/page/../app.py",
        "/studio/page/%2e%2e/app.py",
        "/studio/page/",
        "/made/x/y.png",
    ],
)
def test_no_address_names_a_path(studio, address):
    assert refused(studio.open("GET", address))[0] == 404


def test_no_request_names_a_file(studio, tmp_path):
    """The API itself would read this file for each of these."""
    (path := tmp_path / "shape.txt").write_text("##\n", encoding="utf-8")
    cells = GOOD["drawing"]["cells"]
    for name in (str(path), "-"):
        message = studio.refusal("count", drawing={"cells": cells, "rule": {"pieces": name}})
        assert "is not the name of a piece" in message
        assert "Expected `array`" in studio.refusal("count", drawing={"cells": name})
        assert "unknown field" in studio.refusal("count", drawing={"cells": cells, "rule": {"given": name}})
    for text in ("##\n", "2.\n..\n"):
        path.write_text(text, encoding="utf-8")
        assert studio.ask("read", contents=b64encode(text.encode()).decode())["readings"]
        # Some paths read as one row of cells, which is too long.
        assert studio.refusal("read", contents=b64encode(bytes(path)).decode()).startswith(("input", "limit"))
        assert studio.refusal("puzzle-file", puzzle=str(path), format="json").startswith("input")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b"", "cannot read the request"),
        (b'{"drawing": {"cells": [[-1]], "rule": {"size": "\xff"}}}', "cannot read the request"),
        (b"[" * 100_000, "Expected `object`"),
        ({}, "missing required field `drawing`"),
        ({"drawing": {"cells": [[-1, -1], [-1]]}}, "differ in length"),
        ({"drawing": {"cells": [[-1] * 41]}}, "length <= 40"),
        ({"drawing": {"cells": [[-1]] * 41}}, "length <= 40"),
        ({"drawing": {"cells": [[0.5]]}}, "Expected `int`"),
        ({"drawing": {"cells": [[-2]]}}, "the board has no cells"),
        ({"drawing": {"cells": [[0, -1, 0]]}}, "is not connected"),
        ({"drawing": {"cells": [[-1]], "wall": ["r1c1-r9c9"]}}, "lies off the board"),
        ({"drawing": {"cells": [[-1]], "rule": {"size": "many"}}}, "cannot read the size"),
        ({"drawing": {"cells": [[-1]], "rule": {"scheduler": "somewhere"}}}, "unknown field `scheduler`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_a_clear_error(studio, body, reason):
    status, message = refused(
        studio.open("POST", "/api/count", body if isinstance(body, bytes) else json.dumps(body))
    )
    assert status == 400 and reason in message


def test_an_unknown_job_or_method_gets_a_clear_error(studio):
    status, message = refused(studio.open("POST", "/api/solve", "{}"))
    assert status == 404 and "choose from count" in message
    assert refused(studio.open("DELETE", "/"))[0] == 405


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_request_is_refused(studio, chunked):
    parts = [b" " * 2**16] * 16 + [json.dumps(GOOD).encode()]
    status, message = refused(studio.open("POST", "/api/count", iter(parts) if chunked else b"".join(parts)))
    assert status == 413 and "1 MB" in message


def test_a_connection_that_is_reset_while_it_is_accepted_does_not_end_the_server(client_of, monkeypatch):
    from tilery.studio.server import serving

    accept, resets = socket.socket.accept, []

    def accept_but_once(listener):
        if resets:
            raise resets.pop()
        return accept(listener)

    # The default loop on Windows would close the listener, so the server must not use a default loop.
    monkeypatch.setattr(asyncio.events, "new_event_loop", None)
    monkeypatch.setattr(socket.socket, "accept", accept_but_once)
    with serving(0) as address:
        client_of(address).ask(
            "count", **GOOD
        )  # A loop that starts on Windows accepts a connection of its own.
        resets.append(ConnectionResetError(64, "The network name is gone"))
        assert client_of(address).ask("count", **GOOD)["count"] == "2" and not resets


def test_a_busy_port_is_a_clear_error(studio, cli):
    port = studio.host.rpartition(":")[2]
    result = cli("studio", "--port", port, "--no-browser")
    assert (result.status, result.out) == (1, "")
    assert f"cannot listen on port {port}" in result.err and "--port" in result.err


def test_without_the_extra_the_command_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    result = cli("studio")
    assert result.status == 1 and '".[studio]"' in result.err and "pip install uvicorn" in result.err
