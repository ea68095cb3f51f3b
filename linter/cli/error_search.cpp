#include "cli/error_search.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace cudalint {
namespace {

/// How many lines below "Invalid __global__ read" compute-sanitizer says what was wrong with it.
constexpr size_t linesOfAccessReport = 5;
constexpr unsigned firstCodeBeyondCublas = 17;

/// Small or round numbers, and their texts, are as likely to come from make, the C library or a web
/// server.
bool isMistakable(const GpuError &error) {
  return error.code != 0 && (error.code < 200 || error.code == 400 || error.code == 999);
}

const GpuError *errorWhere(llvm::function_ref<bool(const GpuError &)> holds) {
  const GpuError *found = llvm::find_if(allGpuErrors(), holds);
  return found == allGpuErrors().end() ? nullptr : found;
}

const GpuError *withCode(unsigned code, bool isOfCublas = false) {
  return errorWhere([&](const GpuError &error) {
    return code && error.code == code && error.isOfRuntime() != isOfCublas;
  });
}

std::vector<llvm::StringRef> wordsOf(llvm::StringRef line) {
  const auto inWord = [](char byte) { return llvm::isAlnum(byte) || byte == '_' || byte == '-'; };
  std::vector<llvm::StringRef> words;
  while (!(line = line.drop_until(inWord)).empty()) {
    words.push_back(line.take_while(inWord));
    line = line.drop_front(words.back().size());
  }
  return words;
}

const GpuError *byName(llvm::ArrayRef<llvm::StringRef> words) {
  return errorWhere([&](const GpuError &error) {
    // A sanitizer's tool is named even by a log in which it found nothing.
    return (error.code || words.size() == 1) && llvm::any_of(words, [&](llvm::StringRef word) {
             return word.equals_insensitive(error.name) ||
                    word.equals_insensitive(error.driverName);
           });
  });
}

const GpuError *byNumber(llvm::ArrayRef<llvm::StringRef> words) {
  static constexpr std::array labels{"error", "code", "returned", "status", "cudaerror"};
  const bool isOfCublas = llvm::any_of(
      words, [](llvm::StringRef word) { return word.starts_with_insensitive("cublas"); });
  for (size_t index = 1; index < words.size(); ++index)
    if (unsigned code = 0; llvm::to_integer(words[index], code, 10) &&
                           llvm::is_contained(labels, words[index - 1].lower()))
      return isOfCublas && code < firstCodeBeyondCublas ? withCode(code, isOfCublas)
                                                        : withCode(code);
  return nullptr;
}

/// What a kernel's assert and compute-sanitizer print before any call fails, and older texts.
const GpuError *byReport(llvm::ArrayRef<llvm::StringRef> lines) {
  const llvm::StringRef line = lines.front();
  const auto saysMisaligned = [](llvm::StringRef each) { return each.contains(" is misaligned"); };
  if (line.contains("Assertion ") && line.contains("block: ["))
    return withCode(710);
  if (line.contains("Invalid __") && line.contains(" of size "))
    return withCode(llvm::any_of(lines.take_front(linesOfAccessReport), saysMisaligned) ? 716
                                                                                        : 700);
  if (saysMisaligned(line))
    return withCode(716);
  if (line.rtrim().ends_with("Stack overflow"))
    return withCode(714);
  if (line.contains("CUDA-capable devices are busy")) // As older runtimes word it.
    return withCode(46);
  if (line.contains(" hazard detected"))
    return byName({"racecheck"});
  if (line.contains("Uninitialized access to "))
    return byName({"initcheck"});
  return nullptr;
}

const GpuError *onFirstOf(llvm::ArrayRef<llvm::StringRef> lines, bool isWholeText) {
  const llvm::StringRef line = lines.front();
  const std::vector<llvm::StringRef> words = wordsOf(line);
  if (const GpuError *error = byName(words))
    return error;
  if (const GpuError *error = byReport(lines))
    return error;
  const GpuError *error =
      errorWhere([&](const GpuError &each) { return line.contains(each.text); });
  if (!error)
    error = byNumber(words);
  if (!error || !isMistakable(*error))
    return error;
  const bool isFromMake = line.contains("*** [");
  const bool isAboutGpu = llvm::any_of(std::array{"cuda", "cublas", "gpu"}, [&](const char *word) {
    return line.contains_insensitive(word);
  });
  return !isFromMake && (isWholeText || isAboutGpu) ? error : nullptr;
}

llvm::Error noneFound() {
  std::vector<std::string> codes;
  for (const GpuError &error : allGpuErrors())
    if (error.isOfRuntime())
      codes.push_back(std::to_string(error.code));
  return llvm::createStringError("found no error that cudalint can explain; it knows " +
                                 llvm::join(codes, ", ") +
                                 ", cuBLAS's statuses and compute-sanitizer's reports");
}

} // namespace

llvm::Expected<std::vector<const GpuError *>> findGpuErrors(llvm::StringRef text) {
  llvm::SetVector<const GpuError *, std::vector<const GpuError *>> found;
  if (unsigned code = 0; llvm::to_integer(text.trim(), code, 10))
    found.insert(withCode(code));
  llvm::SmallVector<llvm::StringRef> lines;
  text.trim().split(lines, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (llvm::ArrayRef<llvm::StringRef> rest = lines; !rest.empty(); rest = rest.drop_front())
    found.insert(onFirstOf(rest, lines.size() == 1));
  found.remove(nullptr);
  if (found.empty())
    return noneFound();
  return found.takeVector();
}

} // namespace cudalint
