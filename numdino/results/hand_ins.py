"""A pupil's work as a short text that survives a chat, a form or an email: `numdino1=Zoe=…=end`.

The middle is her work as JSON, compressed by zlib (which adds a checksum), in lower-case Base32. It may be
broken over lines. The name before it is only there to be read, and to tell whose a damaged one is.
"""

import json
import re
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from numdino.results.pupil import Pupil, printable

VERSION = 1
_NEWER = "needs a newer numdino"
_LARGEST = 1_000_000  # bytes, unpacked
# Both ends must have these very bytes, so they belong to the version.
_USUAL = (
    rb'"progress:level\": \"run\": \"look\": \"due\": [], \"recent\": [[true, false]], \"answers\": [['
    rb'"result:20{\"version\": 1, \"game_id\": \"g\", \"date\": \"20\", \"pairs\": , \"board_pairs\": 10, '
    rb"\"board_dinosaurs\": 5, \"extra_turn\": 0, \"end_at_last_pair\": 0, \"players\": 1, \"opponent\": "
    rb'\"\", \"piles\": \"\", \"turns\": , \"outcome\": \"loss\", \"shuffle\": \"s\"}",'
    rb'"course::prediction::exercise:":"{\"version\": 2, \"typed\": \"\", \"wrong\": 0, \"helps\": 0, '
    rb'\"tries\": []}",{"version":1,"id":"","name":"","number":null,"count":1,"entries":{"'
)
# A mail program may quote each line with ">".
_HAND_IN = re.compile(r"numdino(\d{1,4})=([^=\n]{0,40})(?:=([a-z2-7\s>]*+)(=end)?)?", re.IGNORECASE)
_START = re.compile(r"(?=numdino\d{1,4}=)", re.IGNORECASE)


class Damaged(NamedTuple):
    name: str
    line: int
    reason: str

    def told(self, source: str, others: "Iterable[Pupil | Damaged]") -> str:
        """`others` is what came with it."""
        if self.name and any(isinstance(one, Pupil) and _written_name(one) == self.name for one in others):
            advice = " A whole one with that name came too, and was read."
        else:
            advice = " Ask for it again, perhaps as a file." * (self.reason != _NEWER)
        return f"{source}, line {self.line}: the hand-in of {self.name or 'someone'} {self.reason}.{advice}"


def _written_name(pupil: Pupil) -> str:
    return "-".join(re.findall(r"[^\W_]+", pupil.label))


def write(pupil: Pupil) -> str:
    packer = zlib.compressobj(9, zdict=_USUAL)
    packed = packer.compress(json.dumps(pupil.to_data(), separators=(",", ":")).encode()) + packer.flush()
    return f"numdino{VERSION}={_written_name(pupil)}={b32encode(packed).decode().rstrip('=').lower()}=end"


def find(text: str) -> Iterator[Pupil | Damaged]:
    """Every hand-in in `text`, whatever else it holds."""
    line = 1
    for piece in _START.split(text):
        if match := _HAND_IN.match(piece):
            name = printable(match[2])
            if int(match[1]) > VERSION:
                yield Damaged(name, line, _NEWER)
            else:
                yield _unpack(match[3] or "") or Damaged(
                    name, line, "was damaged on the way" if match[4] else "is cut short"
                )
        line += piece.count("\n")


def _unpack(middle: str) -> Pupil | None:
    signs = re.sub(r"[\s>]", "", middle)
    unpacker = zlib.decompressobj(zdict=_USUAL)
    try:
        unpacked = unpacker.decompress(b32decode(signs + "=" * (-len(signs) % 8), casefold=True), _LARGEST)
        return Pupil.from_data(json.loads(unpacked)) if unpacker.eof else None
    except (zlib.error, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
