"""A hand-in reads as it was written, whatever carried it, and lands on the right pupil."""

import json
import textwrap
from email.message import EmailMessage
from pathlib import Path

import pytest

from numdino.pupils import hand_ins
from numdino.pupils.classes import Class, listed_pupil
from numdino.pupils.old_work import old_pupils
from numdino.pupils.pupil import Pupil, tidy_name

SAMPLES = Path(__file__).parents[1] / "samples"


def pupil(pupil_id="a1", name="Zoë", games=3, **more):
    made = Pupil(pupil_id, **more)
    made.record.write("name", {"name": name}, pupil_id)
    for game in range(games):
        made.record.write(f"result:{pupil_id}{game}", {"pairs": game}, pupil_id)
    return made


def hand_in(to, *pupils):
    for one in pupils:
        (read,) = hand_ins.find(hand_ins.write(one))
        to.apply({"do": "hand-in", "pupil": read.to_data()})
    return [one.label for one in to.pupils.values()]


def mail(text, **how):
    message = EmailMessage()
    message["Subject"] = "Homework"
    if how.pop("attached", False):
        message.set_content("Here it is.")
        message.add_attachment(
            text.encode(), maintype="application", subtype="octet-stream", filename="a.txt"
        )
    else:
        message.set_content(f"Grüße! {text}", **how)
    return message.as_string()


@pytest.mark.parametrize(
    "carry",
    [
        lambda text: f"[09:14] Zoë: here you are {text} bye",
        lambda text: "\r\n> ".join(textwrap.wrap(text, 37)),
        lambda text: "\u200b".join(textwrap.wrap(text, 5)),
        lambda text: "\u200e" + "\xad".join(text) + "\ufeff",
        lambda text: "\xa0".join(textwrap.wrap(text, 60)),
        lambda text: mail(text, cte="quoted-printable"),
        lambda text: mail(text, cte="base64"),
        lambda text: mail(text, attached=True),
        lambda text: mail(f"<p>{'<wbr>'.join(textwrap.wrap(text, 20))}</p>", subtype="html"),
    ],
)
def test_it_survives_the_way(carry):
    assert list(hand_ins.find(carry(hand_ins.write(pupil())))) == [pupil()]


def test_damage_is_named_with_its_line():
    text = hand_ins.write(pupil())
    found = list(
        hand_ins.find(f"{text[:-30]}\n{text[:40]}{text[48:]}\n{text.replace('numdino2', 'numdino9')}")
    )
    assert [one.told("Paste", found) for one in found] == [
        "Paste, line 1: the hand-in of Zoë is cut short. Ask for it again, perhaps as a file.",
        "Paste, line 2: the hand-in of Zoë was damaged on the way. Ask for it again, perhaps as a file.",
        "Paste, line 3: the hand-in of Zoë needs a newer numdino.",
    ]


def test_what_else_a_paste_holds_is_left_on_its_lines():
    text = "\n".join(textwrap.wrap(hand_ins.write(pupil()), 100))
    rest = hand_ins.without_hand_ins(f"Zoë wrote: {text}\npupil,pairs\nA,3")
    assert rest == "\n" * (text.count("\n") + 1) + "pupil,pairs\nA,3"


def test_a_new_name_makes_no_new_pupil_and_the_teachers_name_stays():
    found, zoe = Class("c"), pupil()
    early = pupil()
    zoe.record.write("name", {"name": "Zoë Lind"}, "a1")
    assert hand_in(found, early, zoe, early) == ["Zoë Lind"]
    found.apply({"do": "rename", "id": "a1", "name": "Zoë L."})
    assert hand_in(found, zoe, pupil("b2")) == ["Zoë L.", "Zoë"]


def test_a_card_puts_it_on_her_pupil_with_what_she_handed_in_before_she_had_it():
    found, listed = Class("c"), listed_pupil("Ada", "secret")
    found.add(listed)
    assert hand_in(found, pupil(), pupil(listed.id, ids=["a1"]), pupil()) == ["Ada"]
    assert len(list(found.pupils[listed.id].record.under("result:", dict))) == 6


def test_names_keep_their_half_spaces_and_lose_what_reorders_a_page():
    assert tidy_name(" علی\u200cرضا\t") == "علی\u200cرضا"
    assert tidy_name("A\u202ed\u200ba\x00L") == "Ada L"


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_opens(version):
    (zoe,) = hand_ins.find((SAMPLES / f"hand-in-v{version}.txt").read_text("utf-8"))
    assert zoe.label == "Zoë"
    assert [game["pairs"] for _, game in zoe.record.under("result:", dict)] == [2]
    assert [answer["typed"] for answer in zoe.record.all("course:quiz:exercise:ways", dict)] == ["110"]
    assert [progress["answers"] for progress in zoe.record.all("progress", dict)] == [[[3, 3, 3]]]


def old(entries, **more):
    texts = {key: json.dumps(data) for key, data in entries.items()}
    return old_pupils(
        {"version": 1, "id": "a1", "name": "", "number": None, "count": 1, "entries": texts} | more
    )


def test_in_version_1_the_answer_that_went_further_wins_whatever_its_count():
    def answer(typed, *tries):
        return {"question:a": {"version": 2, "typed": typed, "wrong": len(tries), "helps": 0, "tries": tries}}

    (early,), (late,) = old(answer("121", "121"), count=10**9), old(answer("9", "121"), count=2)
    assert not late.record.merge(early.record) and early.record.merge(late.record)


def test_in_version_1_each_animal_is_a_child_and_counts_once():
    fox, cat = ({f"progress:{name}": {"id": name, "answers": [[1, 1, 1]]}} for name in ("fox", "cat"))
    found = Class("c")
    assert hand_in(found, *old(fox | cat), *old(cat, id="b2", name="Cleo")) == ["Fox & Star", "Cleo"]
    assert [len(one.record.all("progress", dict)) for one in found.pupils.values()] == [1, 1]
