import itertools

import pytest

from smallworlds.pipeline.digest import digest

FILES = {
    "pkg/__init__.py": "from .hidden import exported\n",
    "pkg/hidden.py": "exported = 1\n",
    "pkg/sub/__init__.py": "",
    "pkg/sub/plain.py": "x = 1\n",
    "pkg/sub/relative.py": "x = 1\n",
    "pkg/lazy.py": "x = 1\n",
    "pkg/unused.py": "x = 1\n",
    "pkg/sub/task.py": '''"""About it."""
import os, pkg.sub.plain
from pkg import exported
from . import relative

def task():
    """from pkg.unused import x"""
    try:
        return 1  # from pkg.unused import x
    except ValueError:
        from ..lazy import x
''',
}


@pytest.fixture
def digest_after(tmp_path):
    folders = (tmp_path / str(number) for number in itertools.count())

    def find(name="", old="", new=""):
        root = next(folders)
        for file, text in FILES.items():
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            assert file != name or old in text
            (root / file).write_text(text.replace(old, new) if file == name else text)
        return digest([root / "pkg/sub/task.py"], root)

    return find


@pytest.mark.parametrize("name", ["hidden", "sub/plain", "sub/relative", "lazy", "sub/task"])
def test_every_kind_of_import_is_followed(digest_after, name):
    assert digest_after(f"pkg/{name}.py", "1", "2") != digest_after()


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("unused", "1", "2"),
        ("sub/task", "About it.", "Other words,\nand more."),
        ("sub/task", '    """from pkg.unused import x"""\n', ""),
        ("hidden", "exported = 1", "# Why.\n\nexported = (\n    1\n)"),
    ],
)
def test_comments_docstrings_layout_and_other_modules_do_not_count(digest_after, name, old, new):
    assert digest_after(f"pkg/{name}.py", old, new) == digest_after()
