"""A pupil's work as a text that survives a chat, a form or an email: `numdino2=Zoe=…=end`.

The middle is her `to_data` as JSON, compressed by zlib (which adds a checksum), in lower-case Base32. It may
be broken over lines. The name before it is only there to be read, and to tell whose a damaged one is.
"""

import email
import email.policy
import json
import re
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterable, Iterator
from html import unescape
from typing import NamedTuple

from numdino.language import N_, _
from numdino.pupils.old_work import old_pupils
from numdino.pupils.pupil import VERSION, Pupil, printable
from numdino.pupils.record import LARGEST_RECORD, UNREADABLE

_LARGEST = 3 * LARGEST_RECORD  # bytes, unpacked: JSON within JSON is longer
# Both ends must have these very bytes, so they belong to the format.
_USUAL = (
    rb'"progress:level\": \"run\": \"look\": \"due\": [], \"recent\": [[true, false]], \"answers\": [['
    rb'"result:20{\"version\": 1, \"game_id\": \"g\", \"date\": \"20\", \"pairs\": , \"board_pairs\": 10, '
    rb"\"board_dinosaurs\": 5, \"extra_turn\": 0, \"end_at_last_pair\": 0, \"players\": 1, \"opponent\": "
    rb'\"\", \"piles\": \"\", \"turns\": , \"outcome\": \"loss\", \"shuffle\": \"s\"}",'
    rb'"course::prediction::exercise:":"{\"version\": 2, \"typed\": \"\", \"wrong\": 0, \"helps\": 0, '
    rb'\"tries\": []}",{"version":1,"id":"","name":"","number":null,"count":1,"entries":{"'
)
# Editors and chats put these into a long word. A mail program may also quote each line with ">".
_INVISIBLE = r"\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_HAND_IN = re.compile(r"numdino(\d{1,4})=([^=]{0,60})(?:=([a-z2-7\s>]*+)(=[\s>]*end)?)?", re.IGNORECASE)
_START = re.compile(r"(?=numdino\d{1,4}=)", re.IGNORECASE)
_MAIL_HEADER = re.compile(r"^(?:MIME-Version|Content-Transfer-Encoding):", re.IGNORECASE | re.MULTILINE)

_NEWER = N_("{source}, line {line}: the hand-in of {name} needs a newer numdino.")
_DAMAGED = N_("{source}, line {line}: the hand-in of {name} was damaged on the way.")
_CUT_SHORT = N_("{source}, line {line}: the hand-in of {name} is cut short.")


class Damaged(NamedTuple):
    name: str
    line: int
    reason: str

    def told(self, source: str, others: "Iterable[Pupil | Damaged]") -> str:
        """`others` is what came with it."""
        told = _(self.reason, source=source, line=self.line, name=self.name or "?")
        if self.name and any(isinstance(one, Pupil) and _written_name(one) == self.name for one in others):
            return f"{told} {_('A whole one with that name came too, and was read.')}"
        return told if self.reason == _NEWER else f"{told} {_('Ask for it again, perhaps as a file.')}"


def _written_name(pupil: Pupil) -> str:
    return "-".join(re.findall(r"[^\W_]+", pupil.label))[:40]


def write(pupil: Pupil) -> str:
    packer = zlib.compressobj(9, zdict=_USUAL)
    packed = packer.compress(json.dumps(pupil.to_data(), separators=(",", ":")).encode()) + packer.flush()
    return f"numdino{VERSION}={_written_name(pupil)}={b32encode(packed).decode().rstrip('=').lower()}=end"


def find(text: str) -> Iterator[Pupil | Damaged]:
    """Every hand-in in `text`, whatever else it holds. It may be a saved email."""
    line = 1
    for piece in _START.split(re.sub(f"[{_INVISIBLE}]", "", _mail_text(text) or text)):
        if match := _HAND_IN.match(piece):
            name = printable(match[2].partition("\n")[0])
            if int(match[1]) > VERSION:
                yield Damaged(name, line, _NEWER)
            elif pupils := _unpack(match[3] or ""):
                yield from pupils
            else:
                yield Damaged(name, line, _DAMAGED if match[4] else _CUT_SHORT)
        line += piece.count("\n")


def without_hand_ins(text: str) -> str:
    """The lines of `text` that are no part of a hand-in, and empty lines in place of the others."""
    if _mail_text(text):
        return ""
    text = re.sub(f"[{_INVISIBLE}]", "", text)
    gone: set[int] = set()
    line = 0
    for piece in _START.split(text):
        if match := _HAND_IN.match(piece):
            gone.update(range(line, line + 1 + (match[0].count("\n") if match[4] else 0)))
        line += piece.count("\n")
    return "\n".join("" if number in gone else one for number, one in enumerate(text.split("\n")))


def _mail_text(text: str) -> str:
    """The body and the attached texts, if this is an email as a mail program saves it."""
    if not _MAIL_HEADER.search(text.lstrip().replace("\r\n", "\n").partition("\n\n")[0]):
        return ""
    mail = email.message_from_bytes(text.lstrip().encode(errors="replace"), policy=email.policy.default)
    parts = [part for part in mail.walk() if not part.is_multipart()]
    has_plain_body = mail.get_body(("plain",)) is not None
    texts = []
    for part in parts:
        content = part.get_payload(decode=True)
        # The hand-in itself is ASCII.
        one = content.decode(errors="replace") if isinstance(content, bytes) else ""
        if part.get_content_type() != "text/html":
            texts.append(one)
        elif not has_plain_body:
            texts.append(unescape(re.sub(r"<[^<>]*>", "", one)))
    return "\n".join(texts)


def _unpack(middle: str) -> list[Pupil]:
    signs = re.sub(r"[\s>]", "", middle)
    unpacker = zlib.decompressobj(zdict=_USUAL)
    try:
        unpacked = unpacker.decompress(b32decode(signs + "=" * (-len(signs) % 8), casefold=True), _LARGEST)
        data = json.loads(unpacked if unpacker.eof else b"")
        return old_pupils(data) if data["version"] == 1 else [Pupil.from_data(data)]
    except (zlib.error, *UNREADABLE):
        return []
