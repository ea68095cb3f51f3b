#include "report/log/suspects.h"

#include "model/tokens.h"
#include "report/harm.h"
#include "report/log/function_extents.h"

#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

/// How a place in the source is tied to the log, the closest first.
enum class Tie : uint8_t { DeviceLine, Kernel, HostLine, Operator, HostFunction, HostFile, None };

const char *noteFor(Tie tie) {
  static constexpr std::array notes{"the log says that a thread failed on this line",
                                    "the log says that this kernel failed",
                                    "the log names this line, or the kernel that it launches",
                                    "the traceback ends in an operator of this name",
                                    "the log names this function, or a line in it",
                                    "the log names this file"};
  return notes.at(static_cast<size_t>(tie));
}

/// How many names the two paths share at their ends. The log's may start anywhere.
size_t sharedEnding(llvm::StringRef a, llvm::StringRef b) {
  namespace paths = llvm::sys::path;
  const auto differs =
      std::mismatch(paths::rbegin(a), paths::rend(a), paths::rbegin(b), paths::rend(b));
  return std::distance(paths::rbegin(a), differs.first);
}

class Matcher {
public:
  Matcher(const LogClues &clues, Sources &sources) : clues(clues), sources(sources) {}

  Tie tieOf(const Location &at) {
    const FunctionExtent &function = functionAt(at);
    const bool isLoggedFile = mayBeLoggedFile(at.path);
    if (isLoggedFile && hasLine(clues.deviceLines, at.path, at.line, at.line))
      return Tie::DeviceLine;
    if (clues.kernels.contains(function.name) || launchesOneOf(clues.kernels, at) ||
        (isLoggedFile &&
         hasLine(clues.deviceLines, at.path, function.firstLine, function.lastLine)))
      return Tie::Kernel;
    // A refused launch has a frame on the host that is named like its kernel.
    if (hasLine(clues.hostLines, at.path, at.line, at.line) ||
        launchesOneOf(clues.hostFunctions, at))
      return Tie::HostLine;
    if (isNamedForOperator(function.name))
      return Tie::Operator;
    if (clues.hostFunctions.contains(function.name) ||
        hasLine(clues.hostLines, at.path, function.firstLine, function.lastLine))
      return Tie::HostFunction;
    return hasLine(clues.hostLines, at.path, 1, UINT_MAX) ? Tie::HostFile : Tie::None;
  }

  /// How much of a file's path the log has.
  size_t pathMatch(llvm::StringRef path) const {
    size_t most = 0;
    for (const LoggedLine &logged :
         llvm::concat<const LoggedLine>(clues.deviceLines, clues.hostLines))
      most = std::max(most, sharedEnding(path, logged.path));
    return most;
  }

private:
  static bool hasLine(const std::set<LoggedLine> &lines, llvm::StringRef path, unsigned first,
                      unsigned last) {
    return llvm::any_of(lines, [&](const LoggedLine &logged) {
      return first <= logged.line && logged.line <= last && first > 0 &&
             sharedEnding(path, logged.path) > 0;
    });
  }

  const std::vector<FunctionExtent> &functionsOf(const std::string &path) {
    const auto [entry, isNew] = functions.try_emplace(path);
    if (isNew)
      entry->second = functionsIn(sources.text(path));
    return entry->second;
  }

  const FunctionExtent &functionAt(const Location &at) {
    static const FunctionExtent none;
    const std::vector<FunctionExtent> &all = functionsOf(at.path);
    const auto found = llvm::partition_point(
        all, [&](const FunctionExtent &each) { return each.lastLine < at.line; });
    return found != all.end() && found->firstLine <= at.line ? *found : none;
  }

  /// Many programs have a `main.cu`, and the one that failed names its kernel. A header's inlined
  /// function may be logged under a kernel from elsewhere.
  bool mayBeLoggedFile(const std::string &path) {
    const llvm::StringRef text = sources.text(path);
    return clues.kernels.empty() || !llvm::StringRef(path).ends_with_insensitive(".cu") ||
           llvm::any_of(clues.kernels,
                        [&](const std::string &name) { return text.contains(name); });
  }

