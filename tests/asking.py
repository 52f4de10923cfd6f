"""Requests to the playing page's server, by Flask's test client or over a socket."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit


def begin(client, position, moves=()):
    text = json.dumps({"position": position.to_json(), "moves": moves})
    return f"/api/games/{client.post('/api/new/file', data=text).json['id']}"


def answer(client, path, headers=None, **body):
    news = client.post(path, json=body, headers=headers).json
    while "task" in news:
        news = client.get(f"/api/tasks/{news['task']}", headers=headers).json
    return news.get("answer", news)


def ask(address, path, method="GET", body=None, **headers):
    """The path takes the place of the address's own."""
    connection = HTTPConnection(urlsplit(address).netloc, timeout=30)
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    reply = connection.getresponse()
    reply.text = reply.read().decode()
    connection.close()
    return reply


def kept_games(client, headers=None):
    return [game for game in client.get("/api/games", headers=headers).json["games"] if "id" in game]
