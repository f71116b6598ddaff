"""Each part imports only those below it, so that the folders show the flow."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    "model.types",
    "model.text",
    "model.scoring",
    "model.storage",
    "model",
    "bot.base",
    "bot.settings",
    "bot.pictures",
    "bot.reading",
    "bot.store",
    "bot.transport",
    "bot.context",
    "bot.moderation",
    "bot.views",
    "bot.handlers",
    "bot.maintenance",
    "bot.app",
    "bot.imports",
    "bot.replay",
    "bot.cli",
]
FILES = [path for name in ("model", "bot") for path in sorted((ROOT / name).rglob("*.py"))]
FILES.remove(ROOT / "bot" / "__init__.py")


def layer_of(module):
    return max((name for name in LAYERS if f"{module}.".startswith(f"{name}.")), key=len)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from ((node.module, f"{node.module}.{alias.name}") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((alias.name, alias.name) for alias in node.names)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_a_file_imports_nothing_from_above(path):
    own = layer_of(".".join(path.relative_to(ROOT).with_suffix("").parts))
    for module, name in imports_of(path):
        if module.split(".")[0] in ("bot", "model"):
            assert LAYERS.index(layer_of(name)) <= LAYERS.index(own), name
        if own.startswith("model"):
            assert not module.startswith("telegram"), name
        else:
            assert not module.startswith("model."), "the bot uses only what `model` exports"


@pytest.mark.parametrize("package", ["model", "bot"])
def test_few_files_lie_loose(package):
    assert len(list((ROOT / package).glob("*.py"))) <= 7


def test_only_the_life_cycle_changes_a_stored_message():
    writers = [path.name for path in FILES if "UPDATE messages" in path.read_text("utf-8")]
    assert writers == ["life_cycle.py"]
