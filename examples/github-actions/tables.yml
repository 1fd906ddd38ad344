# Checks a target's tables on each pull request, and says there what has changed in meaning.
#
# Copy this file to .github/workflows/, and set two variables in the repository's settings:
#   TBLGEN_RS_GIT   the git URL that you install tblgen-rs from
#   TBLGEN_RS_REV   the hash of the commit to install, so that the tables change only when you do
name: Tables

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  tables:
    runs-on: ubuntu-latest
    env:
      TBLGEN_RS_GIT: ${{ vars.TBLGEN_RS_GIT }}
      TBLGEN_RS_REV: ${{ vars.TBLGEN_RS_REV }}
    steps:
      # This is the pull request merged into its base, so the first parent is the base.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false

      - uses: actions/cache@v4
        id: cache
        with:
          path: ~/.cargo/bin/tblgen-rs
          key: tblgen-rs-${{ runner.os }}-${{ vars.TBLGEN_RS_REV }}

      - name: Install tblgen-rs
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          cargo install --locked --git "${TBLGEN_RS_GIT:?}" --rev "${TBLGEN_RS_REV:?}" tblgen-rs

      # Status 1 only says that there are changes.
      - name: Say what changed
        id: diff
        run: |
          tblgen-rs diff --against HEAD^1 --format markdown -o "$RUNNER_TEMP/diff.md" || [ $? -eq 1 ]
          cat "$RUNNER_TEMP/diff.md" >> "$GITHUB_STEP_SUMMARY"

      - name: Find gaps and dead rules
        if: ${{ !cancelled() }}
        run: |
          tblgen-rs lint --format github --deny-warnings

      - name: Check that the generated tables are fresh
        if: ${{ !cancelled() }}
        run: |
          tblgen-rs generate --check

      # A pull request from a fork has no right to comment, and gets only the summary.
      - name: Comment on the pull request
        if: ${{ !cancelled() && steps.diff.outcome == 'success' && !github.event.pull_request.head.repo.fork }}
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
        run: |
          gh pr comment "$PULL_REQUEST" --edit-last --create-if-none --body-file "$RUNNER_TEMP/diff.md"
