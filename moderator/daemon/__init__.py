"""Wake-ups, polling and sending."""
