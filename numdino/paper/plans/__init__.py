"""The lesson plans: a Markdown file each, beside this one.

A plan has a title, an idea, and a `##` heading for each section. A `###` heading in a section is a step, with
its minutes in brackets, and a section with steps is a lesson.
A step's last line may hold links: `[Pupils](page?query)` for the class,
`[Projector](page?query)` for the teacher's own screen, and `[Results](view)` for a view of her class.
A paragraph of a step that begins with `Answer:` is folded on the screen, as are the sections after the steps,
and each lesson of a plan that has several.
Whatever stands in braces is computed: see `numbers.py`.
Each heading and each paragraph is one sentence of the catalogues.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import NamedTuple
from urllib.parse import parse_qsl

from numdino.language import N_, _, catalogue, formatted, language

AGES = {
    "counting": N_("Ages 4 to 7"),
    "chance": N_("Ages 11 to 14"),
    "unit": N_("Ages 11 to 14, a unit"),
    "model": N_("Ages 15 and up"),
}

_ANSWER = re.compile(r"\n\n(?=Answer:)|\Z")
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
    answer: str
    """The end of `text`, from `Answer:` on."""

    @property
    def time(self) -> str:
        return _("{start}–{end} min", start=self.start, end=self.end)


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
    def lessons(self) -> list[Section]:
        return [section for section in self.sections if section.steps]

    @property
    def minutes(self) -> int:
        """Of one lesson."""
        return self.steps[-1].end

    @property
    def lead(self) -> str:
        if (lessons := len(self.lessons)) > 1:
            told = {"ages": self.ages, "lessons": lessons, "minutes": self.minutes}
            return _("{ages}: {lessons} lessons of {minutes} minutes.", **told)
        return _("{ages}, {minutes} minutes.", ages=self.ages, minutes=self.minutes)


def _split(text: str, hashes: str) -> tuple[str, list[tuple[str, str]]]:
    """What comes before the first heading of that rank, and each heading with its text."""
    before, *parts = (part.strip() for part in re.split(rf"^{hashes} (.*)$", text, flags=re.MULTILINE))
    return before, list(zip(parts[::2], parts[1::2], strict=True))


def _step(heading: str, text: str, start: int, say: Callable[[str], str]) -> Step:
    title, minutes = heading.removesuffix(" min)").rsplit(" (", 1)
    links = {whose: (target, dict(parse_qsl(query))) for whose, target, query in _LINK.findall(text)}
    page, link = links.get("Projector") or links.get("Pupils") or ("", {})
    view = links.get("Results", [""])[0]
    title, (task, answer) = say(title), map(say, _ANSWER.split(_LINK.sub("", text), maxsplit=1))
    text = f"{task}\n\n{answer}".strip()
    return Step(title, start, start + int(minutes), text, page, link, "Projector" in links, view, answer)


def _section(title: str, text: str, say: Callable[[str], str]) -> Section:
    before, parts = _split(text, "###")
    section = Section(say(title), say(before), steps := list[Step]())
    for heading, step in parts:
        steps.append(_step(heading, step, steps[-1].end if steps else 0, say))
    return section


def _read(name: str, said: Callable[[str], str]) -> Plan:
    """`said` gives the words for one heading or paragraph."""

    def say(text: str) -> str:
        return "\n\n".join(map(said, filter(None, text.strip().split("\n\n"))))

    [(title, body)] = _split((files(__name__) / f"{name}.md").read_text(encoding="utf-8"), "#")[1]
    idea, sections = _split(body, "##")
    topic = "counting" if name == "counting" else "probability"
    return Plan(say(title), _(AGES[name]), say(idea), [_section(*one, say) for one in sections], topic)


def sentences(name: str) -> list[str]:
    """The English of that plan, for the catalogues."""
    found: list[str] = []

    def note(sentence: str) -> str:
        found.append(sentence)
        return sentence

    _read(name, note)
    return found


class _Numbers(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return formatted(value, format_spec)


def plan(name: str) -> Plan:
    """One of `AGES`, in the current language."""
    return _plan(name, language.get())


@cache
def _plan(name: str, lang: str) -> Plan:
    from numdino.paper.plans.numbers import numbers

    values = numbers()
    return _read(name, lambda english: _Numbers().vformat(catalogue(lang).gettext(english), (), values))
