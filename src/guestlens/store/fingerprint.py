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
    module = _syntax(inspect.getsource(sys.modules[function.__module__]))
    module.body = [node for node in module.body if not (isinstance(node, ast.FunctionDef) and node.decorator_list)]
    module.body += _syntax(textwrap.dedent(inspect.getsource(function))).body
    return digest(ast.dump(module), modules_digest(*_imports(module), package=function.__module__.partition(".")[0]))


def modules_digest(*modules: str, package: str = "guestlens", within: tuple[str, ...] = ("",)) -> str:
    """Covers these modules, the data files that they read, and all that they import, of those whose names start as
    one of `within` does. Runs none of them."""
    seen: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        if name in seen or _IGNORED & {name, top} or top in sys.stdlib_module_names or not name.startswith(within):
            continue
        if top != package:
            seen[top] = _library_version(top)
        elif source := _source_file(name):
            seen[name], imports = _read_module(source)
            waiting += imports
    return digest(seen)


def feature_release(library: str) -> str:
    """Its version, less the number of the patch."""
    return ".".join(_library_version(library).split(".")[:2])


def _source_file(module: str) -> Path | None:
    """None where the dotted name is something inside a module."""
    # Python is asked where each subpackage lies: in a checkout, four of them are outside the package's folder.
    parts = module.split(".")
    spec = find_spec(".".join(parts[:2]))
    if not (spec and spec.origin):
        return None
    if not parts[2:]:
        return Path(spec.origin)
    path = Path(spec.origin).parent.joinpath(*parts[2:])
    files = (path / "__init__.py", path.with_suffix(".py")) if spec.submodule_search_locations else ()
    return next((file for file in files if file.is_file()), None)


@cache
def _read_module(source: Path) -> tuple[str, list[str]]:
    tree = _syntax(source.read_bytes())
    strings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    # A module that names entries of its package's `data` reads those. One that names only the folder may read any.
    data = sorted((source.parent / "data").glob("*")) if "data" in strings else []
    read = [entry for entry in data if entry.name in strings] or data
    files = [_files_digest(each) for each in (*read, source.parent / "templates")]
    return digest(ast.dump(tree), files), _imports(tree)


def _syntax(source: str | bytes) -> ast.Module:
    """Without comments, layout and docstrings, which change no result."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node) is not None:
            del node.body[0]
    return tree


@cache
def _files_digest(path: Path) -> str:
    files = sorted(file for file in (path, *path.rglob("*")) if file.is_file())
    return digest(
        {file.relative_to(path.parent).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest() for file in files}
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
