"""What the hand is doing at the table: plain play, a hint, Show me, Find a card."""
