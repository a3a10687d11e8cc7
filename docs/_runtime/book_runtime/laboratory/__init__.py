"""The laboratory: a run that the page takes forward an epoch at a time."""
