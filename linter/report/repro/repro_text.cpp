#include "report/repro/repro_text.h"

#include "report/printable.h"
#include "report/repro/repro_commands.h"
#include "report/repro/repro_seal.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

namespace cudalint {
namespace {

constexpr uint64_t gibibyte = 1 << 30;

constexpr const char *withoutBindings = R"(
// Bindings would need Python, and every function that they name. As templates they are left out.
#include <torch/extension.h>
#undef PYBIND11_MODULE
#undef TORCH_LIBRARY
#undef TORCH_LIBRARY_FRAGMENT
#undef TORCH_LIBRARY_IMPL
#define TORCH_LIBRARY(name, module) template <class M> void C10_ANONYMOUS_VARIABLE(bindings)(M &module)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(name, key, module) TORCH_LIBRARY(name, module)
#define PYBIND11_MODULE(name, module, ...) TORCH_LIBRARY(name, module)
)";

constexpr const char *bufferHelpers = R"(
namespace cudalint {

// Zeroed memory, which converts to any pointer.
struct Buffer {
  void *data;
  size_t bytes;

  template <class T> operator T *() const { return static_cast<T *>(data); }
  template <class T> Buffer fill(T first, T step) const {
    std::vector<unsigned char> image(bytes);
    for (size_t i = 0; i < bytes / sizeof(T); ++i)
      reinterpret_cast<T *>(image.data())[i] = static_cast<T>(first + i * step);
    cudaMemcpy(data, image.data(), bytes, cudaMemcpyDefault);
    return *this;
  }
};

std::vector<std::pair<void *, cudaError_t (*)(void *)>> owned;

Buffer allocate(size_t bytes, bool isPinned) {
  void *data = nullptr;
  cudaError_t status = isPinned ? cudaMallocHost(&data, bytes) : cudaMalloc(&data, bytes);
  if (status == cudaSuccess) status = cudaMemset(data, 0, bytes);
  if (status == cudaSuccess) status = cudaDeviceSynchronize();
  if (status != cudaSuccess) {
    std::printf("repro: cannot allocate %zu bytes: %s\n", bytes, cudaGetErrorString(status));
    std::exit(2);
  }
  owned.emplace_back(data, isPinned ? cudaFreeHost : cudaFree);
  return {data, bytes};
}
Buffer onDevice(size_t bytes) { return allocate(bytes, false); }
Buffer pinned(size_t bytes) { return allocate(bytes, true); }
Buffer onHost(size_t bytes) { return {std::calloc(bytes, 1), bytes}; }

} // namespace cudalint
)";

constexpr const char *mainFunction = R"(
int main() {
  try {
    cudalintRepro();
  } catch (const std::exception &error) {
    std::printf("repro: the call threw: %s\n", error.what());
    return 1;
  }
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaDeviceSynchronize();
  std::printf("repro: the call ended with: %s\n", cudaGetErrorString(status));
)";

class Heading {
public:
  Heading(llvm::StringRef comment, llvm::raw_ostream &out) : comment(comment), out(out) {}

  /// No text of the user's can end the comment, or join the next line to it.
  void add(llvm::StringRef label, llvm::StringRef words) {
    if (!words.empty())
      out << comment << ' ' << label << ": " << printable(words)
          << (words.rtrim().ends_with('\\') ? " ." : "") << '\n';
  }

  void addFinding(const Finding &finding) {
    const Location &at = finding.location;
    add("Finding", llvm::formatv("{0}:{1}: {2} [{3}]", pathFromRoot(at.path, finding.recipe.root),
                                 at.line, finding.message, finding.rule)
                       .str());
  }

  void addOutcome(const Recipe &recipe) {
    add("Expect", recipe.symptom.words);
    if (const std::string need = memoryNeed(recipe); !need.empty())
      add("Note", "It " + need + ".");
  }

private:
  llvm::StringRef comment;
  llvm::raw_ostream &out;
};

