# For .github/workflows in a project that has tare's source in tools/tare.
name: profiler overhead
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
# Two runs at once would each save a history without the other's night.
concurrency: overhead
permissions:
  contents: read
jobs:
  measure:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: nightly/history.db
          key: overhead-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: overhead-
      - run: tools/tare/ci/build
      # Hosted runners have several kinds of CPU, and one name keeps them in one series.
      - run: >
          tools/tare/ci/nightly nightly overhead.lua
          --label "commit=$GITHUB_SHA" --machine-name ubuntu-24.04
      - if: always()
        run: cat nightly/latest/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: nightly/history.db
          key: overhead-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: overhead
          path: |
            nightly/history.db
            nightly/latest/report.html
            nightly/latest/result.json
