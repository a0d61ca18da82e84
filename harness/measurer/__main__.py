"""The program of the measuring derivation, nix/host/measurement.nix."""

import argparse
import sys
from datetime import UTC, datetime
from pathlib import Path

from harness.measurer.addresses import randomise_addresses
from harness.measurer.campaign import Campaign
from harness.measurer.gate import Calibration
from harness.measurer.journal import Journal
from harness.measurer.machine import Cpu, in_sandbox
from harness.measurer.sampler import Sampler
from harness.measurer.worker import KilledError
from harness.verdicts import load_cells, provenance
from report.results import FORMAT, Results, save


def measure(options: argparse.Namespace) -> Results:
    cpu = Cpu.here()
    origin = provenance(options.manifest)
    results = Results(
        format=FORMAT,
        machine=cpu.machine(),
        date=datetime.now(UTC).date().isoformat(),
        provider=origin["provider"],
        sandbox=in_sandbox(),
        matrix=options.matrix,
        compilers=origin["compilers"],
        cells=[],
    )
    journal = Journal(sys.stdout)
    journal.head(results)
    randomise_addresses()
    sampler = Sampler(Calibration(cpu.least_slots), patience=options.patience)
    cells = load_cells(options.manifest)
    campaign = Campaign(cells, sampler, journal, deduplicate=options.deduplicate)
    campaign.run(all_measures=options.all_measures)
    results["cells"] = campaign.rows
    if megahertz := sampler.clock.megahertz(sampler.gate):
        results["machine"]["megahertz"] = round(megahertz, 1)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m harness.measurer", description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("folder", type=Path, help="where <machine>.json is written")
    parser.add_argument("--matrix", required=True, help="the name to record")
    parser.add_argument("--all-measures", action="store_true")
    parser.add_argument("--deduplicate", action="store_true")
    parser.add_argument("--patience", type=int, default=0, metavar="SECONDS")
    options = parser.parse_args()
    try:
        results = measure(options)
    except KilledError as error:
        sys.exit(f"error: {error}. That is not the cell's doing, so nothing is recorded.")
    options.folder.mkdir(parents=True, exist_ok=True)
    save(results, options.folder / f"{results['machine']['name']}.json")


if __name__ == "__main__":
    main()
