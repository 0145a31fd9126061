from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.errors import CompanionError
from companion.storage import table_library as library
from companion.storage.tables import library_table, list_tables, load_table, own_folder
from tests.support.tables import draft, phrases


def own_keys():
    return [table.key for table in list_tables() if not table.shipped]


def test_make_change_rename_and_delete():
    made = library.create(draft("Pub night"))
    changed = library.update(made.key, made.revision, draft("Pub night", bear="koala"))
    assert load_table("pub night").phrases == phrases(bear="koala")

    renamed = library.update(changed.key, changed.revision, draft("Zoë's"))
    assert own_keys() == ["zoes"]

    library.delete(renamed.key, renamed.revision)
    assert own_keys() == []


def test_a_change_made_elsewhere_is_never_overwritten_or_deleted():
    made = library.create(draft())
    made.path.write_text(made.text.replace("onion", "tissue"))
    with pytest.raises(CompanionError, match="somewhere else"):
        library.update(made.key, made.revision, draft(bear="koala"))
    with pytest.raises(CompanionError, match="somewhere else"):
        library.delete(made.key, made.revision)
    assert load_table("ours").phrases == phrases(tear="tissue")


def test_of_many_saves_at_once_exactly_one_wins():
    made = library.create(draft())
    with ThreadPoolExecutor(4) as pool:
        saves = [
            pool.submit(library.update, made.key, made.revision, draft(bear=f"cub {n}"))
            for n in range(4)
        ]
    [winner] = [save.result() for save in saves if not save.exception()]
    assert library_table("ours") == winner


def test_a_shipped_table_stays_as_it_is():
    classic = library_table("classic")
    with pytest.raises(CompanionError, match="comes with Companion"):
        library.update(classic.key, classic.revision, draft("Classic"))
    with pytest.raises(CompanionError, match="comes with Companion"):
        library.delete(classic.key, classic.revision)
    with pytest.raises(CompanionError, match="already a table called"):
        library.create(draft("CLASSIC!"))
    assert library_table("classic") == classic


def test_a_rename_cannot_land_on_another_table():
    library.create(draft("First", bear="koala"))
    second = library.create(draft("Second"))
    with pytest.raises(CompanionError, match="already a table called"):
        library.update(second.key, second.revision, draft("first"))
    assert load_table("first").phrases == phrases(bear="koala")


@pytest.mark.parametrize("name", ["../../up", "a/b\\c:d", "CON", "李明", "<b>", "熊" * 40])
def test_any_name_makes_a_file_inside_the_folder(name):
    made = library.create(draft(name))
    assert made.path.parent == own_folder()
    assert made.key != "con"
    assert library_table(name).draft.name == name


def test_a_table_with_errors_is_not_saved():
    with pytest.raises(CompanionError, match="Not saved"):
        library.create(draft(bear="undo"))
    assert own_keys() == []


def test_a_free_name():
    library.create(draft("Classic 2"))
    assert [library.free_name(name) for name in ("Classic", "New", "")] == [
        "Classic 3",
        "New",
        "Our table",
    ]


def test_a_broken_file_is_listed_and_spoils_no_other():
    library.create(draft())
    (own_folder() / "broken.toml").write_bytes(b"PK\x03\x04")
    assert [(t.key, t.playable) for t in list_tables()[-2:]] == [("broken", False), ("ours", True)]


@pytest.mark.parametrize("text", ['bear = "unclosed', "format = 99"])
def test_a_file_that_cannot_be_understood_is_not_overwritten(text):
    path = library.create(draft()).path
    path.write_text(text)
    with pytest.raises(CompanionError, match="Not saved"):
        library.update("ours", library_table("ours").revision, draft())
    assert path.read_text() == text


def test_a_home_that_cannot_be_written(companion_home):
    (companion_home / "phrases").write_text("a file in the way")
    with pytest.raises(CompanionError, match="Cannot change"):
        library.create(draft())
