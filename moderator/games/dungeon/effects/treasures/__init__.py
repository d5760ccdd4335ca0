"""What special weapons, armor and relics need, beyond the general effects."""
