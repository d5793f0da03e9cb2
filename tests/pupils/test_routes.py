"""Random work on several devices, sent by all four routes in any order, makes one and the same record."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

import numdino
from numdino.pupils import hand_ins, saved_class
from numdino.pupils.classes import Class, card_of, listed_pupil
from numdino.pupils.pupil import Pupil
from numdino.pupils.record import Record
from tests.app.classes.helpers import Server
from tests.class_clients import Child, Teacher

KEYS = ("name", "question:a", "course:x:exercise:b", "count:1", "count:2", "result:a", "result:b")


class School:
    def __init__(self, folder):
        self.teacher = Teacher(Server(folder))
        self.pupils = [listed_pupil(name, self.teacher.secret) for name in ("Ada", "Ben")]
        self.teacher.look(*({"do": "add", "pupil": one.to_data()} for one in self.pupils))

    def live(self, pupil, record):
        child = Child(self.teacher.send, "", card=card_of(pupil, self.teacher.secret))
        assert "pupil" in child.tell(record.entries)
        return child.record

    def hand_in(self, pupil, record):
        (read,) = hand_ins.find(hand_ins.write(Pupil(pupil.id, record=record)))
        self.teacher.look({"do": "hand-in", "pupil": read.to_data()})

    def progress_file(self, pupil, record):
        """To a device that has other work of hers, and from there to the class."""
        device = self.live(pupil, Record())
        device.merge(Record.from_data(json.loads(json.dumps(record.entries))))
        self.live(pupil, device)

    def saved_class(self, pupil, record):
        elsewhere = Class("elsewhere", pupils={pupil.id: Pupil(pupil.id, record=record)})
        saved = saved_class.read(
            "class.xlsx", saved_class.write(saved_class.SavedClass(elsewhere, {}), [], [])
        )
        self.teacher.look(*({"do": "add", "pupil": one.to_data()} for one in saved.found.pupils.values()))


@pytest.mark.parametrize("seed", range(4))
def test_every_route_and_order_gives_the_same_record(tmp_path, seed):
    rng, school = random.Random(seed), School(tmp_path)
    devices = [(pupil, f"device{number}", Record()) for pupil in school.pupils for number in range(3)]
    last_written, copies = {}, []
    for number in range(80):
        pupil, device, record = rng.choice(devices)
        key = rng.choice(KEYS)
        last_written[pupil.id, key, device] = data = {"name": f"work {number}" + "!" * rng.randrange(9)}
        record.write(key, data, device)
        if rng.random() < 0.1:
            record.merge(school.live(pupil, record))
        if rng.random() < 0.15:
            copies.append((pupil, Record(dict(record.entries))))
    copies += [(pupil, record) for pupil, _, record in devices]
    copies += rng.choices(copies, k=6)
    rng.shuffle(copies)
    routes = (school.live, school.hand_in, school.progress_file, school.saved_class)
    for number, (pupil, copy) in enumerate(copies):
        routes[number % 4](pupil, copy)
    school.teacher.look()
    assert last_written == {
        (pupil.id, *name.split("@")): json.loads(text)[1]
        for pupil in school.teacher.found.pupils.values()
        for name, text in pupil.record.entries.items()
    }
    for pupil, _, record in devices:
        record.merge(school.live(pupil, record))
        assert record == school.teacher.found.pupils[pupil.id].record


@pytest.mark.skipif(not shutil.which("node"), reason="it needs Node.js")
def test_the_browser_merges_as_python_does():
    rng = random.Random(1)
    texts = [
        json.dumps([rng.choice([-(10**15), 1, 2, 10]), rng.choice(["a", "b", "ab", "é", 1])])
        for _ in range(40)
    ]
    source = (Path(numdino.__file__).parent / "widgets/base/js/record.js").read_text("utf-8")
    script = "\n".join(line for line in source.splitlines() if not line.startswith("import "))
    script += f"\nconst texts = {json.dumps(texts)};"
    script += "console.log(JSON.stringify(texts.map(a => texts.map(b => isLater(a, b)))))"
    printed = subprocess.run(
        ["node", "--input-type=module"], input=script, capture_output=True, text=True, check=True
    )
    assert json.loads(printed.stdout) == [
        [Record({"name@x": old}).merge(Record({"name@x": new})) for old in texts] for new in texts
    ]
