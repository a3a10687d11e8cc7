"""The buttons with which a student runs code in the page."""
