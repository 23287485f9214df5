# On a tag such as v0.1.0: build and test the wheels and the sdist, and attach them to the tag's release.
# Started by hand, it only builds and tests. pyproject.toml says which wheels there are.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  sdist:
    runs-on: ubuntu-24.04
    outputs:
      file: ${{ steps.build.outputs.file }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: build
        run: |
          pipx run build --sdist
          echo "file=$(basename dist/*.tar.gz)" >> "$GITHUB_OUTPUT"
      - name: The tag is the version in pyproject.toml
        if: github.event_name == 'push'
        run: ls "dist/tilery-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  # The wheels are built from the sdist and pass its tests, which shows that it lacks nothing.
  wheels:
    needs: sdist
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    env:
      SDIST: ${{ needs.sdist.outputs.file }} # PowerShell would not expand a wildcard
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: sdist
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install MinGW-w64
        if: runner.os == 'Windows'
        id: msys2
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: mingw-w64-ucrt-x86_64-gcc
      # Each addition goes to the front of the path, so this must be the last. The runner has another MinGW.
      - name: Put its compiler first on the path
        if: runner.os == 'Windows'
        shell: pwsh
        env:
          MSYS2_FOLDER: ${{ steps.msys2.outputs.msys2-location }}
        run: Add-Content -Path $env:GITHUB_PATH -Value "$env:MSYS2_FOLDER\ucrt64\bin"
      - run: python -m pip install "cibuildwheel~=4.4"
      - name: Build and test the wheels
        if: runner.os != 'Windows'
        run: python -m cibuildwheel --output-dir dist "$SDIST"
      # Git's bash would put its own programs and MinGW libraries ahead of those of MSYS2.
      - name: Build and test the wheels under PowerShell
        if: runner.os == 'Windows'
        shell: pwsh
        run: python -m cibuildwheel --output-dir dist $env:SDIST
      - uses: actions/upload-artifact@v7
        with:
          name: wheels-${{ matrix.runner }}
          path: dist/*.whl
          if-no-files-found: error

  release:
    needs: wheels
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Make the release, unless the tag was made with one
        run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" --clobber dist/*
