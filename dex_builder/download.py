"""Fetch the dump, resuming where an earlier attempt stopped."""

import os
from http import HTTPStatus
from pathlib import Path

import requests
from filelock import FileLock

from dex_builder.progress import Steps
from rals_cli.errors import RalsError

_BLOCK_BYTES = 1 << 16
_TIMEOUT_SECONDS = 60
_BROKEN_CONNECTION = requests.ConnectionError, requests.exceptions.ChunkedEncodingError


def download(url: str, file: Path, steps: Steps) -> None:
    """Save `url` as `file`, which appears only when whole.

    The dump is regenerated, so a part is continued only if the server still has the same version.
    """
    part, version = file.with_name(file.name + ".part"), file.with_name(file.name + ".version")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_name(file.name + ".lock")):
            furthest = _size(part)
            while True:
                try:
                    _fetch(url, part, version, steps)
                    break
                except _BROKEN_CONNECTION:
                    if _size(part) <= furthest:
                        raise
                    furthest = _size(part)
            os.replace(part, file)
            version.unlink(missing_ok=True)
    except requests.HTTPError as error:
        raise RalsError(
            f"{url}: {str(error).partition(' for url')[0]}; check the address or try later"
        ) from None
    except (*_BROKEN_CONNECTION, requests.Timeout):
        raise RalsError(f"{url}: the connection failed; run the same command again to resume") from None
    except requests.RequestException as error:
        raise RalsError(f"{url}: cannot download it ({error}); check the address") from None
    except OSError as error:
        raise RalsError(
            f"{file}: cannot save the download ({error.strerror}); make room, then run this again to resume"
        ) from None


def _size(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


def _fetch(url: str, part: Path, version: Path, steps: Steps) -> None:
    headers = {"Accept-Encoding": "identity"}
    saved_url, _, validator = (version.read_text("utf-8") if version.exists() else "").partition("\n")
    have = _size(part) if validator and saved_url == url else 0
    if have:
        headers |= {"Range": f"bytes={have}-", "If-Range": validator}
    with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        # Some servers label a .gz file as an encoding. Ranges count its packed bytes, so save those.
        response.raw.headers.pop("Content-Encoding", None)
        resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
        fits = response.headers.get("Content-Range", "").startswith(f"bytes {have}-")
        if have and (
            response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE
            or (resumed and not (fits and _validator(response) in (validator, "")))
        ):
            part.unlink()
            return _fetch(url, part, version, steps)
        response.raise_for_status()
        if not resumed:
            have = 0
        length = response.headers.get("Content-Length", "")
        steps.start("Downloading", have + int(length) if length.isdecimal() else None)
        steps.advance(have)
        with part.open("ab" if have else "wb") as stream:
            if not have:
                version.write_text(f"{url}\n{_validator(response)}", "utf-8")
            for block in response.iter_content(_BLOCK_BYTES):
                stream.write(block)
                steps.advance(len(block))


def _validator(response: requests.Response) -> str:
    """What names this version of the file in `If-Range`, which takes no weak ETag."""
    etag = response.headers.get("ETag", "")
    return etag if etag.startswith('"') else response.headers.get("Last-Modified", "")
