## cudalint's settings for this folder and those below it. None is required.
## 'cudalint rules' lists the rules.

## A level (off, on, warning or error), or options, for each rule.
# rules:
#   unchecked-call: error
#   device-assert: off
#   large-local-array: {bytes: 4096}

## Add the opt-in rules, and the strict cases of the others.
# strict: true

## Files that are not checked, in the syntax of .gitignore.
# exclude: [third_party/, "*.generated.cu"]

## Folders to search for headers, relative to this file.
# include-paths: [include]

## Macros, as NAME or NAME=VALUE.
# defines: [GPU, TILE=32]

## The GPU that sets the limits; by default the build's, else sm_80.
# architecture: sm_90

## The CUDA Toolkit, or none for cudalint's own declarations.
# cuda-path: none

## The GPU can read ordinary host memory, as with HMM or ATS.
# pageable-access: true

## The code is built with --default-stream per-thread.
# per-thread-default-stream: true

## The processor time and memory that one file may take.
# limits: {seconds: 60, megabytes: 2048}

## Other values for some paths.
# overrides:
#   - paths: [tests/]
#     rules: {unchecked-call: off}
