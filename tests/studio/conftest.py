"""A studio server for the tests in this folder, and a client that asks it as the page does."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest


class Client:
    def __init__(self, address):
        self.host = urlsplit(address).netloc

    def open(self, method, path, body=None, **headers):
        """The response, of which only the head has been read. To close it is to drop the job."""
        connection = HTTPConnection(self.host, timeout=120)
        connection.request(method, path, body, {"Connection": "close", **headers})
        return connection.getresponse()

    def start(self, job, **request):
        return self.open("POST", f"/api/{job}", json.dumps(request))

    def lines(self, job, **request):
        with self.start(job, **request) as response:
            return [json.loads(line) for line in response]

    def ask(self, job, **request):
        """A job's result, together with what it told before."""
        *news, last = self.lines(job, **request)
        assert "result" in last, last
        return {key: value for line in [*news, last["result"]] for key, value in line.items()}

    def refusal(self, job, **request):
        last = self.lines(job, **request)[-1]
        return f"{last['kind']}: {last['error']}"

    def file(self, job, **request):
        with self.open("GET", self.ask(job, **request)["address"]) as response:
            return response.read()


@pytest.fixture(scope="session")
def client_of():
    return Client


@pytest.fixture(scope="module")
def studio():
    from tilery.studio.server import serving

    with serving(0) as address:
        yield Client(address)


@pytest.fixture(scope="session")
def drawing():
    """`drawing("#A./###", size="2")` is for a request: # is a blank cell, a dot a hole, a letter paint."""

    def drawing(picture, wall=(), no_wall=(), whole=False, **rule):
        rows = ["#" * picture] * picture if isinstance(picture, int) else picture.split("/")
        cells = [[{".": -2, "#": -1}.get(mark, ord(mark)) for mark in row] for row in rows]
        return {"cells": cells, "rule": rule, "wall": wall, "no_wall": no_wall, "whole": whole}

    return drawing
