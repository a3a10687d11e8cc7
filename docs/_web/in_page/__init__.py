"""The Python that runs a student's code inside the page."""
