"""Two walks through the last turns: where a rival will end, and the best chance to end higher."""

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.sheet.endgame.tree import CLOSED, TooLarge, Tree


def points_to_come(tree: Tree) -> Floats:
    """The chance of each number of points, for a player who goes for the highest average."""
    worths: list[Floats] = []
    values: Floats = np.zeros(1, np.float32)
    for layer in reversed(tree.layers):
        if worths:
            values = tree.turn_values(worths[-1])
        worth = np.where(layer.allowed, layer.gain + values[layer.following], CLOSED)
        worths.append(worth.astype(np.float32))

    # A node is a sheet with the points gained on the way to it.
    nodes: Ints = np.zeros(1, np.intp)
    chances: Floats = np.ones(1)
    for layer, worth in zip(tree.layers, reversed(worths), strict=True):
        sheet, points = np.divmod(nodes, tree.span)
        reached, column = np.unique(sheet, return_inverse=True)
        odds = tree.entry_odds(worth[:, reached])[:, column]
        entry, node = np.nonzero(odds)
        step = entry, sheet[node]
        after = layer.following[step] * tree.span + points[node] + layer.gain[step]
        nodes, merged = np.unique(after, return_inverse=True)
        chances = np.bincount(merged, odds[entry, node] * chances[node]).astype(float)
    return np.bincount(nodes, chances / chances.sum()).astype(float)


def best_chances(tree: Tree, wins: Floats, most_nodes: int) -> Floats:
    """For each entry of this turn, the chance to win if the later turns are played for that.

    `wins` is the chance that each number of points still to be gained is enough.
    """
    steps: list[tuple[Ints, Ints, Ints]] = []
    nodes: Ints = np.zeros(1, np.intp)
    for layer in tree.layers:
        most_nodes -= len(nodes)
        if most_nodes < 0:
            raise TooLarge
        sheet, points = np.divmod(nodes, tree.span)
        after = (layer.following * tree.span + layer.gain).take(sheet, axis=1) + points
        allowed = layer.allowed.take(sheet, axis=1)
        steps.append((nodes, allowed, after))
        reached = np.zeros(after.max() + 1, bool)
        reached[after[allowed]] = True
        nodes = np.flatnonzero(reached)

    by_node: Floats = wins.astype(np.float32)
    for nodes, allowed, after in reversed(steps[1:]):
        values = tree.turn_values(np.where(allowed, by_node.take(after, mode="clip"), CLOSED))
        by_node = np.zeros(nodes[-1] + 1, np.float32)
        by_node[nodes] = values
    return by_node.take(steps[0][2][:, 0], mode="clip")
