"""The other solvers, each with the model that its own users would write."""
