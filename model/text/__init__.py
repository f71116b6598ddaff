"""From text to clues, small talk and near-copies. Nothing here knows any counts."""