  bool launchesOneOf(const std::set<std::string> &kernels, const Location &at) {
    const std::string line = sources.line(at).split("<<<").first.str();
    if (line.size() == sources.line(at).size())
      return false;
    Tokens tokens(line);
    while (const Token token = tokens.next())
      if (token.isName() && kernels.contains(token.text.str()))
        return true;
    return false;
  }

  /// The operator `rms_norm` is likely to run `rms_norm_cuda` and `rms_norm_kernel`.
  bool isNamedForOperator(llvm::StringRef function) const {
    const std::string words = ("_" + function + "_").str();
    return llvm::any_of(clues.operators, [&](llvm::StringRef name) {
      return llvm::StringRef(words).contains_insensitive(("_" + name.trim('_') + "_").str()) &&
             !name.trim('_').empty() && !name.equals_insensitive("cuda");
    });
  }

  const LogClues &clues;
  Sources &sources;
  std::map<std::string, std::vector<FunctionExtent>> functions;
};

struct Suspect {
  const Finding *finding;
  const Location *tiedAt;
  Tie tie;
  size_t ruleRank;
};

Suspect suspectOf(const Finding &finding, llvm::ArrayRef<llvm::StringRef> rules, Matcher &matcher) {
  Suspect suspect{&finding, &finding.location, matcher.tieOf(finding.location),
                  static_cast<size_t>(llvm::find(rules, finding.rule) - rules.begin())};
  for (const Note &note : finding.notes) {
    if (note.location.path.empty())
      continue;
    if (const Tie tie = matcher.tieOf(note.location); tie < suspect.tie) {
      suspect.tie = tie;
      suspect.tiedAt = &note.location;
    }
  }
  return suspect;
}

bool isCandidate(const Suspect &suspect, const LogClues &clues, size_t ruleCount) {
  const bool isCause = suspect.ruleRank < ruleCount;
  const bool isHabit = harmOf(*suspect.finding) == Harm::Habit;
  if (clues.pointsAtDevice() && suspect.tie > Tie::Kernel)
    return false;
  if (isCause)
    return !isHabit || suspect.tie != Tie::None;
  // One fault can show as another, but only a close tie makes that likely.
  return !isHabit && (ruleCount == 0 ? suspect.tie != Tie::None : suspect.tie == Tie::DeviceLine);
}

bool fitsWildAddress(const Finding &finding) {
  return finding.rule != "out-of-bounds" && finding.rule != "unbounded-index";
}

} // namespace

std::vector<Finding> rankSuspects(llvm::ArrayRef<Finding> findings, const LogClues &clues,
                                  llvm::ArrayRef<llvm::StringRef> rules, Sources &sources) {
  Matcher matcher(clues, sources);
  std::vector<Suspect> suspects;
  for (const Finding &finding : findings)
    if (const Suspect suspect = suspectOf(finding, rules, matcher);
        isCandidate(suspect, clues, rules.size()))
      suspects.push_back(suspect);
  std::ranges::sort(suspects, {}, [&](const Suspect &each) {
    const Finding &finding = *each.finding;
    return std::tuple(
        each.tie >= Tie::HostFile, harmOf(finding) == Harm::Habit && each.tie != Tie::DeviceLine,
        each.tie, SIZE_MAX - matcher.pathMatch(each.tiedAt->path), each.ruleRank == rules.size(),
        clues.isAddressWild && !fitsWildAddress(finding),
        clues.thread.empty() || !llvm::StringRef(finding.message).contains(clues.thread),
        finding.severity != Severity::Error, each.ruleRank, each.finding);
  });
  std::vector<Finding> ranked;
  for (const Suspect &suspect : suspects) {
    ranked.push_back(*suspect.finding);
    if (suspect.tie != Tie::None)
      ranked.back().notes.push_back({*suspect.tiedAt, noteFor(suspect.tie)});
  }
  return ranked;
}

std::vector<KernelCoverage> suspectKernels(const Coverage &coverage, const LogClues &clues,
                                           Sources &sources) {
  Matcher matcher(clues, sources);
  const Tie loosest = clues.pointsAtDevice() ? Tie::Kernel : Tie::Operator;
  std::vector<KernelCoverage> kernels;
  llvm::copy_if(coverage.kernels, std::back_inserter(kernels), [&](const KernelCoverage &kernel) {
    return matcher.tieOf(kernel.location) <= loosest;
  });
  return kernels;
}

} // namespace cudalint
