#include "project/settings/compiler_flags.h"

#include "project/files/paths.h"
#include "project/files/text_file.h"
#include "project/settings/settings.h"
#include "project/settings/shell_words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/SaveAndRestore.h>

#include <array>

namespace cudalint {
namespace {

enum class Meaning : uint8_t {
  IncludePath,
  SystemPath,
  Define,
  Undefine,
  PreInclude,
  Standard,
  Architecture,
  Language,
  DefaultStream,
  HostOptions,
  PreprocessorOptions,
  OptionsFile,
  Dropped, ///< Listed so that its value is not mistaken for a flag.
};

struct KnownFlag {
  llvm::StringLiteral name;
  Meaning meaning;
  bool joinsValue = false; ///< As in `-Ipath`.
};

constexpr auto knownFlags = std::to_array<KnownFlag>({
    {"-I", Meaning::IncludePath, true},
    {"--include-path", Meaning::IncludePath},
    {"-iquote", Meaning::IncludePath, true},
    {"-isystem", Meaning::SystemPath, true},
    {"--system-include", Meaning::SystemPath},
    {"-idirafter", Meaning::SystemPath, true},
    {"-D", Meaning::Define, true},
    {"--define-macro", Meaning::Define},
    {"-U", Meaning::Undefine, true},
    {"--undefine-macro", Meaning::Undefine},
    {"-include", Meaning::PreInclude},
    {"--pre-include", Meaning::PreInclude},
    {"-std", Meaning::Standard},
    {"--std", Meaning::Standard},
    {"-arch", Meaning::Architecture},
    {"--gpu-architecture", Meaning::Architecture},
    {"-gencode", Meaning::Architecture},
    {"--generate-code", Meaning::Architecture},
    {"--cuda-gpu-arch", Meaning::Architecture},
    {"--offload-arch", Meaning::Architecture},
    {"-x", Meaning::Language, true},
    {"--x", Meaning::Language},
    {"-default-stream", Meaning::DefaultStream},
    {"--default-stream", Meaning::DefaultStream},
    {"-Xcompiler", Meaning::HostOptions},
    {"--compiler-options", Meaning::HostOptions},
    {"-Wp,", Meaning::PreprocessorOptions, true},
    {"-optf", Meaning::OptionsFile},
    {"--options-file", Meaning::OptionsFile},
    {"@", Meaning::OptionsFile, true},
    {"-Xclang", Meaning::Dropped},
    {"-Xcudafe", Meaning::Dropped},
    {"-Xlinker", Meaning::Dropped},
    {"-Xptxas", Meaning::Dropped},
    {"-o", Meaning::Dropped},
    {"-MF", Meaning::Dropped},
    {"-MT", Meaning::Dropped},
});

/// Files of options that name each other would otherwise never end.
constexpr unsigned mostExpansions = 1024;

/// nvcc splits a value at the commas that are neither escaped nor quoted.
std::vector<std::string> splitAtCommas(llvm::StringRef list) {
  std::vector<std::string> items(1);
  bool isQuoted = false;
  while (!list.empty()) {
    if (list.consume_front("\\,")) {
      items.back() += ',';
      continue;
    }
    isQuoted ^= list.front() == '"';
    if (list.front() == ',' && !isQuoted)
      items.emplace_back();
    else
      items.back() += list.front();
    list = list.drop_front();
  }
  return items;
}

class Translator {
public:
  Translator(llvm::StringRef folder, bool isNvcc) : folder(folder), isNvcc(isNvcc) {}

  llvm::Error read(llvm::ArrayRef<std::string> arguments) {
    while (!arguments.empty()) {
      const llvm::StringRef argument = arguments.consume_front();
      for (const KnownFlag &flag : knownFlags) {
        llvm::StringRef value = argument;
        if (!value.consume_front(flag.name))
          continue;
        if (value.empty() && arguments.empty())
          return llvm::createStringError("'" + flag.name + "' needs a value");
        if (value.empty())
          value = arguments.consume_front();
        else if (!value.consume_front("=") && !flag.joinsValue)
          continue;
        if (llvm::Error error = applyToEach(flag.meaning, value))
          return error;
        break;
      }
    }
    return llvm::Error::success();
  }

  CompilerFlags result;

private:
  llvm::Error applyToEach(Meaning meaning, llvm::StringRef value) {
    if (meaning == Meaning::HostOptions)
      return readHostOptions(value);
    if (meaning == Meaning::PreprocessorOptions)
      return passOn(splitAtCommas(value));
    for (const std::string &item : isNvcc ? splitAtCommas(value) : std::vector{value.str()}) {
      if (meaning != Meaning::OptionsFile)
        apply(meaning, item);
      else if (llvm::Error error = readOptionsFile(path(item)))
        return error;
    }
    return llvm::Error::success();
  }

