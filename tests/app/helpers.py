"""Tiny lessons, and a visitor who has no browser."""

import json
import re
import uuid
from html import unescape
from http.client import HTTPConnection

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from websockets.sync.client import connect


def write_notebook(folder, name, *cells, **metadata):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    folder.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata=metadata), folder / f"{name}.ipynb")
    return folder


def request(server, path, method="GET", body=None, headers=None):
    """Status, text and headers. The path is sent as written: no redirect is followed, no `..` resolved."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=120)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode(errors="replace"), response.headers
    finally:
        connection.close()


def render(server, name):
    status, html, _ = request(server, f"/voila/render/{name}.ipynb")
    assert status == 200, server.output
    return html


def printed(html):
    """What the page's first cell printed."""
    return unescape(
        re.search(r'<div class="page-output" ?><pre[^>]*>(.*?)</pre>', html, re.DOTALL)[1]
    ).strip()


def kernel_of(html):
    return re.search(r'"kernelId": "([\w-]+)"', html)[1]


def channels(server, kernel, session=None, **options):
    url = f"ws://127.0.0.1:{server.port}/api/kernels/{kernel}/channels?session_id={session or uuid.uuid4()}"
    return connect(url, proxy=None, **options)


def message(kind, content, channel="shell"):
    header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "test", "version": "5.3"}
    return json.dumps(
        {"header": header, "parent_header": {}, "metadata": {}, "content": content, "channel": channel}
    )


def ask(socket, *messages):
    """Send the messages, then one that is allowed. Return all that comes back until that one is done with."""
    last = message("comm_info_request", {"target_name": "jupyter.widget"})
    for text in (*messages, last):
        socket.send(text)
    heard, awaited = [], {"comm_info_reply", "idle"}
    while awaited:
        heard.append(reply := json.loads(socket.recv(60)))
        if reply["parent_header"].get("msg_id") == json.loads(last)["header"]["msg_id"]:
            awaited.discard(reply["content"].get("execution_state", reply["msg_type"]))
    return heard
