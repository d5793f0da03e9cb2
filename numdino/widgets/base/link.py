"""Link parameters. A bad value falls back to the default and is noted for the page."""

from collections.abc import Collection, Mapping


class Link:
    def __init__(self, parameters: Mapping[str, str]) -> None:
        self._given = {name: value.strip() for name, value in parameters.items()}
        self.refused: list[str] = []

    def choice(self, name: str, choices: Collection[str]) -> str | None:
        if name in self._given and self._given[name].lower() not in choices:
            self.refuse(name)
            return None
        return self._given[name].lower() if name in self._given else None

    def switch(self, name: str, default: bool) -> bool:
        value = self.choice(name, ("0", "1"))
        return default if value is None else value == "1"

    def number(self, name: str, low: int, high: int) -> int | None:
        if name not in self._given:
            return None
        digits = self._given[name].removeprefix("-")
        if digits.isdecimal() and len(digits) < 100 and low <= int(self._given[name]) <= high:
            return int(self._given[name])
        self.refuse(name)
        return None

    def seed(self) -> int | None:
        return self.number("seed", -(10**99), 10**99)

    def refuse(self, name: str) -> None:
        value = self._given[name]
        self.refused.append(f"{name}={value[:20]}{'…' * (len(value) > 20)}")


def index_of(arg: object, count: int) -> int | None:
    """An act's `arg` as a number below `count`. It may belong to a screen that has gone."""
    return next((index for index in range(count) if str(index) == arg), None)
