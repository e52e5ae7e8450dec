"""Models of other libraries. Neither is imported: a model is only asked for its own parts."""

from typing import Any

import numpy as np

from credence.errors import InputError
from credence.network import Network
from credence.variable import Variable


def _from_cpd(cpd: Any, states: dict[Any, list[Any]]) -> Variable:
    child, *parents = cpd.variables
    table = np.asarray(cpd.values)
    # Each table has its own order of each parent's states.
    for axis, variable in enumerate(cpd.variables):
        own = list(cpd.state_names[variable])
        if variable not in states or set(own) != set(states[variable]):
            raise InputError(f"the table of {child} gives {variable} the states {own}; expected {states.get(variable)}")
        table = table.take([own.index(state) for state in states[variable]], axis)
    return Variable(child, states[child], np.moveaxis(table, 0, -1), parents=parents)


def from_pgmpy(model: Any) -> Network:
    """Converts a pgmpy DiscreteBayesianNetwork. Names and states become text."""
    cpds = {cpd.variable: cpd for cpd in model.get_cpds()}
    for node in model.nodes:
        if not hasattr(cpds.get(node), "state_names"):
            raise InputError(f"{node} has no TabularCPD")
        if set(cpds[node].variables[1:]) != set(model.get_parents(node)):
            raise InputError(f"the table of {node} is not over its parents in the graph")
    states = {node: list(cpds[node].state_names[node]) for node in model.nodes}
    return Network([_from_cpd(cpds[node], states) for node in model.nodes], str(model.name or ""))


def _from_node(model: Any, node: int) -> Variable:
    variable, table = model.variable(node), model.cpt(node)
    try:
        edges = variable.ticks()
    except (AttributeError, NotImplementedError):  # not discretised
        edges = ()
    return Variable(
        variable.name(),
        variable.labels(),
        table.toarray(),  # its axes are those of `names`, last first
        parents=table.names[:0:-1],
        edges=edges if np.isfinite(edges).all() else (),
        description="" if variable.description() == variable.name() else variable.description(),
    )


def from_pyagrum(model: Any) -> Network:
    """Converts a pyAgrum BayesNet. A discretised variable keeps its bins."""
    name = model.property("name") if "name" in model.properties() else ""
    return Network([_from_node(model, node) for node in sorted(model.nodes())], name)
