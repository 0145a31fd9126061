import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.live.archive import Archive
from companion.live.session import Session
from companion.storage.games import FILE_NAME, FORMAT, GameStore, PlayerRecord
from companion.storage.tables import load_table
from tests.support.refereeing import ANN_WINS, setup

TURN = "Ben, bear or deer | grizzly | right | lager"
NOBODY = 65534


def played(script, session=None, folder=None, **options):
    if session is None:
        session = Session(Archive(GameStore(folder)))
        session.start(setup(**options))
    for line in script.split("|"):
        session.type(line)
    return session


def resumed(game=None, folder=None):
    session = Session(Archive(GameStore(folder)))
    session.resume(game)
    return session


def history(session):
    return [line["text"] for line in session.view()["game"]["history"]]


def test_a_game_resumes_with_its_history_undo_and_redo():
    first = played(f"{TURN} | undo", players="José,O'Brien\"; DROP TABLE games--=Ben,李明")
    second = resumed()
    assert history(second) == history(first)
    assert len(history(played("redo", second))) == 4


def test_an_open_gap_survives_a_restart():
    played("bear or deer | grizzly | right | lager")
    assert played("Chloe", resumed()).view()["game"]["players"][2]["tableau"] == ["bear", "beer"]


def test_a_game_keeps_the_phrases_that_it_was_played_with():
    session = played("Ben, bear or deer")
    session.act(lambda referee: referee.change_phrases(load_table("family")))
    assert resumed().view()["game"]["table"] == session.view()["game"]["table"]


def test_standings_count_finished_games_and_each_rematch():
    played(f"{ANN_WINS} | rematch | Ann | {ANN_WINS} | rematch | Ann | {TURN}")
    played(ANN_WINS, players="ann,Ben,Zoë")
    assert GameStore().standings() == [
        PlayerRecord("ann", 3, 3),
        PlayerRecord("Zoë", 1, 0),
        PlayerRecord("Chloe", 2, 0),
        PlayerRecord("Ben", 3, 0),
    ]
    assert [game.id for game in GameStore().recent(unfinished=True)] == [3]


def test_a_deleted_game_is_gone_with_its_moves(companion_home):
    played(TURN)
    GameStore().delete(1)
    with closing(sqlite3.connect(companion_home / FILE_NAME)) as database:
        assert database.execute("SELECT count(*) FROM events").fetchone() == (0,)
    for missing in (1, 10**30):
        with pytest.raises(CompanionError, match="no saved game"):
            GameStore().delete(missing)


def test_two_copies_that_carry_on_one_game_both_keep_their_moves():
    first = played("Ben, bear or deer")
    second = resumed()
    played("grizzly", first)
    played("lager | right", second)
    assert [history(resumed(game)) for game in (1, 2)] == [history(first), history(second)]


def test_a_locked_database_catches_up_afterwards(companion_home, monkeypatch):
    monkeypatch.setattr("companion.storage.games.WAIT_FOR_OTHER_COPY", 0.01)
    session = played("Ben, bear or deer")
    with closing(sqlite3.connect(companion_home / FILE_NAME)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "locked" in played("grizzly", session).notices["saving"]
    assert played("right", session).notices == {}
    assert history(resumed()) == history(session)


@pytest.mark.parametrize("start", [0, 100, 4096])
def test_a_damaged_database_is_kept_aside_and_the_game_is_saved_afresh(companion_home, start):
    session = played("Ben, bear or deer")
    path = companion_home / FILE_NAME
    damaged = path.read_bytes()[:start].ljust(path.stat().st_size, b"\xa5")
    path.write_bytes(damaged)
    assert "kept aside" in played("grizzly", session).notices["damage"]
    (aside,) = companion_home.glob("games-damaged-*")
    assert aside.read_bytes() == damaged
    assert history(resumed()) == history(session)


def test_a_newer_database_is_left_untouched_and_play_goes_on(companion_home):
    path = companion_home / FILE_NAME
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = path.read_bytes()
    session = played(TURN)
    assert "newer Companion" in session.notices["saving"]
    assert (len(history(session)), path.read_bytes()) == (4, before)


@contextmanager
def without_root():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


def test_a_read_only_database_can_be_read_and_catches_up_when_it_can_be_written():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        session = played("Ben, bear or deer", folder=folder)
        (folder / FILE_NAME).chmod(0o444)
        with without_root():
            assert "cannot be written" in played("grizzly", session).notices["saving"]
            assert len(GameStore(folder).recent()) == 1
        (folder / FILE_NAME).chmod(0o644)
        assert history(played("right", session)) == history(resumed(folder=folder))


def test_a_disk_with_no_room_loses_nothing_once_there_is_some():
    resource = pytest.importorskip("resource")
    session = played("Ben, bear or deer")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        played("grizzly | right", session)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "Free some space" in session.notices["saving"]
    assert history(played("lager", session)) == history(resumed())


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_database_of_every_format_opens_whole(companion_home, version):
    shutil.copy(Path(__file__).parent / f"format-{version}.sqlite3", companion_home / FILE_NAME)
    won, held, beets = (Archive().export(game) for game in (1, 2, 3))
    assert (won["state"]["winners"], len(won["history"])) == (["Zoë"], 15)
    assert held["history"][-3:] == [
        "It's headphones (ear). Foul! Ben takes it.",
        "What was Ben's bonus?",
        "Ben attacks Chloe.",
    ]
    assert [player["beets"] for player in beets["state"]["players"]] == [3, 4, 9, 5]
    assert [player["ice_creams"] for player in beets["state"]["players"]] == [0, 1, 0, 0]
