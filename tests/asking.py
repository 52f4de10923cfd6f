"""Requests to the playing page's server, by Flask's test client."""

import json


def begin(client, position, moves=()):
    text = json.dumps({"position": position.to_json(), "moves": moves})
    return f"/api/games/{client.post('/api/new/file', data=text).json['id']}"


def answer(client, path, headers=None, **body):
    news = client.post(path, json=body, headers=headers).json
    while "task" in news:
        news = client.get(f"/api/tasks/{news['task']}", headers=headers).json
    return news.get("answer", news)
