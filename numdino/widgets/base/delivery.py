"""Numbers what passes between a view and the browser, so that a cut line loses nothing and repeats nothing.

`channel.js` is the other end.
"""

from collections.abc import Mapping
from typing import Any

from numdino.widgets.base.record_store import RecordStore
from numdino.widgets.base.visit import Store

# Unlike a sound or a download, these orders must be carried out even if their update is lost.
_LASTING = ("wipe", "link")


class Delivery:
    def __init__(self) -> None:
        self._done: dict[str, int] = {}
        self._sent = 0
        self._unconfirmed: list[dict[str, Any]] = []
        self._resend: str | None = None

    def admit(self, message: Mapping[str, Any]) -> bool:
        """Whether the message is the next from its sender, and not a repeat or one that follows a gap."""
        if "sender" not in message:
            return True
        self._unconfirmed = [orders for orders in self._unconfirmed if orders["number"] > message["got"]]
        sender = message["sender"]
        done = self._done.get(sender, 0)
        if message.get("sent", 0) > done or message.get("number", 0) > done + 1:
            self._resend = sender
        if message.get("number") != done + 1:
            return False
        self._done[sender] = done + 1
        return True

    def stamp(self, update: dict[str, Any], stores: Mapping[str, Store | RecordStore]) -> dict[str, Any]:
        """The update with its number, the stores' changes, and whatever the browser may have missed."""
        self._sent += 1
        # With today's texts: a view that shares the store may have sent newer ones since.
        earlier = [
            orders
            | {name: {key: store.texts.get(key) for key in orders[name]} for name, store in stores.items()}
            for orders in self._unconfirmed
            if orders["area"] == update["area"]
        ]
        lasting = {name: update[name] for name in _LASTING if name in update}
        for name, store in stores.items():
            lasting[name], store.unsent = store.unsent, {}
        # Before any page has numbered a message, there is none to confirm this.
        if self._done and any(lasting.values()):
            self._unconfirmed.append({"number": self._sent, "area": update["area"], **lasting})
        resend, self._resend = self._resend, None
        return {
            **update,
            **lasting,
            "number": self._sent,
            "earlier": earlier,
            "confirm": bool(self._unconfirmed),
            "done": dict(self._done),
            "resend": resend,
        }
