# The one derivation that times cells on the host. It depends on all of them through `manifest`,
# so no build of its own matrix runs beside it. A new `runId` makes it measure afresh.
{ toolchain, run, pythonSource }:
{ manifest, matrixName, runId ? null, allMeasures ? false, deduplicate ? true, patience ? 0 }:
run "measurement"
{
  inherit manifest matrixName runId allMeasures deduplicate patience;
  tools = [ toolchain.tools.python toolchain.tools.hyperfine ];
  PYTHONPATH = pythonSource [ "harness/measurer" "harness/vectors" "harness/verdicts" "report/results" ];
  # A figure belongs to the machine that asked for it.
  preferLocalBuild = true;
  allowSubstitutes = false;
} ''
  python3 -m harness.measurer "$manifest" "$out/results" --matrix="$matrixName" --patience="$patience" \
    ''${allMeasures:+--all-measures} ''${deduplicate:+--deduplicate}
''
