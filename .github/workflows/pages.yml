# Publishes notebooks/ as a static site. In a fork, first enable workflows on the Actions tab.
# Then choose "GitHub Actions" under Settings, Pages, Source.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: pip install ".[site]"
      - name: Build the site, or else the smaller one
        run: |
          if ! numdino site _site --all --notebooks notebooks; then
            warning="The build with --all failed, so the site lacks the pages that need NumPy or matplotlib. The log says why."
            echo "::warning title=Only the smaller site::$warning"
            echo "**Warning:** $warning" >> "$GITHUB_STEP_SUMMARY"
            numdino site _site --notebooks notebooks
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site
      - id: deploy
        uses: actions/deploy-pages@v5
