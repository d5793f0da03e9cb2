import pytest

from numdino.widgets.course import folder
from tests.app.classes.helpers import Server
from tests.app.helpers import write_notebook
from tests.class_clients import QUIZ
from tests.widgets.teacher.helpers import Room, Window, set_clock


@pytest.fixture(scope="session")
def quiz_folder(tmp_path_factory):
    found = write_notebook(tmp_path_factory.mktemp("served"), "quiz", QUIZ)
    for name in ("play", "count", "start"):
        write_notebook(found, name, "1")
    assert not folder.outline("quiz", found).problem
    return found


@pytest.fixture(params=["server", "browser"])
def window(request, quiz_folder, monkeypatch, tmp_path):
    """Her page with each of the two stores. The server is the real one, without its sockets."""
    monkeypatch.chdir(quiz_folder)
    if request.param == "browser":
        yield Window(None)
        return
    monkeypatch.setenv("NUMDINO_ROOM_URL", "http://laptop.example:8866/")
    server = set_clock(Server(tmp_path))
    yield Window(server)
    server.registry.database.close()


@pytest.fixture
def room(window):
    return Room(window)
