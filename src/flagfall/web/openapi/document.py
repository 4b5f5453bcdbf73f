"""Putting the document together."""

from collections.abc import Callable, Sequence
from importlib.metadata import version

import msgspec
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from flagfall.web.api.streams import KEEP_ALIVE_SECONDS, NDJSON
from flagfall.web.body_limits import LARGEST_BODY
from flagfall.web.edge.limits import CLUB
from flagfall.web.openapi import arenas, challenges, exports, players, playing, time_controls
from flagfall.web.openapi.operation import JSON, Error, Operation, Reply, Schema, Value, json
from flagfall.web.openapi.security import SCHEMES, Security, security_of

AREAS: dict[str, Sequence[Operation]] = {
    "Account": players.ACCOUNT,
    "Events": playing.EVENTS,
    "Challenges": challenges.OPERATIONS,
    "Board": playing.played_by("board"),
    "Bots": playing.played_by("bot"),
    "Arenas": arenas.OPERATIONS,
    "Games": exports.OPERATIONS,
    "Players": players.PLAYERS,
    "Time controls": time_controls.OPERATIONS,
    "Server": [Operation("GET /healthz", "health", "See whether the club is ready, and can store moves")],
}
INTRODUCTION = f"""\
It has the shape of Lichess's API, so its clients work by changing the base URL. Make a token on your account page, \
and send it as `Authorization: Bearer TOKEN`.

Values may come as a query, a form or JSON, and a null counts as not sent. Instants are milliseconds since 1970. \
Replies may gain fields in later releases.

An ndjson reply is shown as a list, and has one item on each line. A stream that stays open also sends a blank line \
every {KEEP_ALIVE_SECONDS} s."""
REFUSALS = {
    400: "A value is wrong, or this cannot be done now.",
    401: "The token is missing, unknown or revoked.",
    403: "The token lacks a scope, its player may not do this, or the request came from another site's page.",
    404: "It does not exist, or is hidden from the asker.",
    413: f"The body is over {LARGEST_BODY} bytes.",
    429: f"An address may make {CLUB.requests_a_minute:,} requests a minute, {CLUB.open_by_address:,} at once.",
    503: "The server is full or stopping, cannot reach or write to its database, or has no house player free.",
}
RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer", "minimum": 1}}


def document_of(app: FastAPI) -> Schema:
    routes = {f"{method} {r.path_format}": r for r in iter_route_contexts(app.routes) for method in r.methods or ()}
    components: Schema = {}

    def schema_of(shape: object) -> Schema:
        (schema,), named = msgspec.json.schema_components([shape], ref_template="#/components/schemas/{name}")
        components.update(named)
        return schema

    paths: Schema = {}
    for area, operations in AREAS.items():
        for operation in operations:
            method, path = operation.route.split()
            security, needs = security_of(routes[operation.route].dependant)
            paths.setdefault(path, {})[method.lower()] = {
                "operationId": operation.id,
                "tags": [area],
                "summary": operation.summary,
                "description": f"{operation.description} {needs}".strip(),
                "security": security,
                "parameters": [_parameter(value, path) for value in operation.values],
                **_body(operation),
                "responses": _responses(operation, security, schema_of),
            }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Flagfall", "version": version("flagfall"), "description": INTRODUCTION},
        "tags": [{"name": area} for area in AREAS],
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": SCHEMES},
    }


def _parameter(value: Value, path: str) -> Schema:
    in_path = f"{{{value.name}}}" in path
    return {
        "name": value.name,
        "in": "path" if in_path else "query",
        "required": in_path or value.required,
        "description": value.description,
        "schema": value.schema,
    }


def _body(operation: Operation) -> Schema:
    if operation.plain_body:
        plain = {"text/plain": {"schema": {"type": "string"}}}
        return {"requestBody": {"description": operation.plain_body, "required": True, "content": plain}}
    if not operation.form:
        return {}
    schema = {
        "type": "object",
        "properties": {value.name: {**value.schema, "description": value.description} for value in operation.form},
        "required": [value.name for value in operation.form if value.required],
    }
    content = {media_type: {"schema": schema} for media_type in ("application/x-www-form-urlencoded", JSON)}
    return {"requestBody": {"required": bool(schema["required"]), "content": content}}


def _responses(operation: Operation, security: Security, schema_of: Callable[[object], Schema]) -> Schema:
    def response(description: str, replies: Sequence[Reply]) -> Schema:
        content = {}
        for reply in replies:
            shapes = [schema_of(shape) for shape in reply.shapes]
            one = shapes[0] if len(shapes) == 1 else {"anyOf": shapes}
            content[reply.media_type] = {
                "schema": {"type": "array", "items": one} if reply.media_type == NDJSON else one
            }
        return {"description": description, "content": content}

    posts = operation.route.startswith("POST")
    possible = {
        400: posts or operation.values,
        401: security,
        403: posts or security,
        404: "{" in operation.route,
        413: posts,
        429: True,
        503: True,
    }
    responses = {"200": response("Done.", operation.replies)}
    for status in sorted({status for status, can in possible.items() if can} | set(operation.refusals)):
        meanings = (REFUSALS.get(status), operation.refusals.get(status))
        responses[str(status)] = response(" ".join(filter(None, meanings)), [json(Error)])
    responses["429"]["headers"] = {"Retry-After": RETRY_AFTER}
    return responses
