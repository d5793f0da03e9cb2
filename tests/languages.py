from functools import cache

from numdino.app.catalogues import extracted

sentences = cache(extracted)
