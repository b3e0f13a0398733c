"""Keeps other web sites from using the server through the user's browser."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from flask import Request
from werkzeug.exceptions import Forbidden

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def refuse_other_sites(request: Request, host_names: Collection[str]) -> None:
    host = request.headers.get("Host", "").lower()
    if not _is_own(host, host_names):
        raise Forbidden("this server does not answer to that host name; start it with --allow-host NAME")
    origin = request.headers.get("Origin", "").lower()
    is_foreign = origin not in ("", f"http://{host}", f"https://{host}")
    # A link from another site may open the page, which does nothing by itself.
    if request.method == "POST" and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        is_foreign = True
    if is_foreign:
        raise Forbidden("requests from other web sites are refused")


def _is_own(host: str, host_names: Collection[str]) -> bool:
    """Another site can point its own name at this machine, by DNS rebinding, but cannot own a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name not in ("localhost", *map(str.lower, host_names)):
            ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
