#include "cli/commands.h"
#include "cli/error_page.h"
#include "cli/error_search.h"
#include "cli/log_input.h"
#include "cli/rule_page.h"
#include "project/settings/settings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

llvm::Expected<std::string> textOf(const std::string &topic) {
  if (topic == "-" || (topic.empty() && !llvm::sys::Process::StandardInIsUserInput()))
    return readLog("-");
  if (!fs::is_regular_file(topic))
    return topic;
  return readLog(topic);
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
  llvm::Expected<std::string> log = textOf(topic);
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
