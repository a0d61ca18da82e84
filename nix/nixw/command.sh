# shellcheck shell=bash
# Reads a Nix command line, and points it at the pinned provider.

# How many values follow an option.
arity() {
  case $1 in
    --arg | --argstr | --option | --override-flake | --override-input) values=2 ;;
    -[Ifjo] | --apply | --builders | --cores | --eval-store | --expr | --file | --include | \
      --inputs-from | --log-format | --max-jobs | --max-silent-time | --out-link | --profile | \
      --store | --substituters | --system | --timeout | --update-input | --*-features) values=1 ;;
    *) values=0 ;;
  esac
}

# Splits the command line into:
#   verb      build, run, "flake check"...
#   options   Nix's own options, with their values
#   targets   the installables
#   trailing  what is meant for the program that Nix starts
# `from_flake` is empty when the targets are attributes of an --expr or a --file.
read_command() {
  local values
  arguments=("$@") verb='' options=() targets=() trailing=() from_flake=yes
  while (($#)); do
    case $1 in
      -- | -c | --command) break ;;
      -*)
        case $1 in
          --expr | --file | -f) from_flake='' ;;
          --store) NIX_CONFIG=${NIX_CONFIG-}$'\n'"store = ${2-}" ;;
        esac
        arity "$1"
        options+=("${@:1:values+1}")
        shift "$values" || break
        ;;
      *)
        case $verb in
          '' | flake) verb+=${verb:+ }$1 ;;
          run) if ((${#targets[@]})); then trailing+=("$1"); else targets=("$1"); fi ;;
          *) targets+=("$1") ;;
        esac
        ;;
    esac
    shift || break
  done
  trailing+=("$@")
  if [[ $from_flake ]] && ((${#targets[@]} == 0)); then targets=(.); fi
}

is_this_flake() {
  local path=${1%%[#?]*}
  path=${path#git+file:}
  path=${path#path:}
  [[ $path == [./]* && $(realpath -m -- "$path")/ == "$checkout"/* ]]
}

# Prints an installable, with the pinned provider named outright if it is of this flake.
pin_target() {
  local flake=${1%%#*} attribute=default
  [[ $1 != *#* ]] || attribute=${1#*#}
  if [[ ! $from_flake ]] || ! is_this_flake "$1"; then
    echo "$1"
    return
  fi
  case $attribute in
    pinned | pinned.* | legacyPackages.* | hydraJobs*) echo "$1" ;;
    checks.*.*) echo "$flake#pinned.checks.${attribute#checks.*.}" ;;
    packages.*.* | apps.*.*) echo "$flake#pinned.${attribute#*.*.}" ;;
    *) echo "$flake#pinned.$attribute" ;;
  esac
}

# Prints the installables that the command stands for under the pinned provider, one a line.
pinned_targets() {
  local target checks=checks.x86_64-linux
  if [[ $verb == 'flake check' ]]; then
    if is_this_flake "${targets[0]}"; then checks=pinned.checks; fi
    # shellcheck disable=SC2016 # Nix code
    nix eval --raw --no-warn-dirty "${targets[0]}#$checks" --apply 'checks: builtins.concatStringsSep ""
      (map (name: "\"${name}\"\n") (builtins.attrNames checks))' |
      while read -r target; do echo "${targets[0]}#$checks.$target"; done
  else
    for target in "${targets[@]}"; do pin_target "$target"; done
  fi
}

nixpkgs_evaluates() {
  [[ $(nix --version) =~ ([0-9]+)\.([0-9]+)[^\ ]*$ ]] &&
    ((BASH_REMATCH[1] > 2 || BASH_REMATCH[2] >= 18))
}

choose_provider() {
  case " ${targets[*]}" in
    *[#.]nixpkgs.*) echo nixpkgs ;;
    *[#.]pinned.*) echo pinned ;;
    *)
      if [[ ${CIPHERMATRIX_PROVIDER-} ]]; then
        [[ $CIPHERMATRIX_PROVIDER =~ ^(pinned|nixpkgs)$ ]] ||
          die "CIPHERMATRIX_PROVIDER is $CIPHERMATRIX_PROVIDER, but must be pinned or nixpkgs"
        echo "$CIPHERMATRIX_PROVIDER"
      elif on_debian || ! nixpkgs_evaluates; then
        echo pinned
      else
        echo nixpkgs
      fi
      ;;
  esac
}

store_is_elsewhere() { [[ ${NIX_REMOTE-} == /* || $'\n'$NIX_CONFIG == *$'\nstore = /'* ]]; }

# pin_command WHY: rewrites `arguments` to name the pinned provider. WHY is the fault of `flake check`.
pin_command() {
  local listed
  local -a named
  case $verb in
    build | eval | log | path-info | run | shell) arguments=("$verb" "${options[@]}") ;;
    'flake check')
      is_this_flake "${targets[0]}" || return 0
      say "building every check of the pinned provider, as \`nix flake check\` $1"
      arguments=(build --no-link "${options[@]/#--no-build/--dry-run}")
      ;;
    *) return 0 ;;
  esac
  listed=$(pinned_targets)
  mapfile -t named < <(printf %s "$listed")
  arguments+=("${named[@]}" "${trailing[@]}")
}
