"""The book's build, as one Sphinx extension. reference/architecture.md is its map.

The imports are lazy so that the homework commands, which live here too, start without them.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

lazy from docutils import nodes
lazy from myst_nb.sphinx_ import HideCodeCellNode
lazy from sphinx import builders
lazy from sphinx.application import Sphinx
lazy from sphinx.util.typing import ExtensionMetadata
lazy from sphinx_exercise.nodes import solution_node

lazy from . import freshness, kernels, labels, leftovers, sharing
lazy from .assets import bundle, fonts, pyodide, stylesheet, wheel
lazy from .content import (
    definitions,
    doctest_coverage,
    figure_pages,
    figures,
    folds,
    laboratory,
    maths,
    package_links,
    previews,
    ready_sheet,
    source_listing,
    value_role,
)
lazy from .exercises import (
    answers,
    bank,
    cases,
    catalogue,
    directives,
    exercise_list,
    other_numbers,
    parts,
)
lazy from .notebooks import export
lazy from .paths import THEME
lazy from .pdf import edition
lazy from .runnable import cells, controls
lazy from .search import passages

HTML, DOCTEST = {"html"}, {"doctest"}
ANY: set[str] = set()
# Before or after the handlers of Sphinx, the theme and other extensions.
BEFORE, AFTER = 100, 900


def events() -> list[tuple[str, int, set[str], Callable[..., Any]]]:
    """Everything that the build does, in order, and for which builder."""
    pages = {"html", directives.OWN}  # the site, or a teacher's own exercises
    return [
        ("builder-inited", AFTER, HTML, wheel.build_wheel),
        ("builder-inited", AFTER, HTML, bundle.bundle),
        ("builder-inited", AFTER, HTML, fonts.write_fonts),
        ("builder-inited", AFTER, HTML, pyodide.ship_python),
        ("builder-inited", AFTER, HTML, passages.turn_off_sphinx_search),
        ("env-get-outdated", AFTER, ANY, freshness.read_again),
        ("env-before-read-docs", AFTER, ANY, freshness.note_reading),
        # As each page is read. Its cells have just run.
        ("doctree-read", BEFORE, ANY, directives.check_exercises),
        ("doctree-read", AFTER, ANY, figures.fold_code_beneath),
        ("doctree-read", AFTER, ANY, figure_pages.note_figures),
        ("doctree-read", AFTER, ANY, definitions.link_definitions),
        ("doctree-read", AFTER, ANY, other_numbers.draw_numbers),
        ("doctree-read", AFTER, ANY, maths.render),
        ("doctree-read", AFTER, ANY, answers.compute_keys),
        ("doctree-read", AFTER, ANY, cases.attach_checks),
        ("doctree-read", AFTER, ANY, parts.name_parts),
        ("doctree-read", AFTER, ANY, cells.find_runnable),
        ("doctree-read", AFTER, ANY, catalogue.note_work),
        ("doctree-read", AFTER, ANY, bank.note_exercises),
        ("doctree-read", AFTER, ANY, doctest_coverage.find_skipped),
        ("doctree-read", AFTER, ANY, labels.note_labels),
        ("env-updated", AFTER, ANY, freshness.write_every_page),
        ("env-check-consistency", AFTER, ANY, labels.refuse_duplicates),
        ("write-started", AFTER, HTML, leftovers.remove_leftovers),
        ("write-started", AFTER, HTML, freshness.name_edition),
        ("write-started", AFTER, HTML, edition.discard_stale),
        # As each page is written. What is taken from it comes before what is added to it.
        ("doctree-resolved", AFTER, HTML, export.write_notebook),
        ("doctree-resolved", AFTER, HTML, passages.collect),
        ("doctree-resolved", AFTER, HTML, previews.write_previews),
        ("doctree-resolved", AFTER, HTML, package_links.link_names),
        ("doctree-resolved", AFTER, pages, maths.hold_punctuation),
        ("doctree-resolved", AFTER, HTML, folds.fold_optional),
        ("doctree-resolved", AFTER, HTML, exercise_list.build_tables),
        ("doctree-resolved", AFTER, pages, parts.add_editors),
        ("doctree-resolved", AFTER, HTML, parts.add_ticks),
        ("doctree-resolved", AFTER, HTML, other_numbers.add_buttons),
        ("doctree-resolved", AFTER, HTML, cells.add_buttons),
        ("doctree-resolved", AFTER, HTML, figures.write_files),
        ("doctree-resolved", AFTER, HTML, figure_pages.add_tools_and_pages),
        ("html-page-context", AFTER, HTML, figure_pages.add_scripts),
        ("html-page-context", AFTER, HTML, laboratory.add_script),
        ("html-page-context", AFTER, HTML, controls.name_storage),
        ("html-page-context", AFTER, HTML, controls.add_script),
        ("html-page-context", AFTER, HTML, stylesheet.add_context),
        ("html-page-context", AFTER, HTML, export.link_downloads),
        ("html-page-context", AFTER, HTML, edition.link),
        # The PDF is printed from the finished site.
        ("build-finished", AFTER, HTML, export.write_zip),
        ("build-finished", AFTER, HTML, passages.write_passages),
        ("build-finished", AFTER, HTML, other_numbers.write_practice),
        ("build-finished", AFTER, pages, bank.write_bank),
        ("build-finished", AFTER, HTML, stylesheet.trim),
        ("build-finished", AFTER, HTML, stylesheet.remove_unused),
        ("build-finished", AFTER, HTML, edition.print_if_asked),
        ("build-finished", AFTER, DOCTEST, doctest_coverage.run_readme),
        ("build-finished", AFTER, ANY, freshness.note_success),
    ]


def if_wanted(wanted_by: set[str], handler: Callable[..., Any], app: Sphinx, *args: Any) -> Any:
    builder = directives.OWN if directives.OWN in app.tags else app.builder.name
    return handler(app, *args) if wanted_by is ANY or builder in wanted_by else None


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("sphinx.ext.githubpages")  # writes .nojekyll
    app.setup_extension("sphinx_exercise")
    app.setup_extension("sphinx_multitoc_numbering")
    # It only numbers the chapters, once all have been read, but omits to say that this is safe.
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True
    kernels.configure()
    vars(builders)["make_chunks"] = sharing.chunks  # Sphinx has no setting for it

    app.add_config_value("book_fingerprint", freshness.fingerprint(), "env")
    app.add_config_value("book_storage_name", "teaching-a-reader", "html")
    app.add_html_theme("reader", THEME)
    app.add_js_file("book/theme.js", priority=100)
    app.add_css_file(fonts.STYLESHEET)
    app.add_css_file("book/book.css")
    app.add_css_file("book/work.css")
    app.add_html_math_renderer("katex", (maths.visit_inline, None), (maths.visit_block, None))

    app.add_role("value", value_role.ValueRole())
    app.add_role("define", definitions.DefineRole())
    app.add_directive("claim", value_role.Claim)
    app.add_directive("optional", folds.Optional)
    app.add_directive("printed", source_listing.Printed)
    app.add_directive("book-figure", figures.BookFigure)
    app.add_directive("laboratory", laboratory.Laboratory)
    app.add_directive("exercise", directives.Exercise, override=True)
    app.add_directive("starter", directives.Starter)
    app.add_directive("cases", cases.Cases)
    app.add_directive("numbers", other_numbers.Numbers)
    app.add_directive("answer", answers.Question)
    app.add_directive("choice", answers.Question)
    app.add_directive("exercise-list", exercise_list.ExerciseList)
    app.add_directive("exercise-labels", exercise_list.ExerciseList)
    app.add_directive("ready-sheet", ready_sheet.ReadySheet)

    app.add_node(figures.picture, html=(figures.visit_picture, None))
    app.add_node(directives.starter, html=(directives.visit_starter, directives.depart_starter))
    app.add_node(answers.question, html=(answers.visit_question, None))
    app.add_node(exercise_list.exercise_list)
    app.add_node(solution_node, True, html=(folds.visit_solution, folds.depart_fold))
    app.add_node(nodes.hint, True, html=(folds.visit_hint, folds.depart_fold))
    app.add_node(HideCodeCellNode, True, html=(folds.visit_code, folds.depart_fold))

    for event, priority, wanted_by, handler in events():
        app.connect(event, partial(if_wanted, wanted_by, handler), priority)
    return {"parallel_read_safe": True}
