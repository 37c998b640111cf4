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
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked --workspace

  web:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo run --locked --manifest-path web/Cargo.toml
      - run: zip -j cold-rolls-web.zip target/cold-rolls/*
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: cold-rolls-web.zip

  binaries:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Ubuntu, so that the programs run with older C libraries.
          - { os: ubuntu-22.04, name: linux-x86_64, exe: "" }
          - { os: windows-latest, name: windows-x86_64, exe: .exe }
          - { os: macos-latest, name: macos-arm64, exe: "" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      FOLDER: mton-${{ matrix.name }}
      EXE: ${{ matrix.exe }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev
      - run: rustup update stable
      - run: cargo build --locked --release -p mton-packer -p puzzle --features puzzle/audio
      - name: Gather the programs and the game's pack
        run: |
          mkdir "$FOLDER"
          target/release/packer build assets-src -o game.mton
          cp "target/release/packer$EXE" "target/release/puzzle$EXE" game.mton README.md LICENSE-* "$FOLDER"
          "$FOLDER/puzzle" --saves saves --level first-slide --moves rd
          tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: mton-${{ matrix.name }}.tar.gz

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, web, binaries]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz ./*.zip --repo "$GITHUB_REPOSITORY" --draft
        env:
          GH_TOKEN: ${{ github.token }}
