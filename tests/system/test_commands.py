"""The apps, as a user types them."""

import json
import subprocess
from pathlib import Path

import pytest

ONE_CELL = ("--compiler", "gcc", "--flags=-O2")


@pytest.mark.parametrize(
    "name",
    [
        "bench-one",
        "check-one",
        "measure",
        "vectors",
        "render",
        "compare",
        "peer-ratios",
        "benchmarks",
    ],
)
def test_help(app, name):
    done = app(name, "--help")
    assert (done.returncode, done.stdout.startswith("usage: ")) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["salsa21"], "The nearest are: salsa20"),
        (["rc4", "--compiler", "tcc"], '`compilers` has "tcc"; the choices are gcc, clang'),
        (["rc4", "--matrix", "fastest"], "default"),
        (["rc4", "--target", "z80"], "atmega1281"),
        (["rc4", "--json", "/no/such/folder/out.json"], "cannot write"),
        (["./no-such-folder"], "no-such-folder"),
        (["salsa20/neon", *ONE_CELL], "none was checked"),
    ],
)
def test_bad_usage_exits_2_and_says_why(app, arguments, says):
    done = app("check-one", *arguments)
    assert done.returncode == 2
    assert says in done.stderr


@pytest.mark.parametrize(
    ("text", "says"),
    [('flags = ["-march=native"]', "`flags` has -march=native"), ("flags = [", "not readable")],
)
def test_a_mistake_in_a_matrix_names_the_file(app, tmp_path, text, says):
    (tmp_path / "mine.toml").write_text(text)
    done = app("check-one", "rc4", "--matrix", "mine.toml", cwd=tmp_path)
    assert done.returncode == 2
    assert f"mine.toml: {says}" in done.stderr


@pytest.mark.parametrize("seconds", ["-1", "5m", "3601"])
def test_patience_is_whole_seconds_within_its_limit(app, seconds):
    done = app("bench-one", "rc4", f"--patience={seconds}")
    assert done.returncode == 2
    assert "seconds from 0 to 3600" in done.stderr


def test_a_failed_cell_exits_1_and_the_rest_go_on(app, tmp_path):
    saved = tmp_path / "out.json"
    done = app("check-one", "rc4/ref", *ONE_CELL, "--flags=-fno-such; true", "--json", saved)
    assert done.returncode == 1
    statuses = {row["flags"]: row["status"] for row in json.loads(saved.read_text())["cells"]}
    assert statuses == {"-O2": "ok", "-fno-such; true": "failed"}


def test_bench_one_resolves_native_ranks_and_keeps(app, tmp_path):
    saved, kept = tmp_path / "out.json", tmp_path / "kept"
    native = ("--compiler", "gcc", "--flags=-O2 -march=native")
    done = app("bench-one", "trivium/ref", *native, "--json", saved, "--keep", kept)
    assert done.returncode == 0, done.stderr
    assert "80-bit keys" in done.stdout
    rows = json.loads(saved.read_text())["cells"]
    assert all("-march=" in row["flags"] and "native" not in row["flags"] for row in rows)
    assert {"stream", "imix", "agility", "key_setup", "context_bytes"} <= rows[0]["measures"].keys()
    (cell,) = kept.iterdir()
    assert "-march=" in (cell / "command.txt").read_text()
    assert "<ECRYPT_ivsetup>:" in (cell / "disassembly.txt").read_text()


def test_native_allows_exactly_the_instructions_of_this_cpu(app, tmp_path):
    saved = tmp_path / "out.json"
    app("check-one", "trivium/ref", "--compiler=gcc", "--flags=-march=native", "--json", saved)
    row = json.loads(saved.read_text())["cells"][0]
    assert row["status"] == "ok"
    command = [Path(row["store_path"], "command").read_text().splitlines()[1].split()[0]]
    command += [*row["flags"].split(), "-dM", "-E", "-xc", "/dev/null"]
    macros = subprocess.check_output(command, text=True).split()
    cpu = Path("/proc/cpuinfo").read_text().split()
    for feature in ("aes", "avx2", "avx512f", "avx512vl", "gfni", "vaes"):
        assert (f"__{feature.upper()}__" in macros) == (feature in cpu)


def test_vectors_agree_with_themselves_and_not_with_a_changed_file(app, tmp_path):
    file, text = tmp_path / "saved.test-vectors", app("vectors", "rabbit").stdout
    file.write_text(text)
    assert app("vectors", "rabbit", "--against", file).returncode == 0
    start = text.index("stream[192..255] = ") + len("stream[192..255] = ") + 2
    file.write_text(text[:start] + ("00" if text[start] != "0" else "FF") + text[start + 2 :])
    done = app("vectors", "rabbit", "--against", file)
    assert done.returncode == 1
    assert "set 1, vector 0 (128-bit key, 64-bit IV): stream byte 193" in done.stdout


@pytest.mark.parametrize("compiler", ["gcc", "clang", "icx"])
def test_a_cell_rebuilds_bit_for_bit(nixw, compiler):
    cell = f'.#pinned.cells.salsa20.avx2.{compiler}."-O3"'
    nixw("build", "--no-link", cell)
    assert nixw("build", "--no-link", "--rebuild", cell, check=False).returncode == 0
