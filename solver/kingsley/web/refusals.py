"""This module says how the server says no: in JSON to the page's script, and as a small page to a person."""

import json
import secrets

from werkzeug import Request, Response

from kingsley.present.pages import rendered


def refusal(request: Request, message: str, status: int, tries_known_secret: bool = False) -> Response:
    """With `tries_known_secret`, a browser that has had the secret before goes on to the page by itself."""
    if "/api/" in request.path and not is_navigation(request):
        return Response(json.dumps({"error": message}), status, mimetype="application/json")
    nonce = secrets.token_urlsafe()
    page = rendered("web/page/refusal.html", message=message, nonce=nonce, tries_known_secret=tries_known_secret)
    own_code = f"script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'"
    policy = f"default-src 'none'; {own_code}; img-src data:; base-uri 'none'; frame-ancestors 'none'"
    return Response(page, status, {"Content-Security-Policy": policy, "Cache-Control": "no-store"}, "text/html")


def is_navigation(request: Request) -> bool:
    """Tell whether a browser wants to show the answer as a whole page.

    Browsers say so outright only to localhost and to encrypted sites. Elsewhere they show it by what they accept.
    """
    if request.method != "GET":
        return False
    if destination := request.headers.get("Sec-Fetch-Dest"):
        return destination == "document"
    return request.headers.get("Sec-Fetch-Mode") == "navigate" or "text/html" in request.accept_mimetypes.values()
