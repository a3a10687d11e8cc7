"""Set up the kernels that run the chapters. MyST-NB passes no settings on to them."""

import gc
import os
from secrets import token_hex
from tempfile import gettempdir
from typing import Any

import jupyter_client
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient


class Manager(AsyncKernelManager):
    def __init__(self, **settings: Any) -> None:
        # An unencrypted kernel prints a warning as it starts.
        super().__init__(transport_encryption="auto", **settings)
        # A TCP port is chosen before its kernel binds it, and another kernel may take it first.
        if os.name == "posix":
            self.transport, self.ip = "ipc", os.path.join(gettempdir(), token_hex(8))


def configure() -> None:
    vars(jupyter_client)["AsyncKernelManager"] = Manager  # which nbclient takes from there
    # A kernel has nothing to save, and takes half a second to tidy its memory.
    NotebookClient.shutdown_kernel.default_value = "immediate"
    first_lines = [
        f"__import__('gc').set_threshold{gc.get_threshold()}",  # as seldom as Sphinx's
        "globals().update(__import__('book_runtime.pictures').pictures.UNDRAWN)",
    ]
    arguments = [f"--IPKernelApp.exec_lines={line}" for line in first_lines]
    # The figures lay themselves out, and cropping them would draw each once more.
    arguments.append("--InlineBackend.print_figure_kwargs={'bbox_inches': None}")
    NotebookClient.extra_arguments.default_args = (arguments,)
