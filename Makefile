PREFIX ?= $(HOME)/.local
GOLANGCI_LINT ?= golangci-lint

ifndef VERSION
VERSION := $(shell packaging/version.sh)
endif
# `make LIBGIT2=libgit2` reads objects in process. That speeds up a large first push, but
# loading the library slows every hook. git2go compiles against libgit2 1.5 and no other series.
LIBGIT2 ?=
FOUND_LIBGIT2 = $(shell [ "$$(go env CGO_ENABLED)" = 1 ] && pkg-config --exists 'libgit2 >= 1.5 libgit2 < 1.6' 2>/dev/null && echo libgit2)

# Without this tag urfave/cli links a Markdown renderer, which slows every start.
LEAN := urfave_cli_no_docs
STAMP := -X github.com/git-memory/git-memory/internal/version.stamped=$(VERSION)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: build install uninstall test lint bench dist clean

build:
	mkdir -p bin
	scripts/overlay.sh >bin/overlay.json
	CGO_ENABLED=$(if $(LIBGIT2),1,0) go build -overlay bin/overlay.json \
		-tags '$(strip $(LEAN) embed_rules $(if $(LIBGIT2),libgit2))' -ldflags '$(STAMP)' -o bin/ ./cmd/...

# man looks in ../share/man from every folder on PATH.
install: build
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install bin/git-memory bin/git-remote-memory '$(DESTDIR)$(PREFIX)/bin'
	packaging/share.sh bin/git-memory '$(DESTDIR)$(PREFIX)/share'
	@case ":$$PATH:" in *':$(PREFIX)/bin:'*) ;; *) echo 'Add $(PREFIX)/bin to PATH, so that git finds git-memory.' ;; esac

uninstall:
	rm -f '$(DESTDIR)$(PREFIX)/bin/git-memory' '$(DESTDIR)$(PREFIX)/bin/git-remote-memory'
	packaging/share.sh --remove '$(DESTDIR)$(PREFIX)/share'

test:
	go test -timeout 20m ./...

lint:
	go vet ./...
	$(GOLANGCI_LINT) run ./...

bench: bin/rivals
	scripts/bench.sh $(FOUND_LIBGIT2)

bin/rivals:
	GOBIN='$(CURDIR)/$@' go install github.com/zricethezav/gitleaks/v8@v8.30.1
	GOBIN='$(CURDIR)/$@' go install github.com/betterleaks/betterleaks@v1.10.1

dist:
	VERSION='$(VERSION)' TAGS='$(LEAN)' STAMP='$(STAMP)' packaging/dist.sh $(PLATFORMS)

clean:
	rm -rf bin dist
