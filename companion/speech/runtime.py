"""Importing the compiled libraries that hearing needs, which some computers cannot load."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from companion.errors import CompanionError


@contextmanager
def native_imports() -> Iterator[None]:
    """Import ONNX Runtime, and whatever uses it, late and inside this: clicks must still work."""
    try:
        yield
    except ImportError as error:
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise CompanionError(
            f"A library that hearing needs does not load ({reason}). {_cure()}"
        ) from error


def require_onnxruntime() -> None:
    with native_imports():
        import onnxruntime  # noqa: F401


def _cure() -> str:
    if sys.platform == "win32":
        return (
            "Install Microsoft's Visual C++ Redistributable (https://aka.ms/vcredist), "
            "and start Companion again."
        )
    return "Install Companion again: delete the folder .venv, or use `uv tool install --reinstall`."
