"""How much the bot takes from anyone. docs/limits.md says what happens past each limit."""

POST_CHARACTERS = 100_000  # of neutral markup; a stock phpBB takes 60,000 of BBCode
MESSAGE_CHARACTERS = 100_000
LINES = 3000  # of either, and of a roster
ORDER_CHARACTERS = 10_000  # of the text in which an order is looked for
VOTES_A_POST = 30

ORDERS_AN_HOUR = 60  # of one account in one game, and of each kind: messages, votes, posted orders
CHARACTERS_AN_ORDER = 5000  # a longer text counts as several
LAST_FEW = 5  # of each kind that are read all the same, each time that the bot looks
LOOK_BACK = 100  # different texts, in search of the last order

REPLIES_AN_HOUR = 30  # private messages that one account causes, to itself or to others
REPLIES_AT_ONCE = 12
BUNDLE_MINUTES = 10
BUNDLE_CHARACTERS = 20_000
VOTES_LISTED = 30  # of one player's, in a count's history

FILE_BYTES = 1_000_000
FILE_DEPTH = 32  # tables and lists within one another
TILED_BYTES = 16_000_000  # dozens of layers of the largest map

TEMPLATE_STEPS = 200_000
TEMPLATE_CHARACTERS = 500_000
