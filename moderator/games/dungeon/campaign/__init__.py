"""All that lies between maps: characters, the guild, the vote, and who goes where."""
