"""What nixw installs, fetches and refuses."""

import shutil

import pytest
from nixw_mocks import ARCHIVES, contents, mock_checkout

PLAIN_NIX = ("nix", "--extra-experimental-features", "nix-command flakes")
PLAIN_BUILD = (*PLAIN_NIX, "build", "--no-link", "--substituters", "", "--build-users-group", "")


@pytest.fixture
def checkout(tmp_path):
    with mock_checkout(tmp_path) as made:
        yield made


def test_fetches_only_what_the_command_needs_and_only_once(checkout):
    done = checkout.nixw("build", "-o", "link", ".#first")
    assert "[1/1] first" in done.stderr
    assert "licence" not in done.stderr
    checkout.nixw("build", "-o", "link", ".#first")
    assert checkout.mirror.requests == ["first"]
    checkout.nixw("flake", "check")
    assert checkout.mirror.requests == ["first", "second"]


@pytest.mark.parametrize("setting", ["NIX_REMOTE", "NIX_CONFIG", "--store"])
def test_flake_check_works_in_a_store_outside_nix(checkout, setting):
    store = checkout.environment.pop("NIX_REMOTE")
    checkout.environment |= {
        "NIX_REMOTE": {"NIX_REMOTE": store},
        "NIX_CONFIG": {"NIX_CONFIG": f"store = {store}"},
    }.get(setting, {})
    checkout.nixw("flake", "check", *([setting, store] if setting == "--store" else []))
    assert checkout.mirror.requests == ["second"]


def test_an_edit_changes_what_the_same_command_needs(checkout):
    checkout.nixw("build", ".#first")
    flake = checkout.source / "flake.nix"
    flake.write_text(flake.read_text().replace('first = "first"', 'first = "second"'))
    checkout.nixw("build", ".#first")
    assert checkout.mirror.requests == ["first", "second"]


def test_a_nested_call_from_another_folder_gets_its_archives(checkout):
    expression = f'(builtins.getFlake "{checkout.source}").packages.x86_64-linux.second'
    checkout.nixw("build", "--impure", "--expr", expression, cwd=checkout.folder)
    assert checkout.mirror.requests == ["second"]


@pytest.mark.parametrize("mishap", ["corrupt", "cut"])
def test_a_bad_download_is_refused_and_fetched_again(checkout, mishap):
    checkout.mirror.mishaps = [mishap]
    assert "refusing first" in checkout.nixw("build", ".#first").stderr
    assert checkout.mirror.requests == ["first", "first"]


def test_a_mirror_that_stays_corrupt_is_an_error(checkout):
    checkout.mirror.mishaps = ["corrupt"] * 10
    assert "could not fetch" in checkout.nixw("build", ".#first", ".#second", status=2).stderr
    checkout.run(*PLAIN_BUILD, ".#first", status=1)


def test_after_an_interruption_only_finished_downloads_are_kept(checkout):
    checkout.downloads.mkdir(parents=True)
    (checkout.downloads / "first_1.0+b1-deb12_all.deb").write_bytes(contents("first"))
    (checkout.downloads / "second_1.0_all.deb").write_bytes(contents("second")[:100])
    assert "refusing second" in checkout.nixw("build", ".#first", ".#second").stderr
    assert checkout.mirror.requests == ["second"]


def test_plain_nix_names_the_command_and_works_after_it(checkout):
    flake = f"git+file://{checkout.source}#first"
    missing = checkout.run(*PLAIN_BUILD, flake, status=1, cwd=checkout.folder)
    assert "Run ./nixw fetch" in missing.stderr
    checkout.nixw("fetch")
    assert sorted(checkout.mirror.requests) == sorted(ARCHIVES)
    checkout.run(*PLAIN_BUILD, flake, cwd=checkout.folder)


def test_archives_outlive_garbage_collection_but_a_new_store_gets_them_again(checkout):
    checkout.nixw("build", "--no-link", ".#first")
    checkout.run("nix-store", "--store", checkout.folder / "store", "--gc")
    checkout.run(*PLAIN_BUILD, ".#first")
    checkout.environment["NIX_REMOTE"] = str(checkout.folder / "new-store")
    checkout.nixw("build", "--no-link", ".#first")
    assert checkout.mirror.requests == ["first", "first"]


def test_the_licence_of_icx_is_named_before_its_download(checkout):
    said = checkout.nixw("build", ".#icx").stderr
    assert said.index("Intel's proprietary licence") < said.index("[1/1] dpcpp")


def test_an_unknown_set_gets_the_choices(checkout):
    assert "first second" in checkout.nixw("fetch", "third", status=2).stderr


def test_turns_on_the_sandbox_without_writing_any_configuration(checkout):
    settings = checkout.nixw("show-config").stdout.splitlines()
    assert {"sandbox = true", "sandbox-fallback = false"} <= set(settings)
    assert not (checkout.folder / ".config").exists()


@pytest.mark.parametrize(("user_id", "prefix"), [(0, ""), (1000, "sudo ")])
def test_installs_nix_from_debian(checkout, user_id, prefix):
    checkout.hide_nix()
    (checkout.mocks / "id").unlink()
    checkout.mock("id", f"echo {user_id}")
    checkout.mock("sudo", 'VIA="sudo " "$@"')
    nix = checkout.mocks / "nix"
    checkout.mock(
        "apt-get", f'echo "<${{VIA}}apt-get $*"; echo "echo Nix 2.8" >{nix}; chmod +x {nix}'
    )
    done = checkout.nixw("--version")
    assert "installing Nix from Debian" in done.stderr
    assert f"<{prefix}apt-get install -qq --no-install-recommends nix-bin" in done.stderr
    assert done.stdout == "Nix 2.8\n"


def test_elsewhere_it_points_to_the_installer(checkout):
    checkout.hide_nix()
    checkout.runs_on("fedora")
    assert "nixos.org/download" in checkout.nixw("build", status=2).stderr


@pytest.mark.parametrize(
    ("distribution", "typed", "passed"),
    [
        ("debian", "run -L .#app -- .#x", "run -L .#pinned.app -- .#x"),
        ("debian", "build -o .#y .#checks.x86_64-linux.a", "build -o .#y .#pinned.checks.a"),
        ("debian", "build .#nixpkgs.report", "build .#nixpkgs.report"),
        ("debian", "build /elsewhere#report", "build /elsewhere#report"),
        ("debian", "flake check -L", 'build --no-link -L .#pinned.checks."second"'),
        ("fedora", "build .#report", "build .#report"),
    ],
)
def test_a_newer_nix_gets_the_pinned_provider_on_debian_only(checkout, distribution, typed, passed):
    checkout.nixw("fetch")
    checkout.runs_on(distribution)
    checkout.mock(
        "nix",
        f"""case $1 in
          --version) echo 'nix (Nix) 2.26.3' ;;
          eval) exec {shutil.which("nix")} "$@" ;;
          *) echo "$@" ;;
        esac""",
    )
    assert checkout.nixw(*typed.split()).stdout == f"{passed}\n"
