"""What actions, cards, supplies, weapons and triggers do. Each module registers its effects."""
