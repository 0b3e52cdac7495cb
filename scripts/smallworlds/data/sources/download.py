"""Puts a pinned input in place, from its address or a mirror, only once its checksum is right."""

import logging
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from smallworlds.errors import UserError
from smallworlds.files import atomic, sha256

log = logging.getLogger(__name__)

CONNECT_TIMEOUT_S = 4
WITHOUT_NETWORK = (
    "Without a network, copy the inputs from a folder with `--config mirror=DIR`, "
    "or run on simulated data with `--configfile config/demo.yaml`."
)
UNTRUSTED = (
    "the certificate of {url} could not be verified. If your network inspects HTTPS, set "
    "REQUESTS_CA_BUNDLE to the file of its certificate authority."
)


def download(
    url: str,
    scratch: Path,
    check: Callable[[Path], None],
    name: str,
    timeout_s: float,
    retries: int,
    advice: str = WITHOUT_NETWORK,
) -> None:
    """Tries until `check` accepts the file. A host that cannot be reached is retried once."""
    # Imported here: a copy from a mirror needs neither.
    import pooch
    import requests

    downloader = pooch.HTTPDownloader(timeout=(min(CONNECT_TIMEOUT_S, timeout_s), timeout_s))
    for attempt in range(retries + 1):
        time.sleep(attempt / 2)
        try:
            downloader(url, str(scratch), None)
            check(scratch)
            return
        except (requests.RequestException, UserError) as error:
            problem = f"{name} could not be downloaded from {url}: {error}"
            if isinstance(error, requests.exceptions.SSLError) and "CERTIFICATE" in str(error):
                raise UserError(f"{name}: {UNTRUSTED.format(url=url)}") from error
            if isinstance(error, requests.ConnectionError | requests.Timeout):
                kind = type(error).__name__
                problem = f"{name}: no answer from {url} ({kind}). {advice}"
            if attempt == retries or (attempt and isinstance(error, requests.ConnectTimeout)):
                raise UserError(problem) from error


def fetch_pinned(
    target: Path, checksum: str, url: str, mirror: str | None, timeout_s: float, retries: int
) -> None:
    def check(path: Path) -> None:
        if (found := sha256(path)) != checksum:
            raise UserError(
                f"{target.name} has SHA-256 {found}, not {checksum}. It is cut off, changed, or "
                "a page in place of the data."
            )

    with atomic(target) as scratch:
        if mirror is None:
            download(url, scratch, check, target.name, timeout_s, retries)
        elif (source := Path(mirror).expanduser() / target.name).is_file():
            check(Path(shutil.copyfile(source, scratch)))
        else:
            raise UserError(f"The mirror {mirror} has no {target.name}.")
