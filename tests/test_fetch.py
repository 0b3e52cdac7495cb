import hashlib
import http.server
import json
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager

import pandas as pd
import pytest

from conftest import run, snakemake
from smallworlds.data.catalogs.genesis import read_genesis
from smallworlds.data.sources.current import fetch_current, verify_editions
from smallworlds.data.sources.download import fetch_pinned
from smallworlds.data.sources.genesis import fetch_genesis
from smallworlds.errors import UserError

DATA = b"mass,radius\n" * 1000
CHECKSUM = hashlib.sha256(DATA).hexdigest()
OPTIONS = {"mirror": None, "timeout_s": 0.5, "retries": 1}


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):  # noqa: N802
        server = self.server
        server.requests.append(self.path)
        if self.path == "/silent":
            server.closing.wait(5)
            return
        if self.path == "/missing" or (self.path == "/flaky" and len(server.requests) == 1):
            self.send_error(503)
            return
        body = server.pages.get(self.path, DATA)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if self.path == "/cut" else body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(tls=None):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        if tls:
            running.socket = tls.wrap_socket(running.socket, server_side=True)
        running.url = f"http{'s' * bool(tls)}://127.0.0.1:{running.server_port}"
        running.requests, running.closing = [], threading.Event()
        running.pages = {
            "/page": b"<html><body>We have moved.</body></html>",
            "/changed": DATA + b"1",
        }
        threading.Thread(target=running.serve_forever, kwargs={"poll_interval": 0.05}).start()
        try:
            yield running
        finally:
            running.closing.set()
            running.shutdown()


@pytest.fixture
def server():
    with serving() as running:
        yield running


def write_manifest(folder, url):
    rows = [f"{name}.csv\t{url}/{name}\t{CHECKSUM}\tus" for name in "abc"]
    (folder / "m.tsv").write_text("\n".join(["file\turl\tsha256\tcredit", *rows]))
    return "fetch", "--cores", 2, "--config", "manifest=m.tsv"


def test_a_failed_try_is_repeated(server, tmp_path):
    fetch_pinned(tmp_path / "a.csv", CHECKSUM, f"{server.url}/flaky", **OPTIONS)
    assert (tmp_path / "a.csv").read_bytes() == DATA and len(server.requests) == 2


@pytest.mark.parametrize("path", ["cut", "page", "changed", "missing", "silent"])
def test_a_bad_download_leaves_nothing_and_names_the_file(server, tmp_path, path):
    with pytest.raises(UserError, match=r"a\.csv"):
        fetch_pinned(tmp_path / "a.csv", CHECKSUM, f"{server.url}/{path}", **OPTIONS)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("path, reason", [("a", ""), ("changed", "blob id"), ("missing", "503")])
def test_genesis_is_checked_and_its_absence_stops_nothing(server, tmp_path, path, reason):
    blob = subprocess.check_output(["git", "hash-object", "--stdin"], input=DATA).decode().strip()
    kept, outcome = tmp_path / "g.hdf5", tmp_path / "outcome.json"
    fetch_genesis(outcome, str(kept), f"{server.url}/{path}", blob, **OPTIONS)
    assert kept.exists() == (not reason)
    planets, why = read_genesis(["Gen-M-s22"], 2.7, fetched=outcome)
    assert planets.empty and (reason or "could not be read") in why


def test_a_mirror_is_checked_and_never_falls_back_on_the_network(server, tmp_path):
    (tmp_path / "a.csv").write_bytes(DATA)
    (tmp_path / "b.csv").write_bytes(DATA[1:])
    options = OPTIONS | {"mirror": str(tmp_path)}
    fetch_pinned(tmp_path / "out/a.csv", CHECKSUM, server.url, **options)
    for name, message in {"b.csv": "b.csv has SHA-256", "c.csv": "has no c.csv"}.items():
        with pytest.raises(UserError, match=message):
            fetch_pinned(tmp_path / "out" / name, CHECKSUM, server.url, **options)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["a.csv"] and not server.requests


@pytest.mark.slow
def test_the_fetch_target_downloads_everything_once(server, tmp_path):
    arguments = write_manifest(tmp_path, server.url)
    snakemake(tmp_path, *arguments)
    assert "Nothing to be done" in snakemake(tmp_path, *arguments, "mirror=elsewhere")
    assert sorted(server.requests) == ["/a", "/b", "/c"]
    assert (tmp_path / "resources/downloads/c.csv").read_bytes() == DATA


