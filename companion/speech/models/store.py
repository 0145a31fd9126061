"""Finding the folder that an engine should load: one given, one in `models/`, or the cache's."""

import hashlib
import logging
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from companion import folders
from companion.errors import CompanionError
from companion.speech.models import cache, receipt
from companion.speech.models.manifest import Recipe
from companion.speech.models.progress import Progress, ProgressCallback


class Condition(Enum):
    READY = auto()
    UNPREPARED = auto()
    """The raw files are here, so no download is needed."""
    OUTDATED = auto()
    """An earlier release's model is here, and stands in until a download succeeds."""
    DAMAGED = auto()
    MISSING = auto()


@dataclass(frozen=True)
class Location:
    condition: Condition
    folder: Path
    """Where the prepared model is, or will be."""
    source: Path | None = None
    """The player's own raw files, if it is made from those."""
    stand_in: Path | None = None


def obtain(recipe: Recipe, given: Path | None, progress: ProgressCallback | None) -> Path:
    """A whole, prepared model folder, after whatever download, conversion or repair it takes."""
    location = locate(recipe, given)
    report = progress or (lambda _: None)
    if location.condition is Condition.DAMAGED:
        _repair(recipe, location.folder, report)
    elif location.stand_in:
        return _update(recipe, location.folder, report) or location.stand_in
    elif location.condition is not Condition.READY:
        cache.build(recipe, location.source, location.folder, report)
    return location.folder


def locate(recipe: Recipe, given: Path | None = None) -> Location:
    """Where the model stands. This changes nothing, and needs no network."""
    own = _inside_given(recipe, given) if given else _unpacked(recipe)
    if own is None:
        return _in_cache(recipe)
    if recipe.is_prepared(own) and _is_sound(recipe, own):
        return Location(Condition.READY, own)
    if recipe.is_raw(own):
        return _converted_copy(recipe, own)
    if not given:
        return _in_cache(recipe)
    raise CompanionError(
        f"The model in {own} is damaged, or was made by another version of Companion. "
        "Copy it again, or leave out --model to have it downloaded."
    )


def _repair(recipe: Recipe, folder: Path, progress: ProgressCallback) -> None:
    def report(step: Progress) -> None:
        progress(replace(step, activity=f"{step.activity} again, as it was damaged"))

    try:
        cache.build(recipe, None, folder, report)
    except CompanionError as error:
        raise CompanionError(f"The stored model is damaged. {error}") from error


def _update(recipe: Recipe, folder: Path, progress: ProgressCallback) -> Path | None:
    try:
        cache.build(recipe, None, folder, progress)
    except CompanionError as error:
        logging.getLogger(__name__).warning(f"The earlier model is used for now. {error}")
        return None
    return folder


def _is_sound(recipe: Recipe, folder: Path) -> bool:
    """A folder that Companion did not prepare has no receipt, and is taken on trust."""
    version = None if folder.name in recipe.older else recipe.version
    return not (folder / receipt.NAME).exists() or receipt.holds(folder, version)


def _in_cache(recipe: Recipe) -> Location:
    folder = cache.versioned(folders.model_cache() / recipe.model.name, recipe.version)
    if receipt.holds(folder, recipe.version):
        return Location(Condition.READY, folder)
    if folder.exists():
        return Location(Condition.DAMAGED, folder)
    if cache.is_downloaded(recipe.model):
        return Location(Condition.UNPREPARED, folder)
    older = (folders.model_cache() / name for name in recipe.older)
    stand_in = next(filter(receipt.holds, older), None)
    return Location(Condition.OUTDATED if stand_in else Condition.MISSING, folder, None, stand_in)


def _converted_copy(recipe: Recipe, source: Path) -> Location:
    """The player's folder is only read. Its conversion is cached until one of its files changes."""
    stats = [(source / file.name).stat() for file in recipe.model.files]
    identity = repr((source.resolve(), [(stat.st_size, stat.st_mtime_ns) for stat in stats]))
    name = f"{recipe.model.engine}-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
    folder = cache.versioned(folders.model_cache() / name, recipe.version)
    ready = receipt.holds(folder, recipe.version)
    return Location(Condition.READY if ready else Condition.UNPREPARED, folder, source)


def _inside_given(recipe: Recipe, given: Path) -> Path:
    folder = given.expanduser()
    if not folder.is_dir():
        raise CompanionError(f"{given} is not a folder. Give --model the folder of a model.")
    found = _search(recipe, folder)
    if found is None:
        wanted = ", ".join(file.name for file in recipe.model.files)
        raise CompanionError(
            f"{given} holds no {recipe.model.engine} model. Give the folder with {wanted} "
            "(unpacked or converted will do), or leave out --model to have it downloaded."
        )
    return found


def _unpacked(recipe: Recipe) -> Path | None:
    models = folders.shipped("models")
    found = (_search(recipe, folder) for folder in [models, *_subfolders(models)])
    return next(filter(None, found), None)


def _search(recipe: Recipe, folder: Path) -> Path | None:
    """Unpacking an archive often leaves the model one folder further down."""
    for candidate in [folder, *_subfolders(folder)]:
        if recipe.is_prepared(candidate) or recipe.is_raw(candidate):
            return candidate
    return None


def _subfolders(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.is_dir())
