"""Many games between random players, to try a roster or a house rule before people play it."""
