"""One study over a grid of parameters."""