  void apply(Meaning meaning, llvm::StringRef value) {
    if (value.empty())
      return;
    switch (meaning) {
    case Meaning::IncludePath:
      result.flags.push_back("-I" + path(value));
      break;
    case Meaning::SystemPath:
      result.flags.insert(result.flags.end(), {"-isystem", path(value)});
      break;
    case Meaning::Define:
      result.perThreadDefaultStream |= value.starts_with("CUDA_API_PER_THREAD_DEFAULT_STREAM");
      result.flags.push_back("-D" + value.str());
      break;
    case Meaning::Undefine:
      result.flags.push_back("-U" + value.str());
      break;
    case Meaning::PreInclude:
      addPreInclude(value);
      break;
    case Meaning::Standard:
      if (value.contains("++"))
        result.flags.push_back("-std=" + value.str());
      break;
    case Meaning::Architecture:
      addArchitectures(value);
      break;
    case Meaning::Language:
      result.compilesCuda = value == "cu" || value == "cuda";
      break;
    case Meaning::DefaultStream:
      result.perThreadDefaultStream = value == "per-thread";
      break;
    default:
      break;
    }
  }

  std::string path(llvm::StringRef value) const { return resolvePath(folder, value.trim('"')); }

  void addPreInclude(llvm::StringRef header) {
    const bool isHere = llvm::sys::fs::exists(path(header));
    if (isHere || !header.starts_with("-"))
      result.flags.insert(result.flags.end(), {"-include", isHere ? path(header) : header.str()});
  }

  void addArchitectures(llvm::StringRef value) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(value, words, "=,[]\"");
    for (const llvm::StringRef word : words) {
      const std::optional<unsigned> architecture = parseArchitecture(word);
      result.architecture = std::max(result.architecture, architecture);
      if (architecture && word.ends_with("a"))
        result.flags.push_back("-D__CUDA_ARCH_FEAT_SM" + std::to_string(*architecture) + "_ALL");
    }
  }

  llvm::Error expand(llvm::ArrayRef<std::string> arguments) {
    if (++expansions > mostExpansions)
      return llvm::createStringError("the options expand without end");
    return read(arguments);
  }

  llvm::Error readHostOptions(llvm::StringRef options) {
    std::vector<std::string> arguments;
    for (const std::string &item : splitAtCommas(options.trim('"')))
      llvm::append_range(arguments, splitCommand(item));
    // Visual C++ also takes its options with a slash.
    for (std::string &argument : arguments)
      if (argument.starts_with("/D") && argument.find('/', 1) == std::string::npos)
        argument.front() = '-';
    return passOn(std::move(arguments));
  }

  /// The options of another program, whose values are no lists. The value of the last may follow
  /// in the next group, as in `-Xcompiler -D -Xcompiler X`.
  llvm::Error passOn(std::vector<std::string> arguments) {
    if (!awaitingValue.empty())
      arguments.insert(arguments.begin(), std::exchange(awaitingValue, ""));
    const auto isLast = [&](const KnownFlag &flag) { return flag.name == arguments.back(); };
    if (!arguments.empty() && llvm::any_of(knownFlags, isLast)) {
      awaitingValue = std::move(arguments.back());
      arguments.pop_back();
    }
    const llvm::SaveAndRestore asHostCompiler(isNvcc, false);
    return expand(arguments);
  }

  llvm::Error readOptionsFile(const std::string &file) {
    // CMake writes these during the build, and they name only C++ modules.
    if (file.ends_with(".modmap"))
      return llvm::Error::success();
    llvm::Expected<std::string> text = readText(file, /*mostMegabytes=*/1);
    if (!text)
      return llvm::createFileError(file, text.takeError());
    return expand(splitCommand(*text));
  }

  llvm::StringRef folder;
  bool isNvcc;
  unsigned expansions = 0;
  std::string awaitingValue;
};

/// The flags in one of nvcc's variables, which the words before it may set, as in `env X=1 nvcc`.
std::vector<std::string> flagsInVariable(const char *name, llvm::ArrayRef<std::string> launcher) {
  for (llvm::StringRef word : llvm::reverse(launcher))
    if (word.consume_front(name) && word.consume_front("="))
      return splitCommand(word);
  return splitCommand(llvm::sys::Process::GetEnv(name).value_or(""));
}

} // namespace

llvm::Expected<CompilerFlags> translateFlags(llvm::ArrayRef<std::string> arguments,
                                             llvm::StringRef folder) {
  const auto isOption = [](llvm::StringRef word) { return word.starts_with('-'); };
  const auto namesNvcc = [](llvm::StringRef word) { return llvm::sys::path::stem(word) == "nvcc"; };
  const llvm::ArrayRef<std::string> programs = arguments.take_until(isOption);
  const bool isNvcc = llvm::any_of(programs, namesNvcc);
  Translator translator(folder, isNvcc);
  const auto readVariable = [&](const char *name) -> llvm::Error {
    if (isNvcc)
      if (llvm::Error error = translator.read(flagsInVariable(name, programs)))
        return llvm::createStringError(name + (": " + llvm::toString(std::move(error))));
    return llvm::Error::success();
  };
  if (llvm::Error error = readVariable("NVCC_PREPEND_FLAGS"))
    return error;
  if (llvm::Error error = translator.read(arguments))
    return error;
  if (llvm::Error error = readVariable("NVCC_APPEND_FLAGS"))
    return error;
  return std::move(translator.result);
}

} // namespace cudalint
