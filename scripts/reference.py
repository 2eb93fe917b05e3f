#!/usr/bin/env python3
"""Write the manual's references for the commands, the settings and Python, from the source.

Run it in .venv after `scripts/test` has installed the wheel, whose help and docstrings it reads.
"""

import argparse
import ast
import inspect
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache, reduce
from pathlib import Path
from typing import Any
from unittest.mock import Mock

import oware

FOLDER = Path(__file__).resolve().parents[1] / "docs/reference"
ADAPTERS = ["gymnasium", "pettingzoo", "sb3", "jax", "ray"]

Definition = ast.ClassDef | ast.FunctionDef


def command(*arguments: str) -> str:
    return subprocess.check_output([sys.executable, "-m", "oware", *arguments], text=True)


def fenced(text: str, language: str = "text") -> str:
    return f"```{language}\n{text.strip()}\n```"


def commands() -> Iterator[str]:
    overview = command("--help")
    yield "# Commands"
    yield "This is what `--help` prints. [Players](players.md) says more about naming one."
    yield fenced(overview)
    listed = overview.split("Commands:")[1].split("\n\n")[0]
    for name in re.findall(r"^  (?!help)(\w+)", listed, re.MULTILINE):
        yield f"## {name}"
        yield fenced(command(name, "--help").split("\nPlayers:")[0])


def settings() -> Iterator[str]:
    yield "# Settings"
    yield (
        "These are the defaults of a two-minute run. Some follow the budget, and "
        "[Training](../guides/training.md#choosing-a-budget) says how to change them."
    )
    _, body = command("train", "--print-config", "--explain").split("\n\n", 1)
    for section in re.split(r"\n\n(?=\[)", body):
        name = re.match(r"\[(\w+)\]", section)
        yield f"## {name[1] if name else 'The run'}"
        rows = ["| Key | Default | Meaning |", "|---|---|---|"]
        for comment, key, value in re.findall(r"((?:^#.*\n)+)(\w+) = (.*)", section, re.MULTILINE):
            meaning = " ".join(line.removeprefix("# ") for line in comment.splitlines())
            rows.append(f"| `{f'{name[1]}.' if name else ''}{key}` | `{value}` | {meaning} |")
        yield "\n".join(rows)


@cache
def definitions(module: str) -> dict[str, Definition]:
    """As they are written, with types. Those of the extension are in its stub."""
    path = Path(inspect.getfile(sys.modules[module]))
    source = path if path.suffix == ".py" else path.with_name("_native.pyi")
    body = ast.parse(source.read_text()).body
    return {node.name: node for node in body if isinstance(node, Definition)}


def signature(name: str, node: ast.FunctionDef) -> str:
    """`name(arguments) -> result`, or `name: type` for a property."""
    result = ast.unparse(node.returns) if node.returns else "None"
    if any(ast.unparse(one).endswith("property") for one in node.decorator_list):
        return f"{name}: {result}"
    arguments = re.sub(r"^(self|cls)(, )?", "", ast.unparse(node.args))
    is_constructor = node.name in ("__init__", "__new__")
    return f"{name}({arguments})" + ("" if is_constructor else f" -> {result}")


def prose(thing: Any) -> str:
    """A docstring, with its examples and indented lists kept as they are laid out."""
    paragraphs = inspect.cleandoc(thing.__doc__ or "").split("\n\n")
    is_laid_out = re.compile(r"^(>>>|    )", re.MULTILINE).search
    return "\n\n".join(fenced(text) if is_laid_out(text) else text for text in paragraphs)


def members(owner: type, node: ast.ClassDef) -> Iterator[str]:
    for item, following in zip(node.body, [*node.body[1:], None], strict=True):
        match item, following:
            case ast.FunctionDef(name=name), _ if name[0] != "_":
                if not any(ast.unparse(one).endswith(".setter") for one in item.decorator_list):
                    yield f"- `{signature(name, item)}`  \n{prose(getattr(owner, name))}"
            case ast.AnnAssign(target=ast.Name(id=name)), _ if name[0] != "_":
                note = ast.literal_eval(following.value) if isinstance(following, ast.Expr) else ""
                yield f"- `{name}: {ast.unparse(item.annotation)}`  \n{inspect.cleandoc(note)}"


def entry(path: str) -> Iterator[str]:
    thing: Any = reduce(getattr, path.split("."), oware)
    name = path.rpartition(".")[2]
    homes = ["oware._native"] if name in vars(oware._native) else []
    module = getattr(thing, "__module__", "")
    homes = [module, *homes] if module.startswith("oware.") else homes
    node = next((definitions(home)[name] for home in homes if name in definitions(home)), None)
    if node is None:
        return
    yield f"### {path}"
    if isinstance(node, ast.FunctionDef):
        yield from (fenced(signature(name, node), "python"), prose(thing))
        return
    for item in node.body:
        if isinstance(item, ast.FunctionDef) and item.name in ("__init__", "__new__"):
            yield fenced(signature(name, item), "python")
    yield prose(thing)
    items = (member.strip().replace("\n", "\n    ") for member in members(thing, node))
    yield re.sub(r"(?m)^ +$", "", "\n".join(items))


def python() -> Iterator[str]:
    yield from ("# Python", prose(oware))
    # The base class of its adapter would bring in PyTorch.
    sys.modules["stable_baselines3.common.vec_env"] = Mock(VecEnv=object)
    errors = [name for name in oware.__all__ if name.endswith("Error")]
    groups = {"oware": [name for name in oware.__all__ if name not in errors], "Errors": errors}
    for adapter in ADAPTERS:
        names = getattr(oware, adapter).__all__
        groups[f"oware.{adapter}"] = [f"{adapter}.{name}" for name in names]
    for title, paths in groups.items():
        yield f"## {title}"
        for path in paths:
            yield from entry(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a page is out of date")
    is_check = parser.parse_args().check
    for page in (commands, settings, python):
        path = FOLDER / f"{page.__name__}.md"
        text = "\n\n".join(["<!-- Written by scripts/reference.py. -->", *filter(None, page())])
        if not is_check:
            path.write_text(f"{text}\n")
        elif path.read_text() != f"{text}\n":
            sys.exit(f"{path} is out of date: run scripts/reference.py in .venv")


if __name__ == "__main__":
    main()
