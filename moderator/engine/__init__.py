"""What all rulesets share: dice, events, orders, the agenda and effects."""
