"""Set up the kernels that run the chapters. MyST-NB passes no settings on to them."""

import gc

from jupyter_client.manager import KernelManager
from nbclient import NotebookClient


def configure() -> None:
    # An unencrypted kernel prints a warning as it starts.
    KernelManager.transport_encryption.default_value = "auto"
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
