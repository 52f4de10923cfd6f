"""This module writes JSON in which a record's id comes back exactly as it was given."""

import json
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class ExactNumber:
    """This is a number as it was spelled. As a float, 1.10 would come back as 1.1, and 1e400 as Infinity."""

    spelling: str

    def __repr__(self) -> str:
        return self.spelling


def json_line(record: Mapping[str, object]) -> str:
    """Return the record as one line of JSON. Only its "id" may hold an ExactNumber."""
    return _object({key: id_as_json(value) if key == "id" else json.dumps(value) for key, value in record.items()})


def id_as_json(value: object) -> str:
    if isinstance(value, ExactNumber):
        return value.spelling
    if isinstance(value, list):
        return f"[{', '.join(map(id_as_json, value))}]"
    if isinstance(value, dict):
        return _object({key: id_as_json(item) for key, item in value.items()})
    return json.dumps(value)


def _object(written_values: Mapping[str, str]) -> str:
    members = (f"{json.dumps(key)}: {value}" for key, value in written_values.items())
    return "{" + ", ".join(members) + "}"
