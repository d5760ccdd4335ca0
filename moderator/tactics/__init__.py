"""All that games on a grid share: the field, orders, pictures and scenarios."""
