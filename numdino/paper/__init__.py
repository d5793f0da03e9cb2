"""Printables and results files. Kept free of imports: the children's pages load `downloads` from here."""
