"""`kingsley report`"""

import click

from kingsley.cli.options import confidence_option, csv_option, json_option
from kingsley.cli.rate import print_rates
from kingsley.present.ladder import unconfirmed_text, undecided_text


@click.command("report")
@click.argument("db")
@confidence_option
@csv_option
@click.option("--plot", metavar="FILE", help="Draw the ladder and the convergence, as .png or .svg.")
@json_option
def command(db: str, confidence: float, csv: str | None, plot: str | None, as_json: bool) -> None:
    """Show the runs that `rate --db` has stored, also during one."""
    from kingsley.analysis.reports import report, undecided_seeds

    if plot is not None:
        from kingsley.present import plots

        plots.require_plot_file(plot, apart_from=[db, csv])
    rates = report(db, confidence=confidence, csv=csv)
    if plot is not None:
        plots.save_plot(plots.plot_report(db, rates), plot)
    print_rates(rates, as_json)
    if not rates:
        click.echo(f"{db} holds no results yet.", err=True)
    for rate in rates:
        if not as_json and (seeds := undecided_seeds(db, rate)):
            click.echo(f"\n{undecided_text(rate, seeds)}")
        if rate.unconfirmed:
            click.echo(f"\n{unconfirmed_text(rate, db)}", err=as_json)