@pytest.mark.slow
def test_without_a_network_one_message_offers_the_mirror_and_the_demo(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        output = snakemake(
            tmp_path,
            *write_manifest(tmp_path, f"http://127.0.0.1:{closed.getsockname()[1]}"),
            ok=False,
        )
    assert (
        output.count("mirror=DIR") == 1
        and "config/demo.yaml" in output
        and "Traceback" not in output
    )
    assert not list((tmp_path / "resources/downloads").glob("*"))


def test_an_untrusted_certificate_is_named_and_a_bundle_mends_it(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"
    files = "-keyout", key, "-out", certificate
    run([*make, "-addext", "subjectAltName=IP:127.0.0.1", *files], tmp_path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with serving(context) as server:
        with pytest.raises(UserError, match="certificate.*REQUESTS_CA_BUNDLE"):
            fetch_pinned(tmp_path / "a.csv", CHECKSUM, server.url, **OPTIONS)
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
        fetch_pinned(tmp_path / "a.csv", CHECKSUM, server.url, **OPTIONS)
    assert (tmp_path / "a.csv").read_bytes() == DATA


def test_todays_catalogue_must_be_the_table_that_we_know(server, mirror, tmp_path):
    pinned, target = mirror / "tepcat_allplanets.csv", tmp_path / "2030-01-02/t.csv"
    table = pinned.read_bytes()
    server.pages |= {
        "/mass": table.replace(b"M_b", b"Mp"),
        "/teff": table.replace(b"Teff", b"T"),
        "/ok": table,
        "/half": b"\n".join(table.split(b"\n")[:900]),
        "/nearly": b"\n".join(table.split(b"\n")[:-20]),
        "/error": table + b"ERROR: the query timed out, sorry\n",
    }
    for path, message in {
        "page": "holds no table",
        "mass": "missing column mass",
        "teff": "missing column for teff",
        "half": "cut off",
        "nearly": "cut off",
        "error": "row 1838",
    }.items():
        with pytest.raises(UserError, match=f"t.csv.*{message}"):
            fetch_current(target, f"{server.url}/{path}", pinned, **OPTIONS)
        assert not list(target.parent.iterdir())
    fetch_current(target, f"{server.url}/ok", pinned, **OPTIONS)
    assert verify_editions([target])["sha256"][0] == hashlib.sha256(table).hexdigest()
    target.write_bytes(table[:-50])
    with pytest.raises(UserError, match="has changed since"):
        verify_editions([target])


@pytest.mark.slow
def test_recipe_for_todays_catalogues(server, mirror, tmp_path, recipe):
    tepcat = (mirror / "tepcat_allplanets.csv").read_bytes().replace(b"pi_Men_c", b"New_b")
    dace = (mirror / "dace_planets.vot").read_bytes().replace(b"TRAPPIST-1 h", b"TRAPPIST-1 z")
    server.pages |= {"/tepcat_allplanets.csv": tepcat, "/dace_planets.vot": dace}
    urls = {name: f"{server.url}/{name}" for name in ("tepcat_allplanets.csv", "dace_planets.vot")}
    (tmp_path / "urls.json").write_text(json.dumps({"current_urls": urls}))
    root = tmp_path / "results/current/2027-01-04"
    wanted = [
        "--configfile",
        "urls.json",
        "--",
        "stellar_type_table5",
        "results/current/2027-01-04/changes.csv",
    ]
    snakemake(
        tmp_path,
        *recipe("catalogs=current"),
        *wanted,
        SMALLWORLDS_MIRROR=str(mirror),
        SMALLWORLDS_TODAY="2027-01-04",
    )
    changes = pd.read_csv(root / "changes.csv")
    assert dict(zip(changes["name"], changes["change"], strict=True)) == {
        "New_b": "came",
        "pi_Men_c": "went",
        "TRAPPIST-1 z": "came",
        "TRAPPIST-1 h": "went",
    }
    assert "TRAPPIST-1 z" in (root / "stellar_type/tables/table5_dace_m.csv").read_text()
    assert set(pd.read_csv(root / "editions.csv")["date"]) == {"2027-01-04"}
    assert [path.name for path in (tmp_path / "results").iterdir()] == ["current"]

    (root / "changes.csv").unlink()
    snakemake(
        tmp_path,
        *recipe("catalogs=2027-01-04"),
        "--forceall",
        *wanted,
        SMALLWORLDS_MIRROR=str(mirror),
    )
    assert len(server.requests) == 2 and pd.read_csv(root / "changes.csv").equals(changes)
