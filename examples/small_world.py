"""Watts and Strogatz's small world (1998): a ring with some links moved at random."""

import networkx as nx

from baldwin_lab import Network, Parameter


class SmallWorld(Network):
    rewiring = Parameter(0.1, low=0, high=1, help="Chance that a link leads anywhere.")

    def draw(self):
        return nx.watts_strogatz_graph(self.size, 8, self.rewiring, seed=self.rng)
