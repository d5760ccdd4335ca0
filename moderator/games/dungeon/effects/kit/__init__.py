"""What tools, poisons and potions are made of, beyond the general effects."""
