"""From clues and their counts to a verdict. Nothing here reads or writes anything."""
