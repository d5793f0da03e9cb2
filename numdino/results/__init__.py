"""What pupils hand in. Kept free of imports: the children's pages load `downloads` from here."""
