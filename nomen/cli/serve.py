"""`nomen serve`"""

import logging
import socket
from typing import Any

import click

from nomen.cli.options import link_option, retag_option, tagging_options
from nomen.errors import NomenError, from_extra

# A request this many times past the limit is cut off before it is read, with no answer in JSON.
_CUT_OFF = 10


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="The address to listen on.")
@click.option("--port", default=8765, show_default=True, type=click.IntRange(0, 65535), help="0 takes a free one.")
@click.option("--allow-host", "host_names", multiple=True, metavar="NAME", help="Answer to this host name too.")
@click.option("--limit", default=2, show_default=True, type=click.IntRange(1), help="The most megabytes in a request.")
@tagging_options
@link_option
@retag_option
def command(host: str, port: int, host_names: tuple[str, ...], limit: int, **tagging: Any) -> None:
    """Serve a page to try the tagger on, and a JSON API."""
    with from_extra("serve"):
        from waitress.server import create_server

        from nomen.serve.app import MEGABYTE, create_app

    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise NomenError(f"cannot listen on {host}, port {port}: {cause}; see --host and --port") from None
    with listener:
        app = create_app(limit * MEGABYTE, (host, *host_names), **tagging)
        # By reading ahead, the server sees that a request has been cancelled.
        largest = _CUT_OFF * limit * MEGABYTE
        server = create_server(app, sockets=[listener], max_request_body_size=largest, channel_request_lookahead=1)
        # Requests that wait for their turn are no cause for a warning.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        address = f"[{host}]" if is_ipv6 else host
        click.echo(f"Serving http://{address}:{listener.getsockname()[1]}/ until you press Ctrl+C", err=True)
        server.run()
