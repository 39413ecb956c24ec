version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, wastedassign]
  settings:
    misspell:
      locale: UK
      # Go's own names.
      ignore-rules: [color, center, canceled, normalize]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
