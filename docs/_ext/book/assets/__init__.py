"""What the site holds besides its pages: scripts, styles, the wheel and Python."""
