"""Listening for visitors, and telling the teacher who can come."""

import errno
import io
import ipaddress
import socket
import sys
from dataclasses import dataclass

import psutil
import segno
from tornado.netutil import bind_sockets

# Interfaces of containers, virtual machines and tunnels, which no tablet in the room can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "wg")


@dataclass(frozen=True)
class Listener:
    sockets: list[socket.socket]
    own_url: str
    room_urls: list[str]
    is_open_to_room: bool


def listen(host: str, port: int) -> Listener:
    sockets = _bind(host, port)
    port = sockets[0].getsockname()[1]
    bound = [ipaddress.ip_address(sock.getsockname()[0]) for sock in sockets]
    if any(address.is_unspecified for address in bound):
        own = "127.0.0.1" if any(address.version == 4 for address in bound) else "::1"
        families = [sock.family for sock in sockets]
        return Listener(sockets, _url(own, port), [_url(a, port) for a in room_addresses(families)], True)
    room = [_url(str(address), port) for address in bound if not address.is_loopback]
    return Listener(sockets, _url(str(bound[0]), port), room, bool(room))


def room_addresses(families: list[socket.AddressFamily]) -> list[str]:
    """This computer's addresses, the likeliest first. Read from its interfaces: nothing is sent."""
    states = psutil.net_if_stats()
    found = []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family in families and name in states and states[name].isup:
                address = ipaddress.ip_address(entry.address)
                if not (address.is_loopback or address.is_link_local):
                    found.append((name.lower().startswith(_VIRTUAL), address.version, str(address)))
    return [address for *_, address in sorted(found, key=lambda entry: entry[:2])]


def welcome(listener: Listener, cap: int) -> str:
    lines = [f"Number Dinosaur is at {listener.own_url}"]
    if not listener.is_open_to_room:
        lines.append("Only this computer can reach it. For a class, add: --host 0.0.0.0")
    elif not listener.room_urls:
        lines.append("This computer is on no network. Join the pupils' network, then start again.")
    else:
        first, *others = listener.room_urls
        lines += ["", f"Pupils open {first} or scan:", _qr_code(first)]
        if others:
            lines.append(f"If that does not work, try: {', '.join(others)}")
    if listener.is_open_to_room:
        lines.append("Anyone who can reach this computer over the network can now open every page,")
        lines.append("the teacher's too, with no password. They cannot run code or read your other files.")
    lines.append(f"Up to {cap} pages can be open at once. Press Ctrl-C to stop.")
    return "\n".join(lines)


def _qr_code(url: str) -> str:
    code = segno.make_qr(url)
    picture = io.StringIO()
    code.terminal(picture, compact=True, border=2)
    try:
        picture.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return "(This terminal cannot show the QR code. The teacher's page has one.)"
    # The blocks are the light squares, so fix the colours: a terminal may be dark on light or light on dark.
    colour, plain = ("\x1b[97;40m", "\x1b[0m") if sys.stdout.isatty() else ("", "")
    return "\n".join(f"{colour}{row}{plain}" for row in picture.getvalue().splitlines())


def _bind(host: str, port: int) -> list[socket.socket]:
    if not host.strip():
        raise ValueError("--host is empty. Use 0.0.0.0 for the room, or leave it out for this computer only.")
    try:
        return bind_sockets(port, host)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            other = port + 1 if port < 65535 else 8866
            reason = f"port {port} is in use, perhaps by another numdino. Stop that, or add: --port {other}"
        elif code == errno.EACCES:
            reason = f"you are not allowed to use port {port}. Try: --port 8866"
        else:
            reason = f"cannot listen on {host!r} ({error}). For the room, use: --host 0.0.0.0"
        raise OSError(reason) from None


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"
