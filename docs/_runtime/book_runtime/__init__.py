"""The Python that is shipped to students: it runs their code, draws for them and marks."""
