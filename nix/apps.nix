# The commands, each a package with one program of its own name.
{ project, flake }:
let
  inherit (project) pythonSource run toolchain;
  inherit (toolchain) tools;
  gcc = toolchain.compilers.${toolchain.defaultCompilers.gcc};

  program = name: { python, packages, module, environment ? { } }:
    run name
      {
        passAsFile = [ "text" ];
        text = ''
          #!${toolchain.shell}
          export PYTHONPATH=${pythonSource packages} PYTHONSAFEPATH=1 PYTHONNOUSERSITE=1 PYTHONUTF8=1
          ${toString (map (variable: "${variable}=${environment.${variable}}") (builtins.attrNames environment))} \
            exec ${python}/bin/python3 -m ${module} "$@"
        '';
      } ''install -D "$textPath" "$out/bin/$name"'';

  driven = module: {
    inherit (tools) python;
    inherit module;
    packages = [ "harness" "report/results" ];
    environment = {
      CIPHERMATRIX_FLAKE = "${flake}";
      CIPHERMATRIX_PROVIDER = toolchain.name;
      CIPHERMATRIX_GCC = gcc.cc;
      CIPHERMATRIX_CPU_FEATURES = builtins.concatStringsSep "," project.kinds.host.cpuFeatures;
      CIPHERMATRIX_OBJDUMP = "${gcc.binutils}objdump";
    };
  };
in
builtins.mapAttrs program {
  bench-one = driven "harness.driver bench-one";
  check-one = driven "harness.driver check-one";
  measure = driven "harness.driver measure";
  vectors = driven "harness.driver vectors";
  peer-ratios = driven "benchmarks.peers" // { packages = [ "benchmarks" "harness" "report/results" "report/selection.py" ]; };
  benchmarks = driven "benchmarks" // { packages = [ "benchmarks" "harness" "report/compare" "report/results" ]; };
  compare = { inherit (tools) python; packages = [ "report/compare" "report/results" ]; module = "report.compare"; };
  system-tests = { python = tools.python-test; packages = [ "harness" "report/results" ]; module = "pytest -p no:cacheprovider"; };
  render = {
    python = tools.python-report;
    inherit (project.report) packages;
    module = "report";
    environment.CIPHERMATRIX_CATALOGUE = project.report.catalogue;
  };
}
