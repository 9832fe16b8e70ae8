"""A running `ahc serve`, and requests to it."""
import contextlib
import http.client
import json
import subprocess
from urllib.parse import urlsplit


def get(url, path, method="GET", **headers):
    """The status and the text of the reply. The token in `url` goes along."""
    if token := urlsplit(url).query:
        path += ("&" if "?" in path else "?") + token
    with contextlib.closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=120)) as connection:
        connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        reply = connection.getresponse()
        return reply.status, reply.read().decode(errors="replace")


def data(url, path):
    status, text = get(url, f"/api/{path}")
    assert status == 200, text
    return json.loads(text)


def column(table, title):
    at = [heading["title"] for heading in table["columns"]].index(title)
    return [row[at][0] for row in table["rows"]]


@contextlib.contextmanager
def served(ws, *words, browser="true"):
    """Gives the server's address."""
    ws.env["BROWSER"] = str(browser)
    with ws.start(*(words or ["serve"]), "--port", 0, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            yield url
        finally:
            server.terminate()
