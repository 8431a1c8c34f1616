"""The baseline: the CP-SAT model that one would write first.

It has a Boolean for each cell and tile, and connects the quilt by time stamps. The solver keeps its defaults.
"""

from ortools.sat.python import cp_model

from quiltsolve.quilt.model.problem import Problem


def verdict(problem: Problem, seconds: float) -> str:
    """Settle a square problem."""
    model, cells, tiles = cp_model.CpModel(), problem.cells, problem.tiles
    every = [(colour, pip) for colour in range(tiles.colours) for pip in tiles.pips]
    placed = {(cell, tile): model.new_bool_var("") for cell in cells for tile in every}
    for cell in cells:
        model.add_exactly_one(placed[cell, tile] for tile in every)
    for tile in every:
        model.add_exactly_one(placed[cell, tile] for cell in cells)
    for line in (line for family in problem.distinct_pips for line in problem.groups(family)):
        for pip in tiles.pips:
            model.add_at_most_one(
                placed[cell, (colour, pip)] for cell in line for colour in range(tiles.colours)
            )

    stitchable = problem.stitchable
    stamp = {cell: model.new_int_var(0, len(cells) - 1, "") for cell in cells}
    parents: dict[tuple[int, int], list[cp_model.IntVar]] = {cell: [] for cell in cells}
    for a, b in problem.touching_pairs():
        stitched = model.new_bool_var("")
        if problem.rules.neighbours == "all":
            model.add(stitched == 1)
        for colour, pip in every:
            partners = [placed[b, tile] for tile in every if tile[0] != colour and tile[1] in stitchable[pip]]
            model.add_bool_or([~stitched, ~placed[a, (colour, pip)], *partners])
        for child, parent in ((a, b), (b, a)):
            parents[child].append(model.new_bool_var(""))
            model.add_implication(parents[child][-1], stitched)
            model.add(stamp[parent] < stamp[child]).only_enforce_if(parents[child][-1])
    for cell in cells[1:]:
        model.add_bool_or(parents[cell])

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    names = {cp_model.OPTIMAL: "possible", cp_model.FEASIBLE: "possible", cp_model.INFEASIBLE: "impossible"}
    return names.get(solver.solve(model), "unknown")
