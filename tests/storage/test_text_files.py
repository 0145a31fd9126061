import errno
import os

import pytest

from companion.errors import CompanionError
from companion.storage.text_files import decode, plain_text, write_atomically

TEXT = "Zoë, bear or deer\ncafé – it’s lager\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_usual_encoding_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_excel_for_macintosh():
    assert decode(TEXT.replace("\n", "\r").encode("mac-roman")) == TEXT


def test_a_cut_off_file_is_refused():
    with pytest.raises(CompanionError, match=r"ours\.csv is not text, or is damaged"):
        plain_text("bear".encode("utf-16")[:-1], "ours.csv")


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "ours.toml"
    path.write_bytes(b"old")

    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(CompanionError, match="No space left"):
        write_atomically(path, b"new")
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"
