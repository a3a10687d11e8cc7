"""What a sheet, and the marking of it, ask of the browser's Python."""
