"""The map: a grid or a network, with one place for each row of the population."""

from __future__ import annotations

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from mesa import discrete_space

from baldwin_lab.errors import InputError, error_in
from baldwin_lab.model.kernels import Flags, Rows, kernel

if TYPE_CHECKING:
    from baldwin_lab.model.model import BaldwinModel
    from baldwin_lab.model.parameters.schema import Parameters

MAX_NEIGHBOURS = 50_000_000  # on a network, summed over its places


class Network:
    """Subclass this for a network of your own in place of the grid, and define `draw`."""

    def __init__(self, parameters: Parameters, rng: np.random.Generator) -> None:
        self.parameters = parameters
        self.size = parameters.population_size
        self.rng = rng

    def draw(self) -> Any:
        """Return a NetworkX graph with `self.size` nodes, drawn from `self.rng`."""
        raise NotImplementedError

    @property
    def _run_parameters(self) -> Parameters:
        return self.parameters


class Neighbourhoods(NamedTuple):
    """Who is near each place. A grid works that out, and a network lists it."""

    largest: int
    height: int
    width: int  # 0 on a network
    rows_spanned: int
    columns_spanned: int
    starts: Rows  # on a network, place n's neighbours are listed[starts[n] : starts[n + 1]]
    listed: Rows


def grid_shape(size: int) -> tuple[int, int]:
    """The height and width of the grid that `size` agents fill, as near to square as can be."""
    height = next(rows for rows in range(math.isqrt(size), 0, -1) if size % rows == 0)
    return height, size // height


class Map:
    def __init__(self, model: BaldwinModel, rng: np.random.Generator) -> None:
        p = model.parameters
        self.model = model
        self.in_use = p.has_map
        self.height, self.width = grid_shape(p.population_size)
        self.graph = _draw_graph(p.network(p, rng)) if isinstance(p.network, type) else None
        self._neighbourhoods: dict[int, Neighbourhoods] = {}

    def neighbourhoods(self, radius: int) -> Neighbourhoods:
        if radius not in self._neighbourhoods:
            if self.graph is None:
                rows, columns = min(2 * radius + 1, self.height), min(2 * radius + 1, self.width)
                none = np.empty(0, np.int64)
                near = Neighbourhoods(
                    rows * columns, self.height, self.width, rows, columns, none, none
                )
            else:
                near = _within_links(self.graph, radius)
            self._neighbourhoods[radius] = near
        return self._neighbourhoods[radius]

    @cached_property
    def space(self) -> Any:
        """The Mesa space. It is made only when asked for, since the model does not need it."""
        random = self.model.random
        if self.graph is not None:
            return discrete_space.Network(
                self.graph, capacity=1, random=random, layout=_on_a_circle
            )
        shape = self.width, self.height
        return discrete_space.OrthogonalMooreGrid(shape, torus=True, capacity=1, random=random)

    @cached_property
    def cells(self) -> list[discrete_space.Cell]:
        """The cells of `space` by row, each holding its agent."""
        places = self.graph or [(x, y) for y in range(self.height) for x in range(self.width)]
        self.cells = [self.space[place] for place in places]
        self.update_cells(range(len(self.cells)))
        return self.cells

    def update_cells(self, rows: range) -> None:
        """Put these rows' agents in their cells, if anyone has asked for cells."""
        if "cells" in vars(self):
            occupants = self.model.registry.hand_out()
            for row in rows:
                cell, agent = self.cells[row], occupants[row]
                for former in cell.agents:
                    cell.remove_agent(former)
                if agent is not None:
                    cell.add_agent(agent)


@kernel
def find_neighbours(near: Neighbourhoods, place: int, present: Flags, found: Rows) -> int:
    """Fill `found` with the `present` places of a neighbourhood, and return their count."""
    count = 0
    if near.width == 0:
        for neighbour in near.listed[near.starts[place] : near.starts[place + 1]]:
            found[count] = neighbour
            count += present[neighbour]
        return count
    y, x = divmod(np.uint32(place), np.uint32(near.width))
    top, left = np.int64(y) - near.rows_spanned // 2, np.int64(x) - near.columns_spanned // 2
    for row in range(top, top + near.rows_spanned):
        start = _wrap(row, near.height) * near.width
        for column in range(left, left + near.columns_spanned):
            found[count] = neighbour = start + _wrap(column, near.width)
            count += present[neighbour]
    return count


@kernel
def _wrap(index: int, size: int) -> int:
    return index + size * (index < 0) - size * (index >= size)


def _draw_graph(network: Network) -> Any:
    import networkx  # only runs with a network wait for it

    graph = network.draw()
    if not isinstance(graph, networkx.Graph) or len(graph) != network.size:
        raise error_in(network.draw, f"must return a NetworkX graph with {network.size} nodes.")
    # Numbered nodes are the rows, in whatever order the graph holds them.
    order = range(len(graph)) if set(graph) == set(range(len(graph))) else graph
    rows = {node: row for row, node in enumerate(order)}
    numbered = networkx.empty_graph(len(graph), networkx.DiGraph if graph.is_directed() else None)
    numbered.add_edges_from((rows[one], rows[other]) for one, other in graph.edges())
    return numbered


def _within_links(graph: Any, radius: int) -> Neighbourhoods:
    import networkx
    from scipy import sparse

    reached = sparse.eye_array(len(graph), dtype=bool, format="csr")
    links = networkx.to_scipy_sparse_array(graph, dtype=bool) + reached
    for _ in range(radius):
        most = np.minimum(reached @ np.diff(links.indptr).astype(np.int64), len(graph)).sum()
        if most > MAX_NEIGHBOURS:
            raise InputError(
                f"On this network, a radius of {radius} gives up to {most:,} neighbours in all, "
                f"and the limit is {MAX_NEIGHBOURS:,}. Use a smaller radius."
            )
        reached = reached @ links
    reached.sort_indices()
    starts, listed = reached.indptr.astype(np.int64), reached.indices.astype(np.int64)
    return Neighbourhoods(int(np.diff(starts).max()), 0, 0, 0, 0, starts, listed)


def _on_a_circle(graph: Any) -> dict[int, tuple[float, float]]:
    """Mesa's own layout is random, and takes seconds for a thousand nodes."""
    angle = math.tau / len(graph)
    return {node: (math.cos(node * angle), math.sin(node * angle)) for node in graph}
