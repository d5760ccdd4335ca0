"""Where a party goes: maps, drawn or generated, and what is found on them."""
