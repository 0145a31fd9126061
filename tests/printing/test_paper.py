import pytest

from companion.errors import CompanionError
from companion.printing.paper import save_pdf


def test_an_older_pdf_is_replaced(tmp_path):
    path = tmp_path / "Zoë's deck.pdf"
    save_pdf(b"%PDF old and longer", path)
    save_pdf(b"%PDF new", path)
    assert path.read_bytes() == b"%PDF new"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (".", "is a folder"),
        ("missing/deck.pdf", "There is no folder"),
        ("table.toml/deck.pdf", "There is no folder"),
        ("table.toml", "is not a PDF"),
        ("x" * 300, "Cannot write"),
    ],
)
def test_a_bad_path_is_explained_and_nothing_is_lost(tmp_path, name, message):
    table = tmp_path / "table.toml"
    table.write_text("[cards]")
    with pytest.raises(CompanionError, match=message):
        save_pdf(b"%PDF", tmp_path / name)
    assert table.read_text() == "[cards]"
