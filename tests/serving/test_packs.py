import shutil
import subprocess

import pytest

from addiction_site.packs import packed
from tests.browser.pages import left_out

PACKS = {"js/site.pack.js": ["js/pages/site.js"], "js/table.pack.js": ["js/table/table.js"]}
SOURCES = {
    "js/count.js": "let count = 0;\nexport const next = () => ++count;\n",
    "js/noisy.js": 'console.log("first");\n',
    "js/pages/site.js": 'import "../noisy.js";\nimport { next } from "../count.js";\n'
    "console.log(next());\n",
    "js/table/table.js": 'import * as count from "../count.js";\n'
    "export const here = import.meta.url;\n"
    "export class Table {\n  next = count.next;\n}\n"
    'export async function later() {\n  return import("./late.js");\n}\n',
    "js/table/late.js": 'import {\n  next as following,\n} from "../count.js";\n'
    "export let late = following();\n",
    "js/main.js": 'import "./pages/site.js";\n'
    'import { here, later, Table } from "./table/table.js";\n'
    "console.log(new Table().next(), (await later()).late, here.split('/js/')[1]);\n"
    'console.log((await import("./count.js")).next());\n',
}


def printed_by(files, folder):
    if not shutil.which("node"):
        left_out("Node.js is not on PATH.")
    for name, code in {**files, "package.json": '{"type": "module"}'}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(code)
    return subprocess.check_output(["node", folder / "js/main.js"], text=True)


def test_packed_modules_run_once_and_in_order_as_their_sources_do(tmp_path):
    expected = "first\n1\n2 3 table/table.js\n4\n"
    assert printed_by(SOURCES, tmp_path / "sources") == expected
    assert printed_by(packed(SOURCES, PACKS), tmp_path / "packed") == expected
    assert "count.js" not in packed(SOURCES, PACKS)["js/table/late.js"]


def test_an_export_that_may_change_cannot_be_packed():
    with pytest.raises(ValueError, match=r"js/count\.js is packed.*export let next"):
        packed(SOURCES | {"js/count.js": "export let next = 0;\n"}, PACKS)


def test_a_stylesheet_takes_in_those_that_it_imports():
    sheets = {
        "css/all.css": '@import "a.css";\nc {}',
        "css/a.css": '@import "b.css";\na {}',
        "css/b.css": "b {}",
    }
    assert packed(SOURCES | sheets, PACKS)["css/all.css"] == "b {}\na {}\nc {}"
