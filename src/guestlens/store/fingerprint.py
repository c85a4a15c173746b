"""Digests of the code, word lists and libraries that a step runs, so that nobody has to bump a version."""

import ast
import hashlib
import inspect
import json
import sys
import textwrap
from collections.abc import Callable, Iterable
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

# These only move data about, or show progress: a new release of them changes no finding.
_IGNORED = {"prefect", "boto3", "botocore", "rich", "filelock", "platformdirs", "guestlens.progress"}
# Libraries whose import name isn't the name that they are installed under.
_DISTRIBUTIONS = {"sklearn": ["scikit-learn"], "xgboost": ["xgboost", "xgboost-cpu"], "yaml": ["pyyaml"]}


def digest(*parts: Any) -> str:
    """A short digest of JSON-like values and pydantic models."""
    return hashlib.sha256(json.dumps(to_jsonable_python(parts), sort_keys=True).encode()).hexdigest()[:24]


@cache
def function_digest(function: Callable[..., Any]) -> str:
    """Covers the function, the rest of its module, and all that either imports, however indirectly.

    Sibling functions with a decorator are left out: they are other tasks, with keys of their own.
    """
    module = ast.parse(inspect.getsource(sys.modules[function.__module__]))
    module.body = [node for node in module.body if not (isinstance(node, ast.FunctionDef) and node.decorator_list)]
    module.body += ast.parse(textwrap.dedent(inspect.getsource(function))).body
    return digest(ast.dump(module), modules_digest(*_imports(module), package=function.__module__.partition(".")[0]))


def modules_digest(*modules: str, package: str = "guestlens") -> str:
    """Covers these modules, their packages' `data` and `templates` folders, and all that they import. Imports none."""
    seen: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        if name in seen or _IGNORED & {name, top} or top in sys.stdlib_module_names:
            continue
        if top != package:
            seen[top] = _library_version(top)
        elif source := _source_file(name):
            seen[name], imports = _read_module(source)
            waiting += imports
    return digest(seen)


def _source_file(module: str) -> Path | None:
    """None where the dotted name is something inside a module."""
    top, *parts = module.split(".")
    spec = find_spec(top)
    assert spec and spec.origin
    path = Path(spec.origin).parent.joinpath(*parts)
    return next((file for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()), None)


@cache
def _read_module(source: Path) -> tuple[str, list[str]]:
    tree = ast.parse(source.read_bytes())  # the tree, so that comments and layout don't count
    return digest(ast.dump(tree), _resources_digest(source.parent)), _imports(tree)


@cache
def _resources_digest(package: Path) -> str:
    files = sorted(file for name in ("data", "templates") for file in (package / name).rglob("*") if file.is_file())
    return digest(
        {file.relative_to(package).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest() for file in files}
    )


def _imports(tree: ast.AST) -> list[str]:
    names: list[str] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names


@cache
def _library_version(name: str) -> str:
    distributions: Iterable[str] = _DISTRIBUTIONS.get(name, [name])
    return " ".join(found.version for each in distributions for found in metadata.distributions(name=each))
