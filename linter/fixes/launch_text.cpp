#include "fixes/launch_text.h"

#include "fixes/source_text.h"
#include "model/walk.h"

namespace cudalint {
namespace {

/// These take their configuration in the same operands.
bool isLaunchCall(const Node &node) {
  return node.op == Op::Call && node.operands.size() > 4 &&
         llvm::is_contained({"cudaLaunchKernel", "cudaLaunchCooperativeKernel"},
                            node.function->name) &&
         node.place.text().starts_with(node.function->name);
}

/// The copy or the call that fills in a temporary record.
const Node *makerOf(const Node &node) {
  if (node.op == Op::Copy || node.op == Op::Call)
    return &node;
  if (node.op == Op::Sequence)
    for (const Node &step : node.operands)
      if (const Node *maker = makerOf(step))
        return maker;
  return nullptr;
}

/// False where one macro supplies several operands, so that its text is not that of any one.
bool standsAlone(const Node &part, const Node &whole) {
  return llvm::none_of(whole.operands, [&](const Node &other) {
    const Node &written = underConversions(other);
    // A default argument has no text of its own.
    const bool mayBeDefault = written.op == Op::Integer && written.integer <= 1;
    const bool isTarget = written.op == Op::VariableAddress && written.variable->isTemporary;
    return &other != &part && other.place && part.place.contains(other.place) && !mayBeDefault &&
           !isTarget;
  });
}

} // namespace

std::optional<Statement> statementStartingWith(Program &program, const Function &function,
                                               Place place) {
  const std::optional<Statement> statement = program.derived<Statements>(function).simpleAt(place);
  if (!statement || function.isKernel || function.runsOnDevice)
    return std::nullopt;
  const llvm::StringRef before = Place{place.file, statement->place.begin, place.begin}.text();
  return before.find_first_of(",?&|[{") == llvm::StringRef::npos ? statement : std::nullopt;
}

std::optional<LaunchText> LaunchText::of(Program &program, const Launch &launch) {
  if (!launch.place || !launch.stack || launch.isSynthetic)
    return std::nullopt;
  const Function &function = *launch.stack->callee;
  const Node *found = nullptr;
  forEachNode(function.body, [&](const Node &node) {
    if (node.place == launch.place && (node.op == Op::Launch || isLaunchCall(node)))
      found = &node;
  });
  const std::optional<Statement> statement =
      found ? statementStartingWith(program, function, launch.place) : std::nullopt;
  if (!statement ||
      (found->op == Op::Launch &&
       !(hasWord(launch.place, "<<<") && program.derived<Statements>(function).of(launch.place))))
    return std::nullopt;
  return LaunchText(program, *found, *statement);
}

std::optional<Expression> LaunchText::operand(size_t index) const {
  if (index >= node->operands.size() || !standsAlone((*node)[index], *node))
    return std::nullopt;
  return repeatable(*program, (*node)[index]);
}

std::optional<Expression> LaunchText::extent(size_t index, size_t axis) const {
  const Node *maker = makerOf((*node)[index]);
  if (!maker || !standsAlone((*node)[index], *node))
    return std::nullopt;
  if (maker->op == Op::Copy || !maker->function->isConstructor)
    return repeatableMember(*program, maker->op == Op::Copy ? (*maker)[1] : *maker,
                            std::array{"x", "y", "z"}[axis]);
  if (maker->operands.size() != 4 || !standsAlone((*maker)[1 + axis], *maker))
    return std::nullopt;
  return repeatable(*program, (*maker)[1 + axis]);
}

} // namespace cudalint
