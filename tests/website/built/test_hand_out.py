import re
import zipfile

import nbformat

from tests.website.built.reading import LESSONS
from website.build import build


def test_a_site_without_solutions_has_none_anywhere_even_over_an_earlier_build(tmp_path):
    source, site = tmp_path / "lessons", tmp_path / "site"
    (site / "assets").mkdir(parents=True)
    for earlier in ("assets/site.js", "index.html", "99_old.html", "99_old.ipynb", "overfitting_lab-0.whl"):
        (site / earlier).write_text("<summary>Solution")
    (site / "CNAME").write_text("the instructor's own")
    notebook = nbformat.from_dict(next(iter(LESSONS.values())))
    kept = [
        cell for cell in notebook.cells if {"hint", "solution", "answer"} & set(cell.metadata.get("tags", []))
    ]
    notebook.cells = [notebook.cells[0], *kept]
    source.mkdir()
    nbformat.write(notebook, source / "01_short.ipynb")

    build(site, solutions=False, source=source)
    texts = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    for path in [*site.glob("*.whl"), *site.glob("assets/labutils-*.zip")]:
        with zipfile.ZipFile(path) as archive:
            texts += [archive.read(name) for name in archive.namelist()]
    assert (
        sum(b"<summary>Hint" in text for text in texts) == 3
    )  # the page, the notebook, and the wheel's copy
    assert not any(b"<summary>Solution" in text or b"<summary>Answer" in text for text in texts)
    assert (site / "CNAME").exists()
    for page in set(site.glob("*.html")) - {site / "licences.html"}:
        assert not re.search(r"\bsolutions?\b", page.read_text("utf-8"), re.IGNORECASE), page.name
