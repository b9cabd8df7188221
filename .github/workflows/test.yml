# Builds from source and tests on each real system. .ci/run has the other JDKs and the checks of style.
name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
        jdk: [17, 25]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.jdk }}
      - name: Fetch JUnit
        run: bash agent-tests/maven-jars junit5
      - name: Unit tests
        # Those of the control socket, and the one that reads /dev/zero, need Unix.
        run: >-
          cargo test --locked --lib --bins
          ${{ runner.os == 'Windows' && '-- --skip control:: --skip an_endless_file' || '' }}
      - name: Tests on child JVMs
        run: xargs cargo test --locked --test agent -- <agent-tests/platform-tests.txt
