#include "report/log/log_clues.h"

#include "model/words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/Path.h>

#include <array>

namespace cudalint {
namespace {

/// The demangler recurses, and a worker's stack is not at hand here.
constexpr size_t longestMangledName = 4096;
constexpr uint64_t farthestOverrun = 1 << 20;

/// Empty unless `word` is a mangled function.
std::string demangledName(llvm::StringRef word) {
  llvm::ItaniumPartialDemangler demangler;
  const std::string mangled = word.take_front(longestMangledName).str();
  if (!word.starts_with("_Z") || demangler.partialDemangle(mangled.c_str()))
    return "";
  const std::unique_ptr<char, decltype(&free)> name(demangler.getFunctionBaseName(nullptr, nullptr),
                                                    free);
  return name ? name.get() : "";
}

/// The names that a line calls or shows as a frame. Those inside template arguments are types.
void addFunctions(llvm::StringRef line, std::set<std::string> &names) {
  unsigned angles = 0;
  while (!line.empty()) {
    const llvm::StringRef word = line.take_while(isInName);
    if (word.empty()) {
      angles -= angles > 0 && line.front() == '>';
      line = line.drop_front();
      continue;
    }
    line = line.drop_front(word.size());
    if (std::string name = demangledName(word); !name.empty())
      names.insert(std::move(name));
    else if (angles == 0 && !llvm::isDigit(word.front()) &&
             (line.starts_with('(') || line.starts_with('<') || line.starts_with("+0x")))
      names.insert(word.str());
    angles += line.starts_with('<');
  }
}

/// As in `a.cu:9`, `a.cu(9)`, `"a.cu", line 9` and `a.cu at line 9`.
void addLines(llvm::StringRef line, std::set<LoggedLine> &lines) {
  static constexpr std::array extensions{".cu",  ".cuh", ".c",   ".cc", ".cpp",
                                         ".cxx", ".h",   ".hpp", ".hh", ".inl"};
  const auto isInPath = [](char byte) {
    return isInName(byte) || !llvm::isASCII(byte) || llvm::StringRef("./\\+-").contains(byte);
  };
  while (!(line = line.drop_until(isInPath)).empty()) {
    std::string path = line.take_while(isInPath).str();
    line = line.drop_front(path.size());
    if (!llvm::is_contained(extensions, llvm::sys::path::extension(path).lower()))
      continue;
    llvm::StringRef rest = line.take_front(32).ltrim("\"':(, ");
    if (!rest.consume_front("at "))
      rest.consume_front("in ");
    rest.consume_front_insensitive("line");
    rest = rest.ltrim(" :=");
    path = llvm::sys::path::convert_to_slash(path, llvm::sys::path::Style::windows);
    if (unsigned number = 0; !rest.consumeInteger(10, number))
      lines.insert({std::move(path), number});
  }
}

/// Reads `(3,0,0)` or `[3,0,0]` after `label`.
std::string indexAfter(llvm::StringRef line, llvm::StringRef label) {
  llvm::StringRef index = line.split(label).second.ltrim(": ([").take_while(
      [](char byte) { return llvm::isDigit(byte) || byte == ','; });
  return index.consume_back(",0,0") ? index.str() : "";
}

class LogReader {
public:
  LogClues read(llvm::StringRef log) {
    for (const llvm::StringRef line : llvm::split(log, '\n'))
      if (!readPython(line))
        readNative(line.ltrim("= \t").rtrim());
    addFunctions(lastPythonCall, clues.operators);
    clues.hostFunctions.erase("main"); // Every backtrace ends there.
    return std::move(clues);
  }

private:
  /// A frame is two lines, and the innermost ones are PyTorch's own dispatch.
  bool readPython(llvm::StringRef line) {
    if (line.contains("File \"") && line.contains("\", line ") && !line.contains(".cu\"")) {
      clues.hasTraceback = true;
      frame = line;
      return true;
    }
    if (frame.empty())
      return false;
    const bool isDispatch = std::exchange(frame, "").contains("/torch/");
    if (line.contains("Error"))
      return false;
    if (!isDispatch)
      lastPythonCall = line;
    return true;
  }

  void readNative(llvm::StringRef line) {
    const bool isAssert = line.contains("block: [") && line.contains("Assertion");
    const bool isDeviceFrame = line.starts_with("at 0x") || line.starts_with("Device Frame") ||
                               line.contains(" access at ") || line.contains("<<<(") ||
                               (line.starts_with("at ") && line.contains("+0x"));
    if (isAssert || isDeviceFrame) {
      addLines(line, clues.deviceLines);
      addFunctions(isAssert ? line.split("block: [").first : line, clues.kernels);
    } else if (isAboutFailure(line)) {
      addLines(line, clues.hostLines);
      addFunctions(line, clues.hostFunctions);
    }
    if (isAssert || line.starts_with("by thread"))
      readThread(line.substr(line.contains("block: [") ? line.find("block: [") : 0));
    if (uint64_t bytes = 0; line.contains("the nearest allocation") &&
                            !std::exchange(hasAddress, true) && line.consume_front("and is "))
      clues.isAddressWild = llvm::to_integer(withoutCommas(line.split(' ').first), bytes, 10) &&
                            bytes > farthestOverrun;
  }

  static std::string withoutCommas(llvm::StringRef number) {
    std::string digits = number.str();
    std::erase(digits, ',');
    return digits;
  }

  /// A build's output, or the program's own, may name any file.
  static bool isAboutFailure(llvm::StringRef line) {
    static constexpr std::array signs{"error", "fail",    "assert",  "exception",
                                      "frame", "illegal", "invalid", "misaligned"};
    return llvm::any_of(signs, [&](const char *sign) { return line.contains_insensitive(sign); });
  }

  void readThread(llvm::StringRef line) {
    const std::string thread = indexAfter(line, "thread");
    const std::string block = indexAfter(line, "block");
    if (clues.thread.empty() && !thread.empty() && !block.empty())
      clues.thread = "thread " + thread + " of block " + block + " ";
  }

  LogClues clues;
  llvm::StringRef frame; ///< The line before, if it named a Python file.
  llvm::StringRef lastPythonCall;
  bool hasAddress = false;
};

} // namespace

LogClues cluesIn(llvm::StringRef log) { return LogReader().read(log); }

} // namespace cudalint
