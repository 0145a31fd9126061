"""Fetching a model's files. This is the only code that reaches beyond the laptop.

It streams through the hub's own HTTP client, so the hub's settings for mirrors, proxies and
time-outs apply. `hf_hub_download` would start again from nothing after an interruption, and
could not fetch a model that is not on the hub. Its inner `http_get` is not public, and can take a
minute to find that there is no network.
"""

import hashlib
import time
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import httpx2
from huggingface_hub import constants, get_session, hf_hub_url
from huggingface_hub.errors import OfflineModeIsEnabled

from companion.errors import CompanionError
from companion.speech.models.manifest import Model, ModelFile, megabytes
from companion.speech.models.progress import Progress, ProgressCallback

CONNECT_SECONDS = 5
"""Longer would suit a slower network, and keep a table with none waiting."""

ATTEMPTS = 5
"""How often a transfer that breaks off is taken up again before the player has to."""

REPORT_SECONDS = 0.1


def download(model: Model, folder: Path, progress: ProgressCallback) -> None:
    """Fill the folder with the model's files, checked. Parts that are there are continued."""
    activity = f"Downloading the {model.engine} model"
    last_report = 0.0

    def report() -> None:
        nonlocal last_report
        if time.monotonic() - last_report >= REPORT_SECONDS:
            last_report = time.monotonic()
            progress(Progress(activity, _bytes_in(folder, model), model.download_size))

    folder.mkdir(exist_ok=True)
    report()
    for file in model.files:
        try:
            _fetch_checked(model, file, folder / file.name, report)
        except (httpx2.HTTPError, OfflineModeIsEnabled) as error:
            raise CompanionError(_explain(model, error)) from error
    progress(Progress(activity, model.download_size, model.download_size))


def _fetch_checked(model: Model, file: ModelFile, path: Path, report: Callable[[], None]) -> None:
    # A part left by an earlier run may be what is wrong, so that earns one try from the start.
    for _ in range(2 if path.exists() else 1):
        _fetch(_address(model, file), path, file.size, report)
        with path.open("rb") as contents:
            if hashlib.file_digest(contents, "sha256").hexdigest() == file.sha256:
                return
        path.unlink()
    raise CompanionError(
        f"The download of {file.name} for the {model.engine} model has the wrong checksum. "
        f"Try again, or get it from {model.page} and give its folder with --model."
    )


def _fetch(address: str, path: Path, size: int, report: Callable[[], None]) -> None:
    for attempt in range(1, ATTEMPTS + 1):
        had = _size(path)
        if had >= size:
            return
        try:
            _continue(address, path, size, report)
            return
        except httpx2.TransportError:
            if attempt == ATTEMPTS or _size(path) == had:
                raise


def _continue(address: str, path: Path, size: int, report: Callable[[], None]) -> None:
    # A range counts bytes as they are sent, so they must not be compressed.
    headers = {"Accept-Encoding": "identity"}
    if had := _size(path):
        headers["Range"] = f"bytes={had}-"
    timeout = httpx2.Timeout(constants.HF_HUB_DOWNLOAD_TIMEOUT, connect=CONNECT_SECONDS)
    with _client().stream("GET", address, headers=headers, timeout=timeout) as response:
        response.raise_for_status()
        continued = response.status_code == HTTPStatus.PARTIAL_CONTENT
        with path.open("ab" if continued else "wb") as target:
            for chunk in response.iter_bytes():
                target.write(chunk)
                report()
                if target.tell() > size:
                    return


def _client() -> httpx2.Client:
    try:
        return get_session()
    except (ImportError, ValueError, httpx2.InvalidURL) as error:
        raise CompanionError(
            "Models cannot be downloaded through the proxy that ALL_PROXY or HTTPS_PROXY names. "
            "Name an http:// proxy there, or unset the variable."
        ) from error


def _address(model: Model, file: ModelFile) -> str:
    if model.url:
        return model.url + file.name
    return hf_hub_url(model.repository, file.name, revision=model.revision)


def _explain(model: Model, error: Exception) -> str:
    need = f"The {model.engine} model has to be downloaded ({megabytes(model.download_size)})"
    if not isinstance(error, httpx2.HTTPError):
        return f"{need}, but HF_HUB_OFFLINE forbids it. Unset that variable and try again."
    host = error.request.url.host
    if isinstance(error, httpx2.HTTPStatusError):
        return (
            f"{need}, but {host} answered with error {error.response.status_code}. "
            f"Try again later, or get it from {model.page} and give its folder with --model."
        )
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout):
        return f"{need}, but {host} cannot be reached. Connect to the internet and try again."
    return f"{need}, but the connection to {host} broke off. Try again: it goes on from there."


def _bytes_in(folder: Path, model: Model) -> int:
    return sum(min(_size(folder / file.name), file.size) for file in model.files)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
