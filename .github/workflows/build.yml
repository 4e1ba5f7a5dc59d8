name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.100"
  BIN: godot_project/addons/spoils/bin

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: sudo apt-get update && sudo apt-get install --yes xvfb xdotool libgl1-mesa-dri
      - run: cargo xtask lint
      - run: for suite in rust godot window tooling; do cargo xtask test "$suite"; done

  desktop:
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu, so that the libraries ask for an older libc.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo xtask build
      - name: Add Intel code to the macOS libraries
        if: runner.os == 'macOS'
        run: |
          rustup target add x86_64-apple-darwin
          add_intel() {
            local library=$BIN/libspoils.macos.$1.dylib
            cargo build --release --package spoils-godot --target x86_64-apple-darwin "${@:2}"
            lipo -create -output "$library" "$library" \
              target/x86_64-apple-darwin/release/libspoils_godot.dylib
            codesign --force --sign - "$library"
          }
          add_intel editor
          add_intel export --no-default-features
      - uses: actions/upload-artifact@v7
        with:
          name: libraries-${{ matrix.os }}
          path: ${{ env.BIN }}
          if-no-files-found: error
      - name: Verify a format-1 replay
        run: |
          cargo run --locked --package spoils-cli -- replay tests/compatibility/format_1/ransom_and_siege/replay.json |
            tail -n 1 | tr -d '\r' > ${{ matrix.os }}.hash
      - uses: actions/upload-artifact@v7
        with:
          name: hash-${{ matrix.os }}
          path: ${{ matrix.os }}.hash

  android:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target aarch64-linux-android
      - name: Build
        env:
          # Android 15 may use 16 KB pages.
          RUSTFLAGS: -C link-arg=-Wl,-z,max-page-size=16384
        run: |
          ndk=$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin
          export CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$ndk/aarch64-linux-android24-clang
          cargo build --release --package spoils-godot --no-default-features \
            --target aarch64-linux-android
          install -D target/aarch64-linux-android/release/libspoils_godot.so \
            "$BIN/libspoils.android.export.arm64.so"
      - uses: actions/upload-artifact@v7
        with:
          name: libraries-android
          path: ${{ env.BIN }}
          if-no-files-found: error

  same-hash:
    needs: desktop
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: hash-*
          merge-multiple: true
      - name: Every system ends the replay in the same state
        run: |
          grep . ./*.hash
          test "$(sort --unique ./*.hash | wc --lines)" = 1

  package:
    needs: [test, android, same-hash]
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v8
        with:
          pattern: libraries-*
          merge-multiple: true
          path: ${{ env.BIN }}
      - name: Every library that the extension names is here
        run: |
          cd "$BIN/.."
          grep --only-matching 'bin/[^"]*' spoils.gdextension | xargs ls
      - run: cargo xtask package
      - uses: actions/upload-artifact@v7
        with:
          name: spoils
          path: target/dist/*.zip
          if-no-files-found: error
