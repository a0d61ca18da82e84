# shellcheck shell=bash
# Builds one cell's firmware and runs it. nix/embedded/cell.nix sets the variables.
# $out gets outcome.jsonl and the firmware, or else build-error.txt.
: "${out:?}" "${src:?}" "${cc:?}" "${gcc:?}" "${binutils:?}" "${runner:?}" "${cases:?}"
: "${adapter:?}" "${sources?}" "${compileFlags:?}" "${assembleFlags:?}" "${linkFlags:?}"
: "${core:?}" "${bound:?}" "${roundTrip?}"

readonly ACCIDENT='(: Killed|: Terminated|No space left on device)( |$)'
work=$PWD
mkdir "$out"
cd "$src" || exit

# Lists come one item a line, since a define or a file name may hold a space.
shopt -s nullglob
files=(*.c *.S *.s *.cc *.cpp)
if [[ $sources ]]; then mapfile -t files <<<"$sources"; fi
mapfile -t compile_flags <<<"$compileFlags"
mapfile -t assemble_flags <<<"$assembleFlags"
mapfile -t link_flags <<<"$linkFlags"

# A tool's refusal is the cell's result. A kill from outside is not, and fails the derivation.
build() {
  local status=0
  (ulimit -S -t 300 && "$@") 2>"$work/errors" || status=$?
  if ((status == 0)); then return; fi
  if ((status == 137 || status == 143)) || grep -qE "$ACCIDENT" "$work/errors"; then
    cat "$work/errors" >&2
    exit "$status"
  fi
  rm -f "$out"/*
  cp "$work/errors" "$out/build-error.txt"
  exit 0
}

refuse() { echo "error: $1" >&2 && false; }

# Assembly always goes to the GNU assembler, whose syntax is the one that it is written in.
compile() {
  local source=$1 object=$2
  shift 2
  case $source in
    *.S | *.s) build "$gcc" "${assemble_flags[@]}" "$@" -c "$source" -o "$work/$object" ;;
    *.cc | *.cpp) build refuse "$source is C++, which is not built for embedded targets" ;;
    *) build "$cc" "${compile_flags[@]}" "$@" -c "$source" -o "$work/$object" ;;
  esac
}

# Usage: link_and_run IMAGE CASES OUTCOME [ADAPTER_FLAG]
link_and_run() {
  local image=$1 inputs=$2 outcome=$3
  shift 3
  compile "$adapter" adapter.o "$@"
  cd "$work" || exit
  build "$gcc" adapter.o "${objects[@]}" "${link_flags[@]}" "-Wl,-Map=$image.map" -o "$image.elf"
  "${binutils}objcopy" -O binary -R .eeprom "$image.elf" image.bin
  "${binutils}nm" -g "$image.elf" >symbols
  "$runner" "$core" "$bound" image.bin symbols "$inputs" "$outcome" >/dev/null
  cd "$src" || exit
}

failed() { grep -q '"cause"' "$1"; }

objects=()
for file in "${files[@]}"; do
  objects+=("${#objects[@]}-${file##*/}.o")
  compile "./$file" "${objects[-1]}"
done

# After compiling, since a compiler's error is the usual reason and the better message.
if [[ ! -e $cases/all ]]; then
  detail="none of this primitive's code passes on the host, so nothing gives the expected output."
  detail+=" Run check-one without --target to see why. Code that only this target can run needs a"
  detail+=" portable implementation called ref beside it"
  echo "{\"cause\":\"no reference\",\"detail\":\"$detail\"}" >"$out/outcome.jsonl"
  exit 0
fi

link_and_run "$out/firmware" "$cases/all" "$out/outcome.jsonl"

# Code that only this target can run gets no checks on the host, so a second image tries the calls
# that the sized one leaves out.
if [[ $roundTrip ]] && ! failed "$out/outcome.jsonl"; then
  link_and_run round-trip "$cases/checks" round-trip.jsonl -DCIPHERMATRIX_ROUND_TRIP
  if failed "$work/round-trip.jsonl"; then cp "$work/round-trip.jsonl" "$out/outcome.jsonl"; fi
fi
