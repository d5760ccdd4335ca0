"""Whether players are there: confirmation, leave, prods, reminders and post flags."""
