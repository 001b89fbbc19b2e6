"""Maps and sheets, in and out."""
