"""What the search page looks through."""