void printCall(const Recipe &recipe, llvm::raw_ostream &out) {
  out << "\n#include <cstdio>\n#include <cstdlib>\n#include <exception>\n";
  if (llvm::any_of(recipe.call.setUp, [](llvm::StringRef line) { return line.contains("at::"); }))
    out << "#include <ATen/ATen.h>\n";
  if (recipe.usesBuffers)
    out << "#include <type_traits>\n#include <utility>\n#include <vector>\n" << bufferHelpers;
  out << "\nvoid cudalintRepro() {\n";
  for (const std::string &statement : recipe.call.setUp)
    out << "  " << statement << '\n';
  out << "  ::" << recipe.callee << '(' << recipe.call.arguments << ");\n}\n" << mainFunction;
  if (recipe.usesBuffers && llvm::StringRef(recipe.symptom.tool).contains("leak"))
    out << "  for (const auto &[data, release] : cudalint::owned) release(data);\n";
  out << "  return status != cudaSuccess;\n}\n";
}

} // namespace

std::string memoryNeed(const Recipe &recipe) {
  if (recipe.bytes < gibibyte)
    return "";
  return llvm::formatv("needs {0:F1} GiB of GPU memory",
                       static_cast<double>(recipe.bytes) / gibibyte);
}

llvm::Expected<std::string> reproProgram(const Finding &finding, llvm::StringRef path) {
  const Recipe &recipe = finding.recipe;
  const std::string source = pathFromRoot(recipe.source, recipe.root);
  if (printable(source) != source || llvm::StringRef(source).contains('"'))
    return llvm::createStringError("an #include cannot name '" + source + "'");
  llvm::Expected<ReproCommands> commands = commandsFor(recipe, path);
  if (!commands)
    return commands.takeError();

  std::string body;
  llvm::raw_string_ostream out(body);
  Heading heading("//", out);
  heading.addFinding(finding);
  heading.add("Folder", recipe.root);
  heading.add("Build", commands->build);
  heading.add("Run", commands->run);
  heading.addOutcome(recipe);
  heading.add("Output matches", recipe.symptom.output);
  heading.add("Exit status", recipe.symptom.status);
  for (const std::string &caution : recipe.cautions)
    heading.add("Note", caution);
  for (const std::string &definition : commands->definitions)
    out << "\n#define " << definition << '\n';
  if (llvm::is_contained(recipe.flags, extensionFlag))
    out << withoutBindings;
  if (recipe.callee.empty()) {
    out << "\n// The program's own main leads to the fault.\n";
    if (!llvm::is_contained(recipe.otherSources, recipe.source))
      out << "#include \"" << source << "\"\n";
  } else {
    out << "\n#define main cudalintUnusedMain\n#include \"" << source << "\"\n#undef main\n";
    printCall(recipe, out);
  }
  return sealed("//", body);
}

std::string reproScript(const Finding &finding, llvm::StringRef path) {
  const Recipe &recipe = finding.recipe;
  std::string body;
  llvm::raw_string_ostream out(body);
  // Python would read a message's "coding: x" in the second line as the file's encoding.
  out << "#\n";
  Heading heading("#", out);
  heading.addFinding(finding);
  heading.add("Run", runPrefix(/*usesTorch=*/true, recipe.symptom.tool) + "python3 " +
                         shellWord(pathFromRoot(path, recipe.root)) + " MODULE:FUNCTION");
  heading.add("Note", "MODULE:FUNCTION is Python's name for '" + recipe.callee +
                          "', such as my_extension:forward.");
  heading.addOutcome(recipe);
  out << "import pkgutil\nimport sys\nfrom collections.abc import Callable\n\nimport torch\n\n\n"
         "def reproduce(operator: Callable[..., object]) -> None:\n    operator(\n";
  for (const std::string &argument : recipe.pythonArguments)
    out << "        " << argument << '\n';
  out << "    )\n    torch.cuda.synchronize()\n\n\nif __name__ == \"__main__\":\n"
         "    if len(sys.argv) != 2:\n"
         "        sys.exit(f\"usage: {sys.argv[0]} MODULE:FUNCTION\")\n"
         "    reproduce(pkgutil.resolve_name(sys.argv[1]))\n";
  return sealed("#", body);
}

} // namespace cudalint
