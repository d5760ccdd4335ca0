"""From text to phrases. It knows names and the size of the map, and nothing of what is legal."""
