"""The formula of a refutation, in the form that every SAT solver reads."""

import io
import json

from kingsley.sat.formula import Formula
from kingsley.sat.model import Model
from kingsley.sat.process import Refutation


def dimacs(refutation: Refutation) -> str:
    """The same position and links always give the same clauses, so these are the ones that were refuted."""
    clauses = io.StringIO()
    formula = Formula(lambda clause: print(*clause, 0, file=clauses))
    model = Model(formula, refutation.position)
    for link in refutation.links:
        model.add_link(link)
    body = clauses.getvalue()
    header = [
        "c Every win from this position would satisfy the formula, and Kingsley found it unsatisfiable.",
        f"c {json.dumps(refutation.position.to_json())}",
        "p cnf {} {}".format(formula.variables, body.count("\n")),
    ]
    return "\n".join([*header, body])
