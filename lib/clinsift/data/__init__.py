"""Reading a file and decoding it with a schema into a `Cohort`."""
