name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo test --locked --workspace

  web:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo run --locked --manifest-path web/Cargo.toml
      - run: zip -j cold-rolls-web.zip target/cold-rolls/*
      - uses: actions/upload-artifact@v6
        with:
          name: web
          path: cold-rolls-web.zip

  binaries:
    strategy:
      fail-fast: false
      matrix:
        include:
          # glibc 2.28, so that the programs run on older systems.
          - { os: ubuntu-latest, name: linux-x86_64, container: "almalinux:8" }
          - { os: windows-latest, name: windows-x86_64, exe: .exe }
          - { os: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      FOLDER: mton-${{ matrix.name }}
      EXE: ${{ matrix.exe }}
    steps:
      - uses: actions/checkout@v6
      - if: matrix.container
        run: |
          dnf install -y alsa-lib-devel cmake gcc make
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - run: rustup update stable
      - name: Make the C SDK, which on Windows is MSVC's
        run: mton-c/sdk
      - run: cargo build --locked --release -p puzzle --features audio
      - name: Gather the programs and the game's pack
        run: |
          mkdir "$FOLDER"
          target/release/packer build assets-src -o game.mton
          cp "target/release/packer$EXE" "target/release/puzzle$EXE" game.mton README.md LICENSE-* "$FOLDER"
          "$FOLDER/puzzle" --saves saves --level first-slide --moves rd
          tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: mton-*.tar.gz

  mingw:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64
      - run: rustup update stable && rustup target add x86_64-pc-windows-gnu
      - run: mton-c/sdk -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
      - uses: actions/upload-artifact@v6
        with:
          name: mingw
          path: mton-sdk-*.tar.gz

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, web, binaries, mingw]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz ./*.zip --repo "$GITHUB_REPOSITORY" --draft
        env:
          GH_TOKEN: ${{ github.token }}
