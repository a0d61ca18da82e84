# Cells that are Linux programs: built, checked and, on the host, measured.
{ toolchain, run, pythonSource, ... }:
let
  inherit (import ../util.nix) unique;
  targets = import ./targets.nix;
  hostGcc = toolchain.compilers.${toolchain.defaultCompilers.gcc};

  # A family means its default on the host, and the cross compiler of that family elsewhere.
  compilersFor = target: names:
    let
      resolve = name: if target ? emulator then "${name}-${target.arch}" else toolchain.defaultCompilers.${name} or name;
      fits = name: toolchain.compilers.${name}.arch or null == target.arch;
    in
    unique (builtins.filter fits (builtins.concatMap (name: [ (resolve name) name ]) names));

  harnesses = builtins.listToAttrs (map
    (target: {
      name = target.arch;
      value = import ./harness.nix { inherit run; } toolchain.compilers.${builtins.head (compilersFor target [ "gcc" ])};
    })
    (builtins.attrValues targets));
  cell = import ./cell.nix { inherit toolchain run; };
  buildOn = target: choice: cell (choice // { inherit target; harness = harnesses.${target.arch}; });
  hostBuild = compiler: flags: implementation: variant:
    buildOn targets.host { inherit compiler flags implementation variant; };

  supervise = import ./supervisor.nix { inherit run; } hostGcc;
  cpuNeeds = import ./cpu-needs.nix { inherit run; };
  cellChecks = import ./cell-checks.nix {
    inherit toolchain cpuNeeds;
    check = import ./check.nix { inherit run supervise; };
    sanitizedBuild = hostBuild hostGcc "-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all";
  };
  cells = import ./cells.nix { inherit toolchain targets compilersFor buildOn cpuNeeds cellChecks; };
  judging = {
    tools = [ toolchain.tools.python ];
    PYTHONPATH = pythonSource [ "harness/verdicts" "harness/vectors" "report/results" ];
    preferLocalBuild = true;
    allowSubstitutes = false;
  };
in
rec {
  inherit targets cells compilersFor hostBuild;
  cpuFeatures = cpuNeeds.features;

  expected = import ./expected.nix {
    inherit toolchain run pythonSource supervise;
    plainBuild = import ./plain-build.nix { inherit run; build = hostBuild hostGcc; };
  };

  # A JSON file of the cells, which depends on all their builds and checks.
  manifest = { depth ? "timed", cpuSeconds ? if depth == "timed" then 30 else 120, valgrindUnclaimed ? true }: matrix:
    run "manifest-${matrix.name}.json"
      {
        text = builtins.toJSON (cells { inherit depth cpuSeconds valgrindUnclaimed; } matrix);
        passAsFile = [ "text" ];
        preferLocalBuild = true;
      } ''cp "$textPath" "$out"'';

  # results/checked.json: every cell's verdict, with no figures.
  verdicts = { manifest, runId ? null }:
    run "verdicts" (judging // { inherit manifest runId; })
      ''python3 -m harness.verdicts "$manifest" --results "$out/results/checked.json"'';

  # Fails when a cell does.
  gate = name: manifest:
    run "cells-${name}" (judging // { inherit manifest; }) ''python3 -m harness.verdicts "$manifest" --gate "$out"'';

  measurement = import ./measurement.nix { inherit toolchain run pythonSource; };

  results = matrix: measurement { manifest = manifest { } matrix; matrixName = matrix.name; };
}
