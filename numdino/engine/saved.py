"""The saved-game format: the layout and the flips, so that no later shuffle can change a stored game."""

import json
import reprlib
from typing import NamedTuple

from numdino.engine.rules import Rules

FORMAT = "numdino-game"
VERSION = 1
MOST_CHARACTERS = 100_000  # about 25,000 flips on the printed board


class Record(NamedTuple):
    layout: str
    players: int
    starter: int
    rules: Rules
    """Only the house rules count: the layout sets the board."""
    flips: tuple[int, ...]


def write(record: Record) -> str:
    return json.dumps(
        {
            "format": FORMAT,
            "version": VERSION,
            "layout": record.layout,
            "players": record.players,
            "starter": record.starter,
            "extra_turn": record.rules.extra_turn,
            "end_at_last_pair": record.rules.end_at_last_pair,
            "flips": record.flips,
        }
    )


def read(text: str | bytes) -> Record:
    if not isinstance(text, str | bytes):
        raise ValueError(f"it must be JSON text, not {reprlib.repr(text)}")
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"it is longer than the limit of {MOST_CHARACTERS:,} characters")
    try:
        data = json.loads(text.lstrip("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not JSON ({error})") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError(f'it does not say "format": "{FORMAT}"')
    if data.get("version") != VERSION:
        found = reprlib.repr(data.get("version"))
        raise ValueError(f"it has version {found}, and this numdino reads version {VERSION}")
    try:
        if not isinstance(data["flips"], list):
            raise ValueError("its flips are not a list")
        rules = Rules(extra_turn=data["extra_turn"], end_at_last_pair=data["end_at_last_pair"])
        return Record(data["layout"], data["players"], data["starter"], rules, tuple(data["flips"]))
    except KeyError as error:
        raise ValueError(f"it has no {error}") from None
