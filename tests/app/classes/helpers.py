import json

from numdino.app.classes.database import Database, file_in
from numdino.app.classes.registry import Registry
from tests.class_clients import directly


class Server:
    """One that can be restarted, with a clock that is set by hand."""

    def __init__(self, folder):
        self.now, self.path = 1_800_000_000.0, file_in(folder / "data")
        self.registry = Registry(Database(self.path), lambda: self.now)

    def restart(self):
        self.registry.database.close()
        self.registry = Registry(Database(self.path), lambda: self.now)

    def __call__(self, to, message):
        return directly(self.registry)(to, message)


def work(teacher):
    """By pupil, the data of her entries as the teacher sees it now."""
    teacher.look()
    return {
        pupil.id: [json.loads(text)[1] for _, text in sorted(pupil.record.entries.items())]
        for pupil in teacher.found.pupils.values()
    }
