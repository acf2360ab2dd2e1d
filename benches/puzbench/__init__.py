"""Times puzc beside other solvers, and checks that their answers agree."""
