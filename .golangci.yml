version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        - (*bufio.Writer).WriteString # Flush reports the error
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
