# Copy to .github/workflows/. It fails a pull request whose deck claims more than its files show.
# It calls no agent and needs no secret. Set the repository variable PLENUM_GIT_URL to where you
# keep Plenum, with a commit: git+https://HOST/OWNER/plenum.git#COMMIT
name: Verify the deck

on: pull_request

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install Plenum
        run: npm install --global "${PLENUM_GIT_URL:?}"
        env:
          PLENUM_GIT_URL: ${{ vars.PLENUM_GIT_URL }}
      - name: Verify
        run: plenum verify
