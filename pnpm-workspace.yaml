packages:
  - packages/*
  - examples

# The root package's optional peers are large, and only the suite that needs them installs them.
autoInstallPeers: false

# Both ship their binaries as optional packages; their install scripts only check for them.
ignoredBuiltDependencies:
  - '@swc/core'
  - '@parcel/watcher'
  - esbuild
  - protobufjs
  - unrs-resolver
