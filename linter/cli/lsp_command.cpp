#include "cli/lint_request.h"
#include "cli/rule_page.h"
#include "lsp/server.h"

namespace cudalint {
namespace {

std::string hoverPage(llvm::StringRef id, bool asMarkdown) {
  const Rule *rule = findPage(id);
  return rule ? rulePage(*rule, asMarkdown ? PageStyle::Embedded : PageStyle::Terminal) : "";
}

} // namespace

llvm::Expected<ExitStatus> runLsp(const LintArguments &arguments) {
  llvm::Expected<LintRequest> request = requestOf(arguments);
  if (!request)
    return request.takeError();
  // Half-typed code loses kernels all the time, and the hints say so.
  request->failsOnLostKernels = false;
  const lsp::ServerOptions options{
      .version = programVersion(), .request = std::move(*request), .pageOf = hoverPage};
  llvm::Expected<bool> wasShutDown = lsp::serve(options);
  if (!wasShutDown)
    return wasShutDown.takeError();
  // The protocol asks for 1 without a shutdown.
  return *wasShutDown ? Clean : HasFindings;
}

} // namespace cudalint
