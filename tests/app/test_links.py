import re
import subprocess
from urllib.parse import unquote

import pytest

from numdino.app.cli import main
from tests.serving import REPOSITORY


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com/Her-School/dino.v2",
        "https://github.com/Her-School/dino.v2.git/",
        "https://her:secret@github.com/Her-School/dino.v2.git",
        "git@github.com:Her-School/dino.v2.git",
        "ssh://git@github.com/Her-School/dino.v2",
        "github.com/Her-School/dino.v2",
        "Her-School/dino.v2",
        "https://github.com/Her-School/dino.v2?tab=readme-ov-file",
        "https://github.com/Her-School/dino.v2#readme",
        "https://github.com/Her-School/dino.v2/blob/main/README.md",
        "https://github.com/Her-School/dino.v2/settings/pages",
    ],
)
def test_every_way_to_write_a_repository_gives_its_links(url, capsys):
    assert main(["links", url]) == 0
    out = capsys.readouterr().out
    assert (
        "(https://mybinder.org/v2/gh/Her-School/dino.v2/HEAD?urlpath=voila%2Frender%2Fnotebooks%2Fst" in out
    )
    assert out.endswith(" https://her-school.github.io/dino.v2/\n") and "secret" not in out


def test_a_branch_and_an_owners_own_site(capsys):
    main(["links", "https://github.com/her/her.github.io/tree/year/5"])
    out = capsys.readouterr().out
    assert "/gh/her/her.github.io/year%2F5?" in out and out.endswith(" https://her.github.io/\n")
    assert "the branch year/5. If the end of that is a folder" in out


@pytest.mark.parametrize("rest", ["", "/", "/notebooks", "/notebooks/week%201", "?tab=readme-ov-file"])
def test_the_folder_of_lessons_is_not_part_of_the_branch(rest, capsys):
    main(["links", f"https://github.com/her/fork/tree/main{rest}"])
    out = capsys.readouterr().out
    assert "/gh/her/fork/main?" in out and "at the branch main.\n" in out


def test_the_default_is_the_git_remote(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "-q"], check=True)
    assert main(["links"]) == 1
    assert "no git remote called origin" in capsys.readouterr().err
    subprocess.run(["git", "remote", "add", "origin", "git@github.com:her/fork.git"], check=True)
    assert main(["links"]) == 0
    assert "/gh/her/fork/HEAD?" in capsys.readouterr().out


@pytest.mark.parametrize(
    "url", ["", "https://her:secret@school.example/her/fork", "https://github.com/her", "gitlab/her/fork"]
)
def test_what_is_not_on_github_is_refused(url, capsys):
    assert main(["links", url]) == 1
    error = capsys.readouterr().err
    assert "is not a repository on GitHub" in error and "secret" not in error


def test_the_links_open_notebooks_that_we_have(capsys):
    main(["links", "her/fork"])
    paths = re.findall(r"notebooks%2F[\w.-]+", capsys.readouterr().out)
    assert paths and all((REPOSITORY / unquote(path)).is_file() for path in paths)


def test_the_readme_shows_the_badges_as_they_are_printed(capsys):
    main(["links", "OWNER/REPO"])
    badges = re.findall(r"(?m)^\[!.*", capsys.readouterr().out)
    assert badges == re.findall(r"(?m)^\[!.*", (REPOSITORY / "README.md").read_text("utf-8"))
