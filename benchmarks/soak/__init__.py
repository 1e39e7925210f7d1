"""`make soak`: the App under disordered deliveries, a failing GitHub, `kill -9` and a database restart."""
