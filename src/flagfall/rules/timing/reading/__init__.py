"""Reading a time control: text becomes tokens, tokens phrases, and phrases periods."""
