# Copy to .github/workflows/, and replace OWNER and COMMIT with where you keep Plenum.
# This event has secrets, also for a fork. So add no step that checks out or runs the request's code.
name: Review

on:
  pull_request_target:
    types: [opened, reopened, synchronize, labeled]

permissions:
  contents: read
  pull-requests: write

jobs:
  review:
    # Reviews cost money: a fork gets one each time that a maintainer adds the label `review`.
    if: >-
      github.event.label.name == 'review' ||
      (github.event.action != 'labeled' && github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ubuntu-latest
    timeout-minutes: 45
    concurrency: review-${{ github.event.pull_request.number }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: OWNER/plenum@COMMIT
        with:
          agents: anthropic:claude-haiku-4-5
          reproduce: true
          setup: npm ci
          fail-on: major
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
