"""Holds requests and replies to PayPal's OpenAPI descriptions, found in PAYPAL_SPEC_DIR."""

import functools
import json
import os
import re
from pathlib import Path
from urllib.parse import parse_qs

from jsonschema import Draft4Validator

FILES = ("checkout_orders_v2", "payments_payment_v2", "notifications_webhooks_v1")


@functools.cache
def load():
    """None when the descriptions are not at hand."""
    folder = os.environ.get("PAYPAL_SPEC_DIR")
    if not folder:
        return None
    return Descriptions([json.loads(Path(folder, f"{name}.json").read_bytes()) for name in FILES])


class Descriptions:
    def __init__(self, documents):
        self.documents = dict(zip(FILES, documents, strict=True))
        schemas = self.documents["notifications_webhooks_v1"]["components"]["schemas"]
        # A signature is base64 and may start with a plus, which the published pattern forbids.
        del schemas["verify_webhook_signature"]["properties"]["transmission_sig"]["pattern"]

    def exchange_faults(self, method, path, headers, body, status, reply):
        path, _, query = path.partition("?")
        for document in self.documents.values():
            for template, operations in document["paths"].items():
                found = re.fullmatch(re.sub(r"\{\w+\}", "([^/]+)", template), path)
                if found and (operation := operations.get(method.lower())):
                    return [
                        *_parameter_faults(document, operation, found.groups(), headers),
                        *_query_faults(document, operation, query),
                        *_request_faults(document, operation, body),
                        *_reply_faults(document, operation, status, reply),
                    ]
        return [f"{method} {path} is not described"]

    def schema_faults(self, file, name, value):
        return _faults(self.documents[file], {"$ref": f"#/components/schemas/{name}"}, value)


def _parameter_faults(document, operation, path_values, headers):
    sent = {name.lower(): value for name, value in headers.items()}
    undescribed = {name for name in sent if name.startswith("paypal-") or name == "prefer"}
    for parameter in map(functools.partial(_resolve, document), operation.get("parameters", [])):
        name = parameter["name"].lower()
        if parameter["in"] == "path":
            yield from _faults(document, parameter["schema"], path_values[0])
        elif name in sent:
            undescribed.discard(name)
            yield from _faults(document, parameter["schema"], sent[name])
    yield from (f"the header {name} is not described" for name in undescribed)


def _query_faults(document, operation, query):
    described = [_resolve(document, each) for each in operation.get("parameters", [])]
    known = {each["name"] for each in described if each["in"] == "query"}
    return [f"the parameter {name} is not described" for name in parse_qs(query).keys() - known]


def _request_faults(document, operation, body):
    if "requestBody" not in operation:
        return ["a body where none is described"] if body else []
    return _faults(document, _json_schema(document, operation["requestBody"]), json.loads(body))


def _reply_faults(document, operation, status, reply):
    # The descriptions know nothing of 429, and list ORDER_EXPIRED for other operations only.
    if status == 429:
        return []
    if status == 422 and reply["details"][0]["issue"] == "ORDER_EXPIRED":
        return _faults(document, {"$ref": "#/components/schemas/error_422"}, reply)
    responses = operation["responses"]
    schema = _json_schema(document, responses.get(str(status), responses["default"]))
    return _faults(document, schema, reply) if schema else []


def _json_schema(document, part):
    return _resolve(document, part).get("content", {}).get("application/json", {}).get("schema")


def _faults(document, schema, value):
    validator = Draft4Validator({"allOf": [schema], "components": document["components"]})
    errors = [f"{error.json_path}: {error.message[:200]}" for error in validator.iter_errors(value)]
    return errors + list(_unknown_fields(document, [schema], value, "$"))


def _unknown_fields(document, schemas, value, where):
    """The schemas let a misspelt field pass, so names are checked apart."""
    parts = [part for schema in schemas for part in _flatten(document, schema)]
    if isinstance(value, list):
        items = [part["items"] for part in parts if "items" in part]
        for item in value:
            yield from _unknown_fields(document, items, item, f"{where}[]")
    elif isinstance(value, dict) and any(part.get("properties") for part in parts):
        for name, inner in value.items():
            known = [p["properties"][name] for p in parts if name in p.get("properties", {})]
            if not known:
                yield f"{where}.{name} is not a described field"
            yield from _unknown_fields(document, known, inner, f"{where}.{name}")


def _flatten(document, schema):
    schema = _resolve(document, schema)
    yield schema
    for keyword in ("allOf", "anyOf", "oneOf"):
        for part in schema.get(keyword, []):
            yield from _flatten(document, part)


def _resolve(document, part):
    while "$ref" in part:
        part = functools.reduce(dict.__getitem__, part["$ref"].split("/")[1:], document)
    return part
