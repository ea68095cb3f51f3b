#include "cli/commands.h"
#include "cli/error_page.h"
#include "cli/error_search.h"
#include "cli/rule_page.h"
#include "project/files/named_files.h"
#include "project/files/text_file.h"
#include "project/settings/settings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

llvm::Expected<std::string> readStandardInput() {
  std::string text;
  std::vector<char> buffer(size_t{1} << 16);
  while (text.size() <= largestFileMegabytes << 20) {
    llvm::Expected<size_t> count = fs::readNativeFile(fs::getStdinHandle(), buffer);
    if (!count)
      return count.takeError();
    if (*count == 0) {
      std::erase(text, '\0'); // Enough to read the ASCII in UTF-16.
      return text;
    }
    text.append(buffer.data(), *count);
  }
  return llvm::createStringError("the log is larger than the limit of " +
                                 llvm::Twine(largestFileMegabytes) + " MB");
}

llvm::Expected<std::string> readLog(const std::string &topic) {
  if (topic == "-" || (topic.empty() && !llvm::sys::Process::StandardInIsUserInput()))
    return readStandardInput();
  if (!fs::is_regular_file(topic))
    return topic;
  return readNamedFile(topic, largestFileMegabytes);
}

bool looksLikeRule(llvm::StringRef topic) {
  return llvm::all_of(topic, [](char byte) { return llvm::isLower(byte) || byte == '-'; });
}

} // namespace

llvm::Expected<ExitStatus> runExplain(const std::string &topic, bool asMarkdown) {
  if (const Rule *rule = findPage(topic)) {
    llvm::outs() << rulePage(*rule, asMarkdown ? PageStyle::Markdown : PageStyle::Terminal);
    return Clean;
  }
  if (asMarkdown)
    return ruleNamed(topic).takeError();
  llvm::Expected<std::string> log = readLog(topic);
  if (!log)
    return log.takeError();
  if (log->empty())
    return llvm::createStringError("give a rule, an error or a log to explain");
  llvm::Expected<std::vector<const GpuError *>> errors = findGpuErrors(*log);
  if (errors) {
    printErrorPage(*errors, llvm::outs());
    return Clean;
  }
  if (*log != topic || !looksLikeRule(topic))
    return errors.takeError();
  llvm::consumeError(errors.takeError());
  return ruleNamed(topic).takeError();
}

} // namespace cudalint
