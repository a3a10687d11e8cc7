"""Save a matplotlib figure for the page, for a slide and for a phone.

This file is run by its path in a chapter's kernel, so it can import nothing from beside it.
"""

import base64
import json
from io import BytesIO
from typing import Any

from matplotlib import rc_context
from matplotlib.axis import Axis
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.layout_engine import ConstrainedLayoutEngine, LayoutEngine
from matplotlib.text import Text

SLIDE_PIXELS = 1920
# In points, each of which is a pixel or more in the column of a screen 360 pixels wide.
PHONE_WIDTH, PHONE_TYPE = 324, 11.5


def saved(fig: Figure, **options: Any) -> bytes:
    fig.savefig(file := BytesIO(), **options)
    return file.getvalue()


def as_svg(fig: Figure, layout: LayoutEngine | None, name: str, letters: str) -> str:
    with rc_context({"svg.fonttype": letters, "svg.hashsalt": name}):
        if layout:
            layout.execute(fig)
        return saved(fig, format="svg", transparent=True).decode()


def hide_blank_axes(fig: Figure) -> None:
    """A picture's axes show nothing, yet measuring them is much of the work of drawing it."""
    for axis in fig.findobj(Axis):
        ticks = [*axis.get_majorticklocs(), *axis.get_minorticklocs()]
        if not ticks and not axis.get_label_text():
            axis.set_visible(False)


def use_face(fig: Figure, file: str) -> None:
    fontManager.addfont(file)
    family = next(face.name for face in fontManager.ttflist if face.fname == file)
    for text in fig.findobj(Text):
        text.set_fontfamily([family, "DejaVu Sans"])  # the second has the star of Θ⋆


def narrow(fig: Figure, layout: LayoutEngine | None) -> None:
    """Pictures shrink with the width but labels do not, so the height gives up half as much."""
    width, height = fig.get_size_inches()
    share = PHONE_WIDTH / 72 / width
    fig.set_size_inches(width * share, height * (1 + share) / 2)
    if isinstance(layout, ConstrainedLayoutEngine):
        layout.set(w_pad=1.5 / 72, wspace=0.01)
    for text in fig.findobj(Text):
        text.set_fontsize(max(PHONE_TYPE, text.get_fontproperties().get_size_in_points()))


@rc_context({"figure.constrained_layout.use": False, "figure.autolayout": False})
def forms(fig: Figure, name: str, face: str) -> str:
    """Return the three as JSON. The figure is left in its last form."""
    # A figure that keeps its layout engine is drawn twice for each saving.
    layout = fig.get_layout_engine()
    fig.set_layout_engine(None)
    # The layout must measure text as an SVG file does, in points.
    FigureCanvasSVG(fig)
    fig.set_dpi(72)
    hide_blank_axes(fig)

    page = as_svg(fig, layout, name, "none")
    # The other two are files of their own, which cannot use the page's fonts.
    use_face(fig, face)
    slide = saved(fig, format="png", dpi=SLIDE_PIXELS / fig.get_figwidth(), facecolor="white")
    narrow(fig, layout)
    phone = as_svg(fig, layout, name, "path")
    return json.dumps({"page": page, "slide": base64.b64encode(slide).decode(), "phone": phone})
