"""Draws battle maps, layer by layer, from small cached images."""
