"""What a chapter is written with: computed values, maths, listings and figures."""
