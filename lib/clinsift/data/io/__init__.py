"""One reader for each file format. `reading.read_table` dispatches on the suffix."""
