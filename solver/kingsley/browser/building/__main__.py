"""Writes the site into the folder `site` of BUILD, and keeps what it may need again in `site-work` beside it."""

import shutil
from pathlib import Path

import click

from kingsley.browser.building.libraries import PYODIDE_FOLDER
from kingsley.browser.building.licences import licences
from kingsley.browser.building.packing import compiled_kernels, fetched_libraries, site_parts
from kingsley.browser.building.pages import site_files
from kingsley.browser.building.tools import side_by_side


@click.command(help=__doc__)
@click.argument("build", type=click.Path(file_okay=False, path_type=Path))
def main(build: Path) -> None:
    work, site = build / "site-work", build / "site"
    click.echo("Fetching the libraries and compiling the kernels. The first time, that takes a minute or two.")
    fetched, kernels = side_by_side(lambda step: step(work), [fetched_libraries, compiled_kernels])
    files = site_files(site_parts(work, fetched, kernels), fetched / PYODIDE_FOLDER)
    files["licences.txt"] = licences(fetched).encode()

    shutil.rmtree(site, ignore_errors=True)
    for name, content in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)
    click.echo(f"Wrote {sum(map(len, files.values())) / 1e6:.1f} MB to {site}.")


if __name__ == "__main__":
    main()
