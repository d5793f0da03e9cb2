"""What earlier releases left in a browser arrives with the right pupil."""

import json

import pytest

from numdino.pupils import hand_ins
from numdino.pupils.old_browser import pupils_of_browser
from numdino.pupils.record import Record
from tests.serving import REPOSITORY

OLD = REPOSITORY / "tests" / "samples" / "stored-7b93546"


def stores(name):
    sample = json.loads((OLD / f"browser-{name}.json").read_text("utf-8"))
    return [
        {
            key.removeprefix("numdino:"): text
            for key, text in sample[store].items()
            if key.startswith("numdino:")
        }
        for store in ("localStorage", "sessionStorage")
    ]


def data_of(pupil):
    return {name.rpartition("@")[0]: json.loads(text)[1] for name, text in pupil["record"].items()}


def test_each_animal_is_a_pupil_and_the_rest_stays_with_the_one_who_handed_in():
    device, tab = stores("home")
    zoe, frog, cat = pupils_of_browser(device, tab)
    assert [pupil["picture"] for pupil in (zoe, frog, cat)] == [0, 2, 3]
    assert data_of(frog) == {"progress": json.loads(device["progress:frog"])}
    assert data_of(cat) == {"progress": json.loads(device["progress:cat"])}
    work = {
        key: json.loads(text)
        for key, text in device.items()
        if key.startswith(("course:", "question:", "result:"))
    }
    assert data_of(zoe) == work | {"name": {"name": "Zoë"}}
    assert list(frog["tab"]) == ["round:how-many,,"] and zoe["tab"] | frog["tab"] == tab


def test_each_child_of_a_class_keeps_her_secret_and_only_her_own_work():
    device, tab = stores("tablet")
    children = json.loads(device["class:6X9FBP"])["children"]
    ada, ben = pupils_of_browser(device, tab)
    for pupil, child, name, guess in zip((ada, ben), children, ("Ada", "Ben"), ("10%", "70%"), strict=True):
        (joined,) = pupil["classes"]
        assert (joined["code"], joined["secret"], pupil["ids"][0]) == ("6X9FBP", child["secret"], child["id"])
        assert data_of(pupil)["name"] == {"name": name}
        assert data_of(pupil)["course:quiz:prediction:pair"]["typed"] == guess
        assert len(pupil["record"]) == len(child["entries"])
    assert any(key.startswith("game:") for key in ben["tab"])


def test_an_old_hand_in_adds_nothing_to_the_same_work_from_the_browser():
    ben = pupils_of_browser(*stores("tablet"))[1]
    *_, handed = hand_ins.find((OLD / "hand-ins.txt").read_text("utf-8"))
    record = Record(ben["record"])
    work = Record(
        {name: text for name, text in handed.record.entries.items() if not name.startswith("name@")}
    )
    assert handed.id in ben["ids"] and work.entries and not record.merge(work)


def test_work_that_start_again_had_cleared_comes_back_from_her_class():
    device, tab = stores("tablet")
    cleared = {key: text for key, text in device.items() if not key.startswith("course:")}
    assert pupils_of_browser(cleared, tab)[0]["record"] == pupils_of_browser(device, tab)[0]["record"]


@pytest.mark.parametrize("text", ["{", "[]", "null", '{"id": 7, "children": [{"id": "a"}]}'])
@pytest.mark.parametrize("key", ["pupil", "class:6X9FBP", "progress:fox", "@2:pupil"])
def test_one_unreadable_key_costs_no_other(key, text):
    device, tab = stores("tablet")
    ada, ben = pupils_of_browser(device | {key: text}, tab)
    assert [data_of(one)["course:quiz:prediction:pair"]["typed"] for one in (ada, ben)] == ["10%", "70%"]
    assert ada["device"].get("damaged:progress:fox") == (text if key == "progress:fox" else None)
