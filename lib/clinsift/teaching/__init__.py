"""The book's lessons and closing chapters."""
