"""Holding replies to the OpenAPI document."""

import json
import re
from urllib.parse import urlsplit

import jsonschema_rs

from flagfall.web.server.api.streams import NDJSON


def operations(document):
    paths = document["paths"].items()
    return {f"{method.upper()} {path}": each for path, methods in paths for method, each in methods.items()}


def closed(schema):
    """The published shapes allow more fields, since a later release may add some. Today's replies must have none."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    shut = {"additionalProperties": False} if "properties" in schema else {}
    return {key: closed(each) for key, each in schema.items()} | shut


class Contract:
    def __init__(self, document):
        self.operations, self.succeeded = operations(document), set()
        self._components = closed(document["components"])

    def route_of(self, request):
        asked = f"{request.method} {urlsplit(request.url).path.rstrip('/')}"
        fitting = [route for route in self.operations if re.fullmatch(re.sub(r"{\w+}", "[^/]+", route), asked)]
        return min(fitting, key=lambda route: route.count("{"))

    def check(self, reply, body):
        """The body of an ndjson reply is a list of its lines."""
        route, media_type = self.route_of(reply.request), reply.headers["content-type"].partition(";")[0]
        schema = self.operations[route]["responses"][str(reply.status_code)]["content"][media_type]["schema"]
        jsonschema_rs.validate({**schema, "components": self._components}, body)
        if reply.ok and (body or media_type == "application/json"):  # An empty export shows nothing.
            self.succeeded.add((route, media_type))
        return body

    def read(self, reply):
        if reply.headers["content-type"] == NDJSON:
            return list(self.lines(reply))
        return self.check(reply, reply.json() if "json" in reply.headers["content-type"] else reply.text)

    def lines(self, reply):
        for line in filter(None, reply.iter_lines(None)):
            yield self.check(reply, [json.loads(line)])[0]
