import json
from pathlib import Path

import pytest

from numdino import Game, Rules

SAMPLE = (Path(__file__).parents[1] / "samples" / "game-v1.json").read_text()


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        "\ufeff" + SAMPLE,
        SAMPLE.replace(", ", ",\r\n"),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
    ],
)
def test_version_1_opens_whole_however_it_was_saved(text):
    game = Game.from_json(text)
    assert game.rules == Rules(pairs=2, dinosaurs=1, extra_turn=True)
    assert (game.piles, game.figure, game.player, game.view.first) == ((2, 0), 1, 0, 0)


def changed(**changes):
    return json.dumps(json.loads(SAMPLE) | changes)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (SAMPLE[:40], "not JSON"),
        ("[" * 50_000, "not JSON"),
        (" " * 200_000, "limit of 100,000"),
        ("[]", "numdino-game"),
        (None, "JSON text"),
        (changed(version=2), "version 2"),
        (changed(flips=[1, 1]), "already face up"),
        (changed(flips="01"), "not a list"),
        (changed(layout="N1 D"), "Q1 is missing"),
        (changed(players=9), "players"),
        (SAMPLE.replace("starter", "first"), "no 'starter'"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_broken_save_says_what_is_wrong(text, why):
    with pytest.raises(ValueError, match=f"cannot open this saved game.*{why}"):
        Game.from_json(text)
