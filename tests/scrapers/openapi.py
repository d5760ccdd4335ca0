"""Holds a fake forum, and the adapter that calls it, to the maker's OpenAPI file.

The files are not in the repo. Without them, the traffic passes unchecked.
"""

import json
import re
from dataclasses import dataclass, field
from email.parser import BytesParser
from email.policy import HTTP
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl

import httpx
import pytest
from jsonschema import Draft202012Validator

FOLDER = Path(__file__).parents[3] / "shared/forums/openapi"
_FAULTS = {}  # of replies, by schema and outline: validating is slow, and replies are much alike


@cache
def document(name):
    file = FOLDER / f"{name}.json"
    return json.loads(file.read_bytes()) if file.exists() else None


def needed(name):
    return document(name) or pytest.skip(f"needs {name}.json in {FOLDER}")


@dataclass
class Spec:
    """`exceptions` maps a pattern for a departure from the file to the reason for allowing it.

    A departure reads "METHOD /path/{as}/in/the/file: WHAT", where WHAT is one of "no such
    operation", "query NAME undeclared|missing|type", "header NAME missing", "status 404", or
    "request|reply some.field undeclared|missing|type|enum". List indexes are left out.
    """

    name: str
    prefix: str = ""  # of the API's paths on the site
    exceptions: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # a path's pattern: what it stands for
    used: set[str] = field(default_factory=set)  # of the exceptions

    def transport(self, handle):
        """`handle` takes an httpx.Request and returns an httpx.Response."""

        def checked(request):
            response = handle(request)
            self.check(request, response)
            # The session reads the stream itself, to limit its size.
            stream = httpx.ByteStream(response.content)
            return httpx.Response(response.status_code, headers=response.headers, stream=stream)

        return httpx.MockTransport(checked)

    def check(self, request, response):
        if document(self.name) is None or not request.url.path.startswith(self.prefix):
            return
        unexcused = []
        for departure in self.departures(request, response):
            excuses = _matching(tuple(self.exceptions), departure)
            self.used |= excuses
            unexcused += [] if excuses else [departure]
        assert not unexcused, "\n".join(sorted(set(unexcused)))

    def departures(self, request, response):
        path = request.url.path.removeprefix(self.prefix)
        for pattern, meaning in self.aliases.items():
            path = re.sub(pattern, meaning, path)
        template, item = self._path_item(path, request.method.lower())
        if item is None:
            return [f"{request.method} {path}: no such operation"]
        operation = item[request.method.lower()]
        parameters = [*item.get("parameters", []), *operation.get("parameters", [])]
        found = [
            *self._of_parameters(request, list(map(self._resolved, parameters))),
            *self._of_request(request, operation),
            *self._of_reply(response, operation),
        ]
        return [f"{request.method} {template}: {each}" for each in found]

    def _path_item(self, path, method):
        for template, pattern in _templates(self.name):
            item = document(self.name)["paths"][template]
            if method in item and pattern.fullmatch(path):
                return template, item
        return path, None

    def _of_parameters(self, request, parameters):
        for header in (each for each in parameters if each["in"] == "header"):
            if header.get("required") and header["name"] not in request.headers:
                yield f"header {header['name']} missing"
        query = [each for each in parameters if each["in"] == "query"]
        schema = {
            "properties": {each["name"]: each.get("schema", {}) for each in query},
            "required": [each["name"] for each in query if each.get("required")],
        }
        yield from self._of_fields("query", request.url.params.multi_items(), schema)

    def _of_request(self, request, operation):
        if not request.content:
            return
        kind = request.headers["Content-Type"].partition(";")[0]
        content = self._resolved(operation.get("requestBody", {})).get("content", {})
        if kind not in content:
            yield f"request {kind} undeclared"
        elif kind == "application/json":
            yield from self._faults("request", json.loads(request.content), content[kind]["schema"])
        else:
            yield from self._of_fields("request", form(request), content[kind]["schema"])

    def _of_reply(self, response, operation):
        replies, status = operation["responses"], str(response.status_code)
        reply = replies.get(status) or (response.is_error and replies.get("default"))
        if not reply:
            yield f"status {status}"
        elif content := self._resolved(reply).get("content", {}).get("application/json"):
            key = id(content), _outline(response.json())
            if key not in _FAULTS:
                _FAULTS[key] = set(self._faults("reply", response.json(), content["schema"]))
            yield from _FAULTS[key]

    def _of_fields(self, where, pairs, schema):
        """A form's values are all text, so each is first read as the type that is declared."""
        schema, values = self._resolved(schema), {}
        declared = schema.get("properties", {})
        for name, text in pairs:
            stem, _, index = name.removesuffix("]").partition("[")
            stem = name if name in declared else stem
            wanted = self._resolved(declared.get(stem, {}))
            if stem == name:
                values[name] = _typed(text, wanted)
            elif index and not index.isdecimal():
                values.setdefault(stem, {})[index] = text
            else:
                values.setdefault(stem, []).append(_typed(text, wanted.get("items", {})))
        return self._faults(where, values, {**schema, "additionalProperties": False})

    def _faults(self, where, value, schema):
        rooted = {**schema, "components": document(self.name).get("components", {})}
        for error in Draft202012Validator(rooted).iter_errors(value):
            path = [step for step in error.absolute_path if isinstance(step, str)]
            if error.validator == "required":
                names, fault = set(error.validator_value) - set(error.instance), "missing"
            elif error.validator == "additionalProperties":
                names = set(error.instance) - set(error.schema.get("properties", {}))
                fault = "undeclared"
            else:
                names, fault = [""], error.validator
            for name in names:
                yield f"{where} {'.'.join(filter(None, [*path, name]))} {fault}"

    def _resolved(self, node):
        if "$ref" not in node:
            return node
        target = document(self.name)
        for step in node["$ref"].split("/")[1:]:
            target = target[step]
        return self._resolved(target)


def form(request):
    """The fields of a form, be it multipart or not, as pairs. A file's value is bytes."""
    kind = request.headers.get("Content-Type", "")
    if not kind.startswith("multipart/"):
        return parse_qsl(request.content.decode(), keep_blank_values=True)
    head = f"Content-Type: {kind}\r\n\r\n".encode()
    pairs = []
    for part in BytesParser(policy=HTTP).parsebytes(head + request.content).iter_parts():
        name, value = (
            part.get_param("name", header="Content-Disposition"),
            part.get_payload(decode=True),
        )
        pairs.append((name, value if part.get_filename() else value.decode()))
    return pairs


def _outline(value):
    """Its fields and their types, and any word that may be one of an enum's."""
    if isinstance(value, dict):
        return tuple((name, _outline(each)) for name, each in value.items())
    if isinstance(value, list):
        return frozenset(map(_outline, value))
    return value if isinstance(value, str) and re.fullmatch("[a-z_]+", value) else type(value)


def _typed(text, schema):
    if isinstance(text, bytes):
        return "a file"
    if schema.get("type") == "integer" and text.isdecimal():
        return int(text)
    if schema.get("type") == "boolean":
        return {"1": True, "true": True, "0": False, "false": False}.get(text, text)
    return text


@cache
def _matching(patterns, departure):
    return {pattern for pattern in patterns if re.fullmatch(pattern, departure)}


@cache
def _templates(name):
    """Those with the fewest blanks come first, so that /users/find-name is not /users/{id}."""
    templates = sorted(document(name)["paths"], key=lambda template: template.count("{"))
    return [(t, re.compile(re.sub(r"\\\{\w+\\\}", "[^/]+", re.escape(t)))) for t in templates]
