"""PDFs: the tiles, worksheets, plans and answer keys."""
