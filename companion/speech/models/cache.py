"""Making a model folder in the cache so that it is either whole or not there.

One program at a time works on a model, in a folder beside it. The last step is a rename.
"""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from companion import folders
from companion.errors import CompanionError
from companion.renaming import rename
from companion.speech.models import receipt
from companion.speech.models.manifest import Model, Recipe, megabytes
from companion.speech.models.progress import Progress, ProgressCallback

LOCK_POLL_SECONDS = 0.25

_MOVE_IT = "set COMPANION_MODELS to another folder"


def build(recipe: Recipe, source: Path | None, target: Path, progress: ProgressCallback) -> None:
    """Prepare the raw files in `source` as `target`. With no source they are downloaded."""
    model = recipe.model
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with _exclusive(target.parent / f"{model.name}.lock", model, progress):
            if receipt.holds(target, recipe.version):
                return
            if source:
                _require_room(target.parent, model, model.prepared_size)
                _prepare(recipe, source, target, progress)
            else:
                _download_and_prepare(recipe, target, progress)
            _remove_older_versions(target, recipe.version)
    except OSError as error:
        raise CompanionError(_explain(error, model, target.parent)) from error


@contextmanager
def _exclusive(path: Path, model: Model, progress: ProgressCallback) -> Iterator[None]:
    """A lock that the system releases when its holder dies."""
    lock = FileLock(path)
    while not lock.is_locked:
        try:
            lock.acquire(timeout=LOCK_POLL_SECONDS)
        except Timeout:
            progress(Progress(f"Waiting for another Companion to fetch the {model.engine} model"))
    try:
        yield
    finally:
        lock.release()


def _download_and_prepare(recipe: Recipe, target: Path, progress: ProgressCallback) -> None:
    # Imported late, so that a start with the model in place loads no network client.
    from companion.speech.models.download import download

    model = recipe.model
    parts = downloads(model)
    downloaded = sum(path.stat().st_size for path in parts.glob("*"))
    _require_room(target.parent, model, model.download_size - downloaded + model.prepared_size)
    download(model, parts, progress)
    _prepare(recipe, parts, target, progress)


def downloads(model: Model) -> Path:
    """The published files are kept, so that an upgrade or a repair needs no network."""
    return folders.model_cache() / f"{model.name}.download"


def is_downloaded(model: Model) -> bool:
    files = [(downloads(model) / file.name, file.size) for file in model.files]
    return all(os.access(path, os.R_OK) and path.stat().st_size == size for path, size in files)


def _prepare(recipe: Recipe, source: Path, target: Path, progress: ProgressCallback) -> None:
    progress(Progress(f"Preparing the {recipe.model.engine} model"))
    staging = target.parent / f"{recipe.model.name}.preparing"
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    try:
        _convert(recipe, source, staging)
        receipt.write(staging, recipe.version)
        if target.exists():
            shutil.rmtree(target)
        rename(staging, target)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _convert(recipe: Recipe, source: Path, staging: Path) -> None:
    try:
        recipe.prepare(source, staging)
    except (OSError, CompanionError):
        raise
    except Exception as error:  # Each library that reads a model has errors of its own.
        raise CompanionError(
            f"The files in {source} are damaged, or are not a {recipe.model.engine} model. "
            f"Get them again from {recipe.model.page}, or remove that folder."
        ) from error


def versioned(stem: Path, version: int) -> Path:
    return stem.with_name(f"{stem.name}.v{version}")


def _remove_older_versions(target: Path, version: int) -> None:
    for older in range(version):
        shutil.rmtree(versioned(target.with_suffix(""), older), ignore_errors=True)


def _require_room(folder: Path, model: Model, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise CompanionError(
            f"The {model.engine} model needs {megabytes(needed)} in {folder}, and only "
            f"{megabytes(free)} is free. Make room, or {_MOVE_IT}."
        )


def _explain(error: OSError, model: Model, folder: Path) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"{folder} is too full for the {model.engine} model. Make room, or {_MOVE_IT}."
    return (
        f"The {model.engine} model cannot be stored in {folder} ({error.strerror or error}). "
        f"Check that you may write there, or {_MOVE_IT}."
    )
