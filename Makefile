GO ?= go
PREFIX ?= /usr/local
# BIN is where the programs are installed. zsh and dash leave the ~ in PREFIX=~/.local for make to expand.
BIN = $(if $(filter ~/%,$(firstword $(PREFIX))),$(HOME)$(patsubst ~%,%,$(PREFIX)),$(PREFIX))/bin
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
STAMP = -X terrace.example/terrace/internal/ops/cli.version=$(VERSION)
# On Windows the game is a windowed program, which opens no console of its own.
WINDOWED = $(if $(filter windows,$(shell $(GO) env GOOS)),-H windowsgui)
SEEDS ?= 200
# RELEASE is the commit that the exported packages must stay compatible with.
RELEASE = 741a1c6
# UNIT starts with the slowest package, so that the others are tested beside it.
UNIT = $$($(GO) list ./server ./... | grep -Ev '/(e2e|conventions)$$')
# IN_BROWSER is the folders that have files for the game in browsers alone. It leaves parts of them unused.
IN_BROWSER = $$(find cmd internal runtime -name '*_js.go' -exec dirname ./{} ';' | sort -u)
# VECTORISED is the packages that have assembly.
VECTORISED = ./internal/land/noise ./internal/land/formula ./internal/land/bitplane
LINT_VERSION = v2.15.0
LINT = .tools/$(LINT_VERSION)/golangci-lint

.PHONY: help play check test cover build server page install lint conventions api-baseline soak bench network dist generate clean

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile

play: build ## play in a window; ARGS='--seed 42' passes flags
	@scripts/play $(ARGS)

check: ## the quick part of test: lint, conventions, and unit tests without the race detector
	@scripts/packages build
	@$(MAKE) --no-print-directory lint conventions
	$(GO) test $(UNIT)

test: ## install what the tests need, then lint, build and test everything
	@scripts/packages build run test engines
	@$(MAKE) --no-print-directory lint conventions build
	$(GO) test -race -timeout 20m $(UNIT)
	$(GO) test ./server -run BareHandsToTheGlider
	@scripts/test-arm64
	$(GO) test -count=1 -timeout 30m ./e2e

cover: ## measure which statements the unit tests run, and write coverage/index.html
	@scripts/packages build
	@scripts/cover $(UNIT)

build: server ## write bin/terrace and bin/terraced
	@scripts/packages build
	$(GO) build -ldflags '$(STAMP) $(WINDOWED)' -o bin/ ./cmd/terrace

server: page ## write only bin/terraced, which needs nothing but Go
	CGO_ENABLED=0 $(GO) build -ldflags '$(STAMP)' -o bin/ ./cmd/terraced

page: ## build the game for browsers, which both programs embed
	GOOS= GOARCH= $(GO) run ./internal/net/web/pack

install: build ## copy both to PREFIX/bin
	mkdir -p "$(DESTDIR)$(BIN)"
	install -m 755 bin/terrace bin/terraced "$(DESTDIR)$(BIN)"
	@case ":$$PATH:" in *":$(BIN):"*) ;; *) echo 'To run them by name: export PATH="$(BIN):$$PATH"' ;; esac

lint: $(LINT) ## run golangci-lint and go vet on all code
	$(LINT) run ./...
	$(GO) vet ./...
	GOOS=js GOARCH=wasm $(LINT) run --tests=false --disable=unused $(IN_BROWSER)
	GOARCH=arm64 $(GO) vet $(VECTORISED)

$(LINT):
	GOBIN="$(CURDIR)/$(dir $@)" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

conventions: ## check imports, style, the list of tasks, and the exported API against RELEASE
	$(GO) test ./internal/testkit/conventions

api-baseline: ## describe the exported API of RELEASE again, for conventions to compare with
	@scripts/api-baseline $(RELEASE)

soak: ## run the fault simulation and the properties for long, kill the server 2,000 times, and check 100,000 Lua programs
	$(GO) test -count=1 -timeout 0 ./server -run TestFaults -seed "$$(date +%s)" -seeds $(SEEDS) -rounds 1000
	$(GO) test -count=1 -timeout 0 ./server -run RollbackGivesBack -rollbacks $(SEEDS)
	$(GO) test -count=1 -timeout 0 ./server -run OverlappingRollbacks -tangles $(SEEDS)
	$(GO) test -count=1 -timeout 0 ./server -run LongRides -long-rides -parallel 8
	$(GO) test -count=1 -timeout 0 ./internal/world/sim -run RestartOrRejoin -games 2000
	$(GO) test -count=1 -timeout 0 ./internal/world/sim -run DuplicatedOrLost -rapid.checks 20000
	$(GO) test -count=1 -timeout 0 ./terrain -run 'EverySpawn|RiversAnd|TheSeaAnd|EveryPlant|RangesStand' -seeds $(SEEDS)
	$(GO) test -count=1 -timeout 0 ./e2e -run HundredsOfKills -kills 2000
	@scripts/packages test
	$(GO) test -count=1 -timeout 0 ./internal/world/lua -run GeneratedPrograms -seed "$$(date +%s)" -programs 100000

network: server ## start PostgreSQL, NATS and two worlds on loopback, to try a network
	@scripts/packages engines
	@scripts/network

dist: page ## write archives for every system to dist/, with checksums; on a Mac, also Terrace.app
	@scripts/packages build dist
	@scripts/dist $(VERSION)

bench: build ## measure the figures in docs/performance.md; takes half an hour
	@scripts/packages run headless
	@scripts/bench

generate: ## write the AVX2, AVX-512 and NEON kernels again
	$(GO) generate ./internal/land/asm

clean: ## remove what make has written
	rm -rf bin coverage dist .tools terrace.png internal/net/web/built/*.gz
