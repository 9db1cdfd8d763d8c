"""import-linter holds the layers. This holds what is inside each of them."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("eerie_box", "hardware", "firmware_bridge", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) == len(imports)
