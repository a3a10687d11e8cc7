"""Sphinx's settings for the book."""

import atexit
import gc
import os
import sys
from pathlib import Path

# Chapters run side by side, and on matrices this small more threads only get in the way.
# NumPy reads this once, so it comes before the imports.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# By default Python looks for garbage every 700 objects, and a build makes many millions.
gc.set_threshold(100_000)
atexit.register(gc.freeze)  # nor is there any use in a last search as it ends

sys.path.insert(0, str(Path(__file__).with_name("_ext")))
sys.path.insert(0, str(Path(__file__).with_name("_runtime")))

from book.doctests import FLAGS
from book_runtime.prelude import PRELUDE

project = html_title = "Teaching a Reader"
book_storage_name = "teaching-a-reader"  # two books on one host need a name each
language = "en"
nitpicky = True
exclude_patterns = ["_*", "sheets"]
extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx_copybutton",
    "book",
]

myst_enable_extensions = ["attrs_inline", "colon_fence", "deflist", "dollarmath"]
myst_heading_anchors = 2
numfig = True
numfig_format = {"figure": "Figure %s"}

# Inline execution lets the prose ask the kernel for its numbers, and has no cache to go stale.
nb_execution_mode = "inline"
nb_execution_in_temp = True  # a cell may write a file
nb_eval_name_regex = ".*"
nb_execution_show_tb = True
nb_execution_timeout = 300
nb_output_stderr = "error"
nb_merge_streams = True
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"

doctest_global_setup = PRELUDE
doctest_default_flags = FLAGS
doctest_show_successes = False
autodoc_typehints = "none"
autodoc_member_order = "bysource"

html_theme = "reader"
html_math_renderer = "katex"
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_domain_indices = False
html_additional_pages = {"search": "search.html"}
html_context = {"default_mode": "light"}  # with scripts off
html_favicon = "_theme/favicon.svg"
copybutton_prompt_text = r">>> |\.\.\. "
copybutton_prompt_is_regexp = True
