import ast
import sys

import pytest

from quiltsolve.patchwork.studies.packing.proof import encoding, rules
from quiltsolve.proofs.script import script_of
from quiltsolve.quilt.proof.certificate import CHECKER


@pytest.mark.parametrize("modules", [CHECKER, (rules, encoding)], ids=["quilt", "patchwork"])
def test_it_imports_only_the_standard_library_and_no_module_hides_a_name_of_another(modules):
    script = script_of(*modules)
    tree, names = ast.parse(script, feature_version=(3, 10)), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert getattr(node, "module", node.names[0].name).split(".")[0] in sys.stdlib_module_names
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            names += [
                n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
            ]
    assert [name for name in names if names.count(name) > 1] == []
    assert script.isascii() and "quiltsolve" not in script
