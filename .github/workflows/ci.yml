name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --component rustfmt,clippy && rustup default 1.95
      - run: .ci/run program
      - name: Pack the program
        run: |
          mkdir dist
          cp README.md LICENSE dist
          cp target/release/houserule${{ runner.os == 'Windows' && '.exe' || '' }} dist
          tar -czf houserule-${{ runner.os }}-${{ runner.arch }}.tar.gz -C dist .
      - uses: actions/upload-artifact@v6
        with:
          name: houserule-${{ runner.os }}
          path: houserule-*.tar.gz

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: CHROMIUM="$(command -v google-chrome)" web/run check
      - run: cp web/dist/index.html houserule.html
      - uses: actions/upload-artifact@v6
        with:
          name: houserule-page
          path: houserule.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  # Needs the repository's Pages to be set to deploy from GitHub Actions.
  publish:
    if: github.ref == 'refs/heads/main'
    needs: [build, page]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: houserule-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" houserule-*.tar.gz houserule.html --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
