GOLANGCI := .tools/golangci-lint
MODULES := node_modules/.package-lock.json
VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
FUZZTIME ?= 30s
# The race detector makes arithmetic ten times slower. It sees these packages at work through the server's tests.
NUMERIC := ./internal/analysis/... ./internal/export/... ./internal/surface/... ./internal/classroom/lesson

.PHONY: test lint programs generate bench fuzz check-scripts dist
.NOTPARALLEL:

test: programs lint
	go test $(NUMERIC)
	go test -race $$(go list ./... | grep -Fvx "$$(go list $(NUMERIC))")
	node --import ./web/test-setup.js --test "web/src/**/*.test.ts"
	go build -o .tools/downhill ./cmd/server
	npx playwright test

lint: $(MODULES) $(GOLANGCI)
	scripts/check-generated.sh
	$(GOLANGCI) run
	npx biome ci --error-on-warnings
	npx tsc

generate: $(MODULES)
	go tool templ generate -log-level error
	node web/build.js
	go run ./scripts/tstypes > web/src/core/protocol.ts

# One package at a time, so that benchmarks do not share the processors. A missed target is printed, and fails nothing.
bench: programs $(MODULES)
	go build -o .tools/downhill ./cmd/server
	go test -p 1 -run '^$$' -bench . -benchmem -benchtime 300ms ./internal/...
	go run ./bench/load
	node bench/browser/main.js

fuzz:
	@for package in $$(go list ./...); do for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
		go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1x $$package || exit 1; done; done

# Runs the exported scripts of every library, where make test runs NumPy's. PYTHON must have NumPy, PyTorch, TensorFlow and Keras.
check-scripts:
	PYTHON=$(or $(PYTHON),python3) go test -count 1 -timeout 30m ./internal/export/script -libraries

dist:
	@for platform in $(PLATFORMS); do os=$${platform%/*}; arch=$${platform#*/}; \
		out=dist/downhill-$$os-$$arch$$(GOOS=$$os go env GOEXE); echo $$out; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -ldflags "-s -w -X main.version=$(VERSION)" -o $$out ./cmd/server || exit 1; done

programs:
	scripts/install-programs.sh

$(MODULES): package-lock.json
	npm ci --no-audit --no-fund

$(GOLANGCI):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0
