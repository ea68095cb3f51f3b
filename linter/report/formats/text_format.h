#pragma once

#include "report/report.h"
#include "report/sources.h"

#include <llvm/Support/raw_ostream.h>

namespace cudalint {

enum class Folding : uint8_t {
  None,
  ByFile,      ///< A rule's warnings in one file stop after the first few.
  FirstScreen, ///< The gravest findings come first, and the rest are counted.
};

struct TextStyle {
  std::string currentFolder;
  bool colour = false;
  Folding folding = Folding::ByFile;
};

/// Prints the findings as Clang prints its diagnostics.
void printText(const Report &report, Sources &sources, const TextStyle &style,
               llvm::raw_ostream &out);

} // namespace cudalint
