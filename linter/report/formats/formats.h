// The formats that other programs read, one file each.
#pragma once

#include "report/report.h"
#include "report/sources.h"

#include <llvm/Support/raw_ostream.h>

namespace cudalint {

struct RuleHelp {
  std::string summary;
  std::string text;
  std::string markdown;
};

struct FormatInput {
  const Report &report;
  Sources &sources;
  std::string currentFolder;
  std::string root; ///< The repository's, from which the CI services count paths.
  std::string version;
  std::function<RuleHelp(llvm::StringRef rule)> helpFor;
};

void printGithub(const FormatInput &input, llvm::raw_ostream &out);
void printGitlab(const FormatInput &input, llvm::raw_ostream &out);
void printJson(const FormatInput &input, llvm::raw_ostream &out);
void printSarif(const FormatInput &input, llvm::raw_ostream &out);

} // namespace cudalint
