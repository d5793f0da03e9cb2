"""The lesson plans: a Markdown file each, beside this one.

A plan has a title, an idea, and a `##` heading for each section. A `###` heading in a section is a step, with
its minutes in brackets. A step's last line may hold links: `[Pupils](page?query)` for the class,
`[Projector](page?query)` for the teacher's own screen, and `[Results](view)` for a view of her class.
A paragraph of a step that begins with `Answer:` is folded on the screen, as are the sections after the steps.
Whatever stands in braces is computed: see `numbers.py`.
"""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import parse_qsl

AGES = {"counting": "Ages 4 to 7", "chance": "Ages 11 to 14", "model": "Ages 15 and up"}

_LINK = re.compile(r"\[(Pupils|Projector|Results)\]\(([^?)]+)\??([^)]*)\)")


class Step(NamedTuple):
    title: str
    start: int
    end: int
    text: str
    page: str
    link: dict[str, str]
    on_projector: bool
    """Whether she opens the page herself, and not the pupils."""
    view: str

    @property
    def time(self) -> str:
        return f"{self.start}–{self.end} min"


class Section(NamedTuple):
    title: str
    text: str
    steps: list[Step]


@dataclass(frozen=True)
class Plan:
    title: str
    ages: str
    idea: str
    sections: list[Section]
    topic: str
    """Of its worksheet."""

    @property
    def steps(self) -> list[Step]:
        return [step for section in self.sections for step in section.steps]

    @property
    def minutes(self) -> int:
        return self.steps[-1].end


def _split(text: str, hashes: str) -> tuple[str, list[tuple[str, str]]]:
    """What comes before the first heading of that rank, and each heading with its text."""
    before, *parts = (part.strip() for part in re.split(rf"^{hashes} (.*)$", text, flags=re.MULTILINE))
    return before, list(zip(parts[::2], parts[1::2], strict=True))


def _step(heading: str, text: str, start: int) -> Step:
    title, _, minutes = heading.removesuffix(" min)").rpartition(" (")
    links = {whose: (target, dict(parse_qsl(query))) for whose, target, query in _LINK.findall(text)}
    page, link = links.get("Projector") or links.get("Pupils") or ("", {})
    view, _ = links.get("Results", ("", {}))
    text = _LINK.sub("", text).strip()
    return Step(title, start, start + int(minutes), text, page, link, "Projector" in links, view)


def _section(title: str, text: str) -> Section:
    before, parts = _split(text, "###")
    steps: list[Step] = []
    for heading, step in parts:
        steps.append(_step(heading, step, steps[-1].end if steps else 0))
    return Section(title, before, steps)


@cache
def plan(name: str) -> Plan:
    """One of `AGES`."""
    from numdino.paper.plans.numbers import numbers

    source = (files(__name__) / f"{name}.md").read_text(encoding="utf-8")
    _, [(title, body)] = _split(source.format_map(numbers()), "#")
    idea, sections = _split(body, "##")
    topic = "counting" if name == "counting" else "probability"
    return Plan(title, AGES[name], idea, [_section(*section) for section in sections], topic)
