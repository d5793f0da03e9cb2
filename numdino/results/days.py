"""The day on which a game was played, and which days are this lesson's."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from functools import lru_cache

from numdino.language import _

_DATE = re.compile(r"(\d{1,4})([-/.])(\d{1,2})\2(\d{1,4})")
_ISO = re.compile(r"\d{4}-\d\d-\d\d")


@lru_cache(maxsize=4096)
def day_of(text: str) -> str:
    """As 2026-12-25. A date that could be two days, as 01/02/2026, stays as written; no date gives ""."""
    match = _DATE.search(text[:40])
    if not match:
        return ""
    first, second, third = int(match[1]), int(match[3]), int(match[4])
    year = third if third > 99 else 2000 + third
    if len(match[1]) == 4:
        parts = first, second, third
    elif match[2] == "." or first > 12 or first == second:
        parts = year, second, first
    elif second > 12:
        parts = year, first, second
    else:
        return match[0]
    try:
        return date(*parts).isoformat()
    except ValueError:
        return match[0].replace("-", "/")


def day_name(day: str) -> str:
    if not _ISO.fullmatch(day):
        return day
    when = date.fromisoformat(day)
    months = _("January February March April May June July August September October November December")
    return _("{day} {month} {year}", day=when.day, month=months.split()[when.month - 1], year=when.year)


def this_lesson(days: Mapping[str, set[str]]) -> set[str]:
    """`days` says who played on each. The latest day counts; if that cannot be told, all of them do."""
    if not days or not all(map(_ISO.fullmatch, days)):
        return set(days)
    # One tablet's clock may be years ahead. Another time zone is at most a day ahead.
    tomorrow = (date.today() + timedelta(1)).isoformat()
    latest = max([day for day in days if day <= tomorrow] or days)
    # Other pupils on the day before had another clock. A second lesson would have the same pupils.
    before = date.fromordinal(max(date.fromisoformat(latest).toordinal() - 1, 1)).isoformat()
    return {latest, before} if before in days and days[before].isdisjoint(days[latest]) else {latest}
