"""Where shipped data, players' files and models live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def shipped(name: str) -> Path:
    """The `phrases` or `models` folder: inside an installed package, or beside a checkout's."""
    packaged = _PACKAGE / "shipped" / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name


def home() -> Path:
    """The folder of saved games, edited tables and settings. It may not exist yet."""
    return _from_environment("COMPANION_HOME") or platformdirs.user_data_path("companion", False)


def model_cache() -> Path:
    """The folder of downloaded models. It may not exist yet."""
    default = platformdirs.user_cache_path("companion", False) / "models"
    return _from_environment("COMPANION_MODELS") or default


def _from_environment(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser() if value else None
