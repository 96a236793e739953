packages:
  - packages/*
  - examples

# Both ship their binaries as optional packages; their install scripts only check for them.
ignoredBuiltDependencies:
  - '@swc/core'
  - '@parcel/watcher'
  - esbuild
  - protobufjs
  - unrs-resolver
