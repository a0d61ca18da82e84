# shellcheck shell=bash
# Makes Nix usable on this host, for this user, without editing any configuration file.

say() { printf 'nixw: %s\n' "$*" >&2; }

die() {
  say "$*"
  exit 2
}

on_debian() { grep -qsx 'ID=debian' "${CIPHERMATRIX_OS_RELEASE:-/etc/os-release}"; }

as_root() {
  if (($(id -u) == 0)); then
    "$@"
  else
    command -v sudo >/dev/null || die "there is no sudo here; run this as root and try again: $*"
    sudo "$@"
  fi
}

# install_from_debian WHAT PACKAGE...
install_from_debian() {
  local what=$1
  shift
  on_debian || die "$what is needed; install $* and try again"
  say "installing $what from Debian: apt-get install $*"
  # One broken third-party source must not stop the installation.
  as_root apt-get update -qq >&2 || say "apt-get update failed; trying the lists that there are"
  # Another apt may be at work, as on a machine that has just started.
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" \
    -o DPkg::Lock::Timeout=600 >&2
}

ensure_nix() {
  if ! command -v nix >/dev/null; then
    on_debian || die "Nix is missing. Install it (https://nixos.org/download) and try again."
    install_from_debian Nix nix-bin ca-certificates
  fi
  # Nix reads a flake in a Git checkout through git.
  command -v git >/dev/null || install_from_debian Git git
}

# Prints the setting, if any, that leads this user to a store which they may build in.
store_setting() {
  [[ -z ${NIX_REMOTE-} ]] || return 0
  if (($(id -u) == 0)); then
    getent group nixbld >/dev/null || echo 'build-users-group ='
  elif [[ ! -e /nix ]]; then
    say "creating /nix, owned by $(id -un), for the Nix store"
    as_root install -d -o "$(id -u)" -g "$(id -g)" /nix
  elif [[ ! -w /nix && ! -w /nix/var/nix && ! -w /nix/var/nix/daemon-socket/socket ]]; then
    [[ -d $state/store ]] ||
      say "/nix is not yours and no Nix daemon answers, so the store is kept under $state/store;" \
        "put that before the target of a result link"
    echo "store = $state/store"
  fi
}

# Prints the path of a flake registry with one name: `ciphermatrix`, which the starter project uses.
write_registry() {
  local file type=path key=path location=$checkout
  file=$state/registry-$(sha256sum <<<"$checkout" | cut -c-16).json
  if [[ -e $checkout/.git ]]; then type=git key=url location=file://${checkout// /%20}; fi
  mkdir -p "$state"
  printf '{"version":2,"flakes":[{"from":{"type":"indirect","id":"ciphermatrix"},"to":%s}]}\n' \
    "{\"type\":\"$type\",\"$key\":\"$location\"}" >"$file.$$"
  mv "$file.$$" "$file"
  echo "$file"
}

# Settings go through the environment, which nested calls inherit. The user's own come last and win.
configure_nix() {
  local settings
  settings="extra-experimental-features = nix-command flakes
sandbox = true
sandbox-fallback = false
max-jobs = $(nproc)
$(store_setting)"
  if [[ $1 == pinned ]]; then
    # No cache holds these derivations, so asking would only cost time, or fail when offline.
    settings+=$'\n'"substituters ="$'\n'"flake-registry = $(write_registry)"
  fi
  export NIX_CONFIG=$settings$'\n'${NIX_CONFIG-}
}
