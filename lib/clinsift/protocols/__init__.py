"""What the studies share: the Study interface, parameters, results and the validated protocol."""
