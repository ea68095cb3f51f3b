#include "report/repro/repro_commands.h"

#include "report/printable.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

constexpr const char *findTorch =
    "TORCH=$(python3 -c 'import importlib.util as u; "
    "print(u.find_spec(\"torch\").submodule_search_locations[0])') "
    "PYTHON=$(python3 -c 'import sysconfig; print(sysconfig.get_path(\"include\"))'); ";
constexpr const char *torchFlags =
    " -I\"$TORCH/include\" -I\"$TORCH/include/torch/csrc/api/include\" -I\"$PYTHON\""
    " -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__"
    " -D__CUDA_NO_BFLOAT16_CONVERSIONS__ -cudart=shared -L\"$TORCH/lib\""
    " -Xlinker \"-rpath=$TORCH/lib,--no-as-needed\" -ltorch -ltorch_cpu -ltorch_cuda -lc10 "
    "-lc10_cuda";

/// nvcc splits lists at commas, and hands its arguments to a shell within double quotes.
bool isSafeForNvcc(llvm::StringRef word) {
  return word.find_first_of("$`\"\\,") == llvm::StringRef::npos && printable(word) == word;
}

class BuildLine {
public:
  explicit BuildLine(llvm::StringRef root) : root(root) {}

  void add(llvm::StringRef word) { text += " " + shellWord(word); }
  void addPath(llvm::StringRef option, llvm::StringRef path) {
    const std::string shown = pathFromRoot(path, root);
    if (!isSafeForNvcc(shown))
      unsafe = shown;
    if (shown != "." || option != "-I")
      add(option.str() + shown);
  }

  std::string text = "nvcc -std=c++17 -I.";
  std::string unsafe;

private:
  llvm::StringRef root;
};

void addFlags(llvm::ArrayRef<std::string> flags, BuildLine &line, ReproCommands &commands) {
  for (size_t index = 0; index < flags.size(); ++index) {
    llvm::StringRef flag = flags[index];
    const auto takePath = [&](llvm::StringRef option) {
      if (!flag.consume_front(option))
        return false;
      if (flag.empty() && index + 1 < flags.size())
        flag = flags[++index];
      return true;
    };
    if (takePath("-I") || takePath("-isystem")) {
      line.addPath("-I", flag);
    } else if (takePath("-include")) {
      line.addPath("--pre-include=", flag);
    } else if (flag.starts_with("-std=")) {
      // nvcc has no GNU dialects, and nothing newer.
      if (const size_t at = line.text.find("-std=c++17");
          flag.contains("++2") && at != std::string::npos)
        line.text.replace(at, 10, "-std=c++20");
    } else if (isSafeForNvcc(flag)) {
      line.add(flag);
    } else if (flag.consume_front("-D")) {
      const auto [name, value] = flag.split('=');
      commands.definitions.push_back(printable((name + " " + value).str()));
    }
  }
}

} // namespace

std::string runPrefix(bool usesTorch, llvm::StringRef tool) {
  // PyTorch's pool would hide where a tensor ends.
  std::string prefix = usesTorch ? "PYTORCH_NO_CUDA_MEMORY_CACHING=1 " : "";
  if (!tool.empty())
    prefix += "compute-sanitizer --tool " + tool.str() + " ";
  return prefix;
}

std::string pathFromRoot(llvm::StringRef path, llvm::StringRef root) {
  if (path == root)
    return ".";
  if (root != "/" && path.consume_front(root.str() + "/") && path.starts_with('-'))
    return "./" + path.str();
  return path.str();
}

std::string shellWord(llvm::StringRef word) {
  if (!word.empty() && llvm::all_of(word, [](char letter) {
        return llvm::isAlnum(letter) || llvm::StringRef("_-+=.,/:").contains(letter);
      }))
    return word.str();
  llvm::SmallVector<llvm::StringRef, 2> parts;
  word.split(parts, '\'');
  return "'" + llvm::join(parts, "'\\''") + "'";
}

llvm::Expected<ReproCommands> commandsFor(const Recipe &recipe, llvm::StringRef path) {
  ReproCommands commands;
  BuildLine line(recipe.root);
  addFlags(recipe.flags, line, commands);
  if (llvm::none_of(recipe.flags, [](llvm::StringRef flag) { return flag.starts_with("-arch="); }))
    line.add("-arch=native");
  // What the repro does not call is dropped, and with it the need for the rest of the project.
  line.text += " -lineinfo -w --extended-lambda --expt-relaxed-constexpr"
               " -Xcompiler=-ffunction-sections,-fdata-sections -Xlinker=--gc-sections";
  if (!recipe.otherSources.empty())
    line.add("-Xlinker=--allow-multiple-definition"); // Another file may have a `main` too.
  const llvm::StringRef program = path.drop_back(llvm::StringRef(".cu").size());
  line.addPath("", path);
  for (const std::string &source : recipe.otherSources)
    line.addPath("", source);
  for (const std::string &library : recipe.libraries)
    line.add("-l" + library);
  if (recipe.usesTorch)
    line.text = findTorch + line.text + torchFlags;
  line.add("-o");
  line.addPath("", program);
  if (!line.unsafe.empty())
    return llvm::createStringError("nvcc does not take the path '" + line.unsafe + "' as text");
  commands.build = line.text;

  commands.run = runPrefix(recipe.usesTorch, recipe.symptom.tool);
  const std::string shown = pathFromRoot(program, recipe.root);
  commands.run += shellWord(llvm::StringRef(shown).contains('/') ? shown : "./" + shown);
  for (const std::string &word : recipe.commandLine)
    commands.run += " " + shellWord(word);
  return commands;
}

} // namespace cudalint
