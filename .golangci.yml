version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    # Imports point down the layers. Each rule names a layer and the folders that are below it.
    # Tests may reach further, to build a scene from a link.
    depguard:
      rules:
        maths:
          files: ["**/internal/base/**", "!$test"]
          deny: [{pkg: downhill/internal/maths}]
        engine:
          files: ["**/internal/{base,maths}/**", "!$test"]
          deny: [{pkg: downhill/internal/optim}, {pkg: downhill/internal/surface}]
        run:
          files: ["**/internal/{base,maths,optim,surface}/**", "!$test"]
          deny: [{pkg: downhill/internal/run}]
        analysis:
          files: ["**/internal/{base,maths,optim,surface,run}/**", "!$test"]
          deny: [{pkg: downhill/internal/analysis}]
        scene:
          files: ["**/internal/{base,maths,optim,surface,run,analysis}/**", "!$test"]
          deny: [{pkg: downhill/internal/scene}]
        export:
          files: ["**/internal/{base,maths,optim,surface,run,analysis,scene}/**", "!$test"]
          deny: [{pkg: downhill/internal/export}]
        stream:
          files: ["**/internal/{base,maths,optim,surface,run,analysis,scene,export}/**", "!$test"]
          deny: [{pkg: downhill/internal/stream}, {pkg: downhill/internal/session}]
        classroom:
          files: ["**/internal/{base,maths,optim,surface,run,analysis,scene,export,stream,session}/**", "!$test"]
          deny: [{pkg: downhill/internal/classroom}]
        server:
          files: ["**/internal/{base,maths,optim,surface,run,analysis,scene,export,stream,session,classroom}/**", "!$test"]
          deny: [{pkg: downhill/internal/server}]
        engine-alone: # The engine needs no page, HTTP, fonts or Markdown.
          files: ["**/internal/{base,maths,optim,surface,run,analysis,scene,stream,session}/**", "!$test"]
          deny: [{pkg: downhill/web}, {pkg: downhill/internal/export}, {pkg: net/http}, {pkg: github.com/yuin}, {pkg: golang.org/x/image}]
  exclusions:
    generated: lax
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # The websocket library is deprecated under this import path only; see docs/architecture.md.
      - path: internal/server/(socket\w*|probe/\w+)\.go
        linters: [staticcheck]
        text: SA1019
formatters:
  enable: [gofmt]
