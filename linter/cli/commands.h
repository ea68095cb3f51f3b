// Each command takes its arguments as plain data and returns the exit status. Only
// command_line.cpp knows how they are spelt.
#pragma once

#include <llvm/Support/Error.h>

#include <optional>
#include <string>
#include <vector>

namespace cudalint {

enum ExitStatus : uint8_t { Clean = 0, HasFindings = 1, Trouble = 2 };

struct LintArguments {
  std::vector<std::string> paths;
  std::optional<std::vector<std::string>> compilerCommand; ///< What follows `--`.
  std::string buildFolder;
  std::string cudaPath;
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::string failOn = "warning";
  std::string colour = "auto";
  std::string dump;
  std::string format = "text";
  std::string output;
  std::string baseline;
  std::string newBaseline;
  std::string revision;
  std::string gpuError;
  std::string log;
  std::string reproFolder;
  unsigned jobs = 0; ///< Zero for one a core.
  bool strict = false;
  bool all = false;
  bool coverage = false;
  bool contracts = false;
  bool failOnUnchecked = false;
  bool statistics = false;
  bool verbose = false;
  bool noCache = false;
  bool unusedSuppressions = false;
  bool fix = false;
  bool showFixes = false;
  bool unsafeFixes = false;

  /// Then the findings are ranked as causes of a failure.
  bool seeksCauses() const { return !gpuError.empty() || !log.empty(); }
};

llvm::Expected<ExitStatus> runLint(const LintArguments &arguments);
llvm::Expected<ExitStatus> runLsp(const LintArguments &arguments);
llvm::Expected<ExitStatus> runRules(bool asMarkdown);
llvm::Expected<ExitStatus> runExplain(const std::string &topic, bool asMarkdown);
llvm::Expected<ExitStatus> runClean();
llvm::Expected<ExitStatus> runInit();
llvm::Expected<ExitStatus> runSchema();

std::string programVersion();

/// Reads the arguments after the program's name, and runs the command that they ask for.
llvm::Expected<ExitStatus> runCommandLine(std::vector<std::string> arguments);

} // namespace cudalint
