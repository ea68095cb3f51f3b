- id: cudalint
  name: cudalint
  description: Finds bugs in CUDA source. cudalint must be on the PATH.
  entry: cudalint
  language: system
  # C and C++ files without CUDA are skipped after a quick scan.
  files: &sources (?i)\.(cu|cuh|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl|inc|ipp|tpp|tcc|txx|cuinc)$
  # One run has its own workers, and reports a header's findings once.
  require_serial: true

- id: cudalint-install
  name: cudalint
  description: The same, but installs cudalint itself, from source or from a wheel that you name.
  entry: cudalint
  language: python
  files: *sources
  require_serial: true
