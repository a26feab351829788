"""Disclosure control: no count from 1 to 4 in private data is shown or can be derived."""
