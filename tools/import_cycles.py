"""An import-linter contract that refuses import cycles between modules.

import-linter's own `acyclic_siblings` compares whole folders. That is too strict here: two of a
game's features may each use a module of the other without any cycle.
"""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output
from importlinter.application.contract_utils import AlertLevel, remove_ignored_imports


class NoCycles(Contract):
    """An import inside a function may close a cycle only if it loads from another folder."""

    ignored_imports: Any = fields.SetField(subfield=fields.ImportExpressionField(), required=False)

    def check(self, graph: ImportGraph, verbose: bool, **_options: Any) -> ContractCheck:
        warnings = remove_ignored_imports(graph, self.ignored_imports, AlertLevel.WARN)
        cycles = []
        while cycle := _find_cycle(graph):
            imports = list(pairwise(cycle))
            lazy = [each for each in imports if _loads_a_feature_lazily(graph, *each)]
            if not lazy:
                cycles.append(cycle)
            for importer, imported in lazy or imports[:1]:
                graph.remove_import(importer=importer, imported=imported)
        return ContractCheck(kept=not cycles, warnings=warnings, metadata={"cycles": cycles})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for cycle in check.metadata["cycles"]:
            output.print_error("\n  -> ".join(cycle))
            output.new_line()


def _find_cycle(graph: ImportGraph) -> list[str]:
    """Modules that each import the next, ending with the first. Empty if there is no cycle."""
    importers = {
        module: sorted(graph.find_modules_that_directly_import(module))
        for module in sorted(graph.modules)
    }
    try:
        TopologicalSorter(importers).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def _loads_a_feature_lazily(graph: ImportGraph, importer: str, imported: str) -> bool:
    if importer.rpartition(".")[0] == imported.rpartition(".")[0]:
        return False
    nodes = ast.walk(ast.parse(_path_of(importer).read_text("utf-8")))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    lines = {line for each in functions for line in range(each.lineno, (each.end_lineno or 0) + 1)}
    details = graph.get_import_details(importer=importer, imported=imported)
    return all(each["line_number"] in lines for each in details)


def _path_of(module: str) -> Path:
    """Finds a module's file without importing it."""
    package, *names = module.split(".")
    spec = find_spec(package)
    assert spec
    assert spec.origin
    path = Path(spec.origin).parent.joinpath(*names)
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
