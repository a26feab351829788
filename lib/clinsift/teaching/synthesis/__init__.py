"""What the four studies show together: whether their estimates are true, and which selection method to use."""
