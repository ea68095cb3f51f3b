// How to make a finding's fault happen on a GPU: the parts of a program, which `--repro` writes
// out.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cudalint {

/// What a run shows if the finding is true.
struct Symptom {
  std::string tool;   ///< Of compute-sanitizer, with its options. Empty for a plain run.
  std::string words;  ///< As in "compute-sanitizer reports a race".
  std::string output; ///< An extended regular expression for a line of the output, or
  std::string status; ///< the exit status: a number, or "not 0". With neither, nothing shows.
};

/// A call of a function with the witness's values.
struct CallText {
  std::vector<std::string> setUp; ///< Statements, one a line.
  std::string arguments;
};

struct Recipe {
  std::string obstacle = "it has no witness"; ///< Why there is no repro. Empty if there is one.

  std::string root;   ///< The project's folder. All paths are absolute.
  std::string source; ///< The file to include.
  std::vector<std::string> otherSources;
  std::vector<std::string> flags; ///< As `ParseRequest` takes them, and then nvcc's own.
  std::vector<std::string> libraries;

  std::vector<std::string> commandLine; ///< For the source's own `main`, or
  std::string callee;                   ///< the function to call, with a kernel's `<<<...>>>`.
  CallText call;
  std::vector<std::string> pythonArguments; ///< One a line. Only for a PyTorch operator.
  bool usesBuffers = false;
  bool usesTorch = false;

  Symptom symptom;
  std::vector<std::string> cautions;
  uint64_t bytes = 0; ///< Of the GPU's memory.
};

} // namespace cudalint
