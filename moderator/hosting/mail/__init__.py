"""Private messages: which game each is for, hosts' commands and players' questions."""
