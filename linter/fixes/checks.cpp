#include "analysis/trace/events.h"
#include "fixes/check_wrapper.h"
#include "fixes/edits.h"
#include "fixes/extension.h"
#include "fixes/fixes.h"
#include "fixes/source_text.h"
#include "model/walk.h"

namespace cudalint {
namespace {

/// A check prints or throws, which device code cannot.
bool isInHostCode(const Event &event) {
  return event.stack && !event.stack->callee->runsOnDevice && !event.stack->callee->isKernel;
}

/// For a project that has no check of its own.
std::optional<Fix> plainLaunchCheck(const Analysis &analysis, const Launch &launch,
                                    const Statement &statement, llvm::ArrayRef<std::string> calls) {
  const bool throws = !mayAbort(analysis, launch);
  if (throws && mustNotThrow(launch))
    return std::nullopt;
  const char *reaction =
      throws
          ? "throw std::runtime_error(cudaGetErrorString(error));"
          : R"({ fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error)); abort(); })";
  std::vector<std::string> checks;
  for (const std::string &call : calls)
    checks.push_back("if (cudaError_t error = " + call + ") " + reaction);
  Fix fix{throws ? "Throw if the launch fails" : "Abort if the launch fails", /*isSafe=*/false,
          insertAfter(statement, checks)};
  addInclude(statement.place, throws ? "stdexcept" : "stdio.h", fix.edits);
  addInclude(statement.place, throws ? "" : "stdlib.h", fix.edits);
  return fix;
}

struct CallsWithStatus {
  explicit CallsWithStatus(const Function &function) {
    forEachNode(function.body, [&](const Node &node) {
      if (node.op == Op::Call && node.type->isStatus)
        byPlace[node.place] = &node;
    });
  }

  std::map<Place, const Node *> byPlace;
};

/// The call that is all of a statement, under its own name. Template arguments are ruled out,
/// because a comma among them would split the argument of a macro.
const Node *droppedCall(Program &program, const Event &drop) {
  const auto &calls = program.derived<CallsWithStatus>(*drop.stack->callee).byPlace;
  const auto found = calls.find(drop.place);
  const Node *call = found == calls.end() ? nullptr : found->second;
  const llvm::StringRef callee = drop.place.text().split('(').first.rtrim();
  const bool isPlain = !callee.contains('<') && !hasWord(drop.place, "#");
  // cuBLAS and the driver add a version to a name, by a macro.
  return call && isPlain &&
                 (callee.ends_with(call->function->name) ||
                  call->function->name.starts_with(callee.str() + "_"))
             ? call
             : nullptr;
}

/// The next statement, if it already checks the launch and then goes on.
std::optional<Statement> checkAfter(const Analysis &analysis, const Launch &launch,
                                    const Statement &statement) {
  for (const Trace &trace : analysis.traces())
    for (const Status &status : trace.statuses) {
      if (!status.isLastError() || !status.isRead || status.stack != launch.stack)
        continue;
      const std::optional<Statement> next =
          analysis.program.derived<Statements>(*launch.stack->callee).simpleAt(status.place);
      if (next && !statement.isBare && next->previous.end == statement.place.end &&
          !hasWord(next->place, "return"))
        return next;
    }
  return std::nullopt;
}

} // namespace

std::optional<Fix> checkLaunchFix(const Analysis &analysis, const Launch &launch, bool alsoWaits) {
  if (!isInHostCode(launch) || !hasWord(launch.place, "<<<"))
    return std::nullopt;
  std::optional<Statement> statement =
      analysis.program.derived<Statements>(*launch.stack->callee).of(launch.place);
  if (!statement)
    return std::nullopt;
  const std::optional<Statement> present =
      alsoWaits ? checkAfter(analysis, launch, *statement) : std::nullopt;
  const std::optional<LaunchCheck> check = findLaunchCheck(analysis, launch);
  const std::optional<CheckWrapper> wrapper = findCheckWrapper(analysis, launch, nullptr);
  const bool addsWait = alsoWaits && (present || !check || !check->waits);
  std::vector<std::string> calls;
  if (!check || (addsWait && !wrapper)) {
    if (!present)
      calls.emplace_back("cudaGetLastError()");
    if (alsoWaits)
      calls.emplace_back("cudaDeviceSynchronize()");
    return plainLaunchCheck(analysis, launch, present ? *present : *statement, calls);
  }
  if (!present)
    calls.push_back(check->call + ";");
  if (addsWait)
    calls.push_back(wrapper->name + "(cudaDeviceSynchronize());");
  // A wait ends any overlap, and is an error while a stream is captured.
  const bool waits = alsoWaits || check->waits;
  Fix fix{waits ? "Check the launch and wait for it" : "Check the launch",
          !waits && !isInDestructor(launch), insertAfter(present ? *present : *statement, calls)};
  addInclude(launch.place, addsWait ? wrapper->header : check->header, fix.edits);
  return fix;
}

std::optional<Fix> checkCallFix(const Analysis &analysis, const Status &status) {
  const Event &drop = status.drop;
  if (!drop.place || !isInHostCode(drop))
    return std::nullopt;
  const Node *call = droppedCall(analysis.program, drop);
  const std::optional<Statement> statement =
      call ? analysis.program.derived<Statements>(*drop.stack->callee).of(drop.place)
           : std::nullopt;
  const std::optional<CheckWrapper> wrapper =
      statement ? findCheckWrapper(analysis, drop, call->type) : std::nullopt;
  if (!wrapper)
    return std::nullopt;
  // These fail in correct runs too: "not ready", "already enabled", or as the process ends.
  const llvm::StringRef name = status.function->name;
  const bool mayFailHarmlessly =
      name.contains("Query") || name.contains("PeerAccess") || name.contains("GetDeviceCount") ||
      name.contains("PointerGetAttributes") || name.contains("Advise") ||
      name.contains("Prefetch") || status.isLastError() || isInDestructor(drop);
  Fix fix{"Check it with " + wrapper->name,
          !mayFailHarmlessly,
          {insertAt(drop.place.file, drop.place.begin, wrapper->name + "("),
           insertAt(drop.place.file, drop.place.end, ")")}};
  // The macro may be a block or an `if`, after which an `else` would go astray.
  if (statement->isFollowed)
    llvm::append_range(fix.edits, enclose(*statement));
  addInclude(drop.place, wrapper->header, fix.edits);
  return fix;
}

} // namespace cudalint
