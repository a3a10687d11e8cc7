"""Newton-CG and its preconditioner: the only place for tricks that speed up ``fit``."""
