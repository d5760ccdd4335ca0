"""A fight: `rounds` is the way in, and a `Fray` is what every part of it works on."""
