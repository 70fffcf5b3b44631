"""Writes the paths and step lengths of two textbook exercises in backtracking.

    python exercises.py > exercises.json

Boyd and Vandenberghe, Convex Optimization, and Nocedal and Wright, Numerical Optimization, exercise 3.1.
The exercise leaves c1 and the shrink factor open; they are 1e-4 and 0.5 here. The arithmetic has 60 digits.
Needs sympy, and course.py and generate.py beside it.
"""

import json
from typing import Any

import mpmath as mp

from course import Loss, backtrack

EXPONENTIALS = "exp(x+3*y-1/10)+exp(x-3*y-1/10)+exp(-x-1/10)"
ROSENBROCK = "100*(y-x^2)^2+(1-x)^2"
MOST_STEPS = 100
# Below this gradient, float64 can no longer tell whether J has fallen enough.
LEAST_GRADIENT = 1e-5


def solve(formula: str, start: str, method: str, c1: str, shrink: str) -> dict[str, Any]:
    j, x = Loss(formula), mp.matrix(start.split(","))
    path, lengths = [x], []
    while len(lengths) < MOST_STEPS and mp.norm(g := j.gradient(x)) > LEAST_GRADIENT:
        p = -mp.lu_solve(j.hessian(x), g) if method == "newton" else -g
        lengths.append(backtrack(j, x, p, {"lr": 1, "c1": mp.mpf(c1), "shrink": mp.mpf(shrink)}))
        x = x + lengths[-1] * p
        path.append(x)
    run = f"{method},lr:1,search:backtrack,c1:{c1},shrink:{shrink}"
    return {
        "query": f"f={formula}&start={start}&steps={len(lengths)}&tol=0&run={run}",
        "lengths": [float(length) for length in lengths],
        "path": [[float(value) for value in point] for point in path],
    }


def main() -> None:
    mp.mp.dps = 60
    cases = []
    for method in ("gd", "newton"):
        cases.append(solve(EXPONENTIALS, "-1,1", method, "0.1", "0.7"))
        cases += [solve(ROSENBROCK, start, method, "1e-4", "0.5") for start in ("1.2,1.2", "-1.2,1")]
    print('{"cases": [\n' + ",\n".join(map(json.dumps, cases)) + "\n]}")


if __name__ == "__main__":
    main()
