"""What a character can be ordered to do. Every module here is imported with the rules."""
