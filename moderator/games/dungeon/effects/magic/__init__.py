"""What spells are made of, beyond the general effects."""
