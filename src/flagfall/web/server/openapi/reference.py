"""The document's schemas in words, for its page."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup, escape

from flagfall.web.server.api.values import Schema

BOUNDS = {
    "minimum": "from {}",
    "exclusiveMinimum": "over {}",
    "maximum": "up to {}",
    "maxLength": "up to {} characters",
}
CODE = re.compile(r"`([^`]+)`")


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    kind: Markup
    description: str
    required: bool


def prose(text: str) -> Markup:
    """Turns a description into HTML, with backticks, the only Markdown in the document, as `<code>`."""
    return Markup(CODE.sub(r"<code>\1</code>", str(escape(text))))


def kind(schema: Schema) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return Markup(" or ").join(map(kind, schema["anyOf"]))
    if "enum" in schema:
        return Markup(" | ").join(map(_literal, schema["enum"]))
    if "items" in schema:
        return "list of " + kind(schema["items"])
    if "additionalProperties" in schema:
        return "map to " + kind(schema["additionalProperties"])
    bounds = " ".join(words.format(schema[key]) for key, words in BOUNDS.items() if key in schema)
    return escape(f"{schema['type']} {bounds}".strip())


def fields(schema: Schema) -> Iterator[Field]:
    for name, each in schema["properties"].items():
        yield _field(name, each, each.get("description", ""), name in schema.get("required", ()))


def sent(operation: Schema) -> Iterator[Field]:
    """The values of its path, its query and its form."""
    for each in operation.get("parameters", ()):
        yield _field(each["name"], each["schema"], each["description"], each["required"])
    body = operation.get("requestBody", {"content": {}})
    if form := body["content"].get("application/json"):
        yield from fields(form["schema"])
    elif plain := body["content"].get("text/plain"):
        yield _field("(the body)", plain["schema"], body["description"], True)


def _field(name: str, schema: Schema, description: str, required: bool) -> Field:
    default = ", by default " + _literal(schema["default"]) if "default" in schema else ""
    return Field(name, kind(schema) + default, description, required)


def _literal(value: object) -> Markup:
    return Markup("<code>{}</code>").format(value if isinstance(value, str) else json.dumps(value))
