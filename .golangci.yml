version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    generated: lax
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # The websocket library is deprecated under this import path only; see docs/architecture.md.
      - path: internal/(server/socket|probe/\w+)\.go
        linters: [staticcheck]
        text: SA1019
formatters:
  enable: [gofmt]
