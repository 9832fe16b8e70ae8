"""Prints as JSON what a program imports, and from where. It runs under the solver's own Python, and not the program.

Arguments: the main file, its package, and the folder below which a run's files are restored (or "").
"""
from __future__ import annotations

import ast
import contextlib
import json
import os
import site
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import resolve_name

MAIN, MAIN_PACKAGE, RESTORED = sys.argv[1:]
PATH_MODULES = {"os", "sys", "pathlib"}
specs: dict[str, ModuleSpec | None] = {}
imports: list[dict[str, object]] = []


def restored_first(paths: list[str]) -> list[str]:
    return [root + os.path.abspath(path) for path in paths for root in dict.fromkeys([RESTORED, ""])]


def real(path: str) -> str:
    return path[len(RESTORED):] if path.startswith(RESTORED) else path


def follow_search_path(tree: ast.Module, file: str) -> None:
    """Runs the statements about sys.path, and the assignments that they need."""
    steps: list[ast.stmt] = []
    needed: set[str] = set()
    kinds = (ast.Expr, ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Import, ast.ImportFrom)
    for node in sorted((node for node in ast.walk(tree) if isinstance(node, kinds)), key=lambda node: -node.lineno):
        names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
        if isinstance(node, ast.Import):
            steps += [ast.Import([name]) for name in node.names if name.name.split(".")[0] in PATH_MODULES]
        elif isinstance(node, ast.ImportFrom):
            steps += [node] * (str(node.module).split(".")[0] in PATH_MODULES)
        elif (ast.unparse(node).startswith("sys.path")
              or any(isinstance(name.ctx, ast.Store) and name.id in needed for name in names)):
            steps.append(node)
            needed |= {name.id for name in names}
    scope = {"__file__": real(file)}
    for step in reversed(steps):
        with contextlib.suppress(Exception):
            exec(ast.unparse(step), scope)


def names_in(node: ast.AST, package: str) -> Iterator[tuple[str, bool]]:
    """Each comes with whether it must be a module."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, True) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and (package or not node.level):
        base = resolve_name("." * node.level + (node.module or ""), package)
        yield base, True
        yield from ((f"{base}.{alias.name}", False) for alias in node.names)
    elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__" and package:
        yield from ((f"{package}.{part.value!s}", False) for part in ast.walk(node) if isinstance(part, ast.Constant))
    elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("import_module", "__import__")):
        yield from ((str(name.value), False) for name in node.args[:1] if isinstance(name, ast.Constant))


def find(name: str) -> ModuleSpec | None:
    parent, _, last = name.rpartition(".")
    if parent:
        outer = specs[parent]
        folders = [real(folder) for folder in outer and outer.submodule_search_locations or []]
        return PathFinder.find_spec(last, restored_first(folders))
    found = (finder.find_spec(name, restored_first(sys.path) if finder is PathFinder else None)
             for finder in sys.meta_path)
    return next(filter(None, found), None)


def kind_of(spec: ModuleSpec | None) -> str:
    if spec is None:
        return "missing"
    place = real(spec.origin or [*(spec.submodule_search_locations or []), ""][0])
    if {"site-packages", "dist-packages"} & set(place.split("/")):
        return "installed"
    return "own" if os.path.isabs(place) and not place.startswith(os.path.dirname(os.__file__) + "/") else "standard"


def add(module: str, place: str, is_certain: bool) -> None:
    parts = module.split(".")
    for name in (".".join(parts[:count + 1]) for count in range(len(parts))):
        is_new = name not in specs
        spec = specs[name] = find(name) if is_new else specs[name]
        kind, file = kind_of(spec), spec and spec.origin or ""
        is_package = bool(spec and spec.submodule_search_locations)
        imports.append({"name": name, "kind": kind, "file": file, "is_package": is_package, "place": place,
                        "is_certain": is_certain})
        if kind == "own" and is_new and file.endswith(".py"):
            read(file, name if is_package else name.rpartition(".")[0], is_certain)
        if kind != "own" or not is_package:
            return


def read(file: str, package: str, is_certain: bool) -> None:
    """An import is certain if it stands in no condition, function or `try`."""
    with open(file, "rb") as source:
        tree = ast.parse(source.read(), os.path.relpath(real(file)))
    follow_search_path(tree, file)
    for node in ast.walk(tree):
        for name, is_module in names_in(node, package):
            place = f"{os.path.relpath(real(file))}:{getattr(node, 'lineno', 0)}"
            add(name, place, is_certain and is_module and node in tree.body)


sys.tracebacklimit = 0
levels = len(MAIN_PACKAGE.split(".")) if MAIN_PACKAGE else 0
sys.path.insert(0, os.path.normpath(os.path.join(os.path.realpath(real(MAIN)), *[".."] * (levels + 1))))
if MAIN_PACKAGE:
    add(MAIN_PACKAGE, "", True)
read(MAIN, MAIN_PACKAGE, True)
print("\n" + json.dumps({"python": [sys.executable, sys.prefix, sys.base_prefix, site.getusersitepackages()],
                         "imports": imports}))
