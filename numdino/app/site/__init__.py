"""The static site: Voici pages that run their notebook in the browser, on Pyodide."""
