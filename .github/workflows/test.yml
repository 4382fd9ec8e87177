name: test
on: [push, pull_request]

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: scripts/test

  # The same pinned hashes must hold here. The tests that drive real windows need Xvfb, so they are Linux's.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - if: runner.os == 'macOS'
        run: |
          brew install sdl2 sdl2_ttf
          echo "LIBRARY_PATH=$(brew --prefix)/lib" >> "$GITHUB_ENV"
      - if: runner.os == 'Windows'
        run: |
          vcpkg install sdl2 sdl2-ttf --triplet x64-windows
          installed="$VCPKG_INSTALLATION_ROOT\\installed\\x64-windows"
          echo "RUSTFLAGS=-L native=$installed\\lib" >> "$GITHUB_ENV"
          echo "$installed\\bin" >> "$GITHUB_PATH"
      - run: cargo test --locked --workspace --no-fail-fast
