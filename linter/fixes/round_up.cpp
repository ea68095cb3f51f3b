#include "analysis/terms/rounding.h"
#include "analysis/trace/guards.h"
#include "fixes/edits.h"
#include "fixes/fixes.h"
#include "fixes/source_text.h"
#include "model/variables.h"
#include "model/walk.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

/// Follows a launch's grid back through its function's variables, as far as the divisions.
class GridDivisions {
public:
  explicit GridDivisions(const Launch &launch) {
    const Node &body = launch.stack->callee->body;
    forEachNode(body, [&](const Node &node) {
      if (node.op == Op::Launch && node.place == launch.place)
        follow(node[1]);
    });
    // NOLINTNEXTLINE(modernize-loop-convert): following one variable adds others
    for (size_t next = 0; next < variables.size(); ++next)
      forEachNode(body, [&, variable = variables[next]](const Node &node) {
        const bool assigns = node.op == Op::Store || node.op == Op::Copy ||
                             (node.op == Op::Call && node.function->isConstructor);
        if (assigns && addressedVariable(node[0]) == variable)
          follow(node);
      });
  }

  llvm::SmallSetVector<const Node *, 3> found;

private:
  void follow(const Node &node) {
    if (node.op == Op::Divide)
      found.insert(&node);
    else if (node.op == Op::VariableAddress)
      variables.insert(node.variable);
    else
      for (const Node &operand : node.operands)
        follow(operand);
  }

  llvm::SetVector<const Variable *> variables;
};

/// Whether it rounds up already, as `(n + block - 1) / block` does.
bool isPadded(const Node &division) {
  const Op dividend = underConversions(division[0]).op;
  return (dividend == Op::Add || dividend == Op::Subtract) &&
         division[0].place.text().contains(division[1].place.text());
}

std::optional<Edits> roundUp(const Node &division) {
  const Place sign = operatorOf(division, "/");
  const auto hasEffect = [](const Node &node) { return node.op == Op::Call || isAssignment(node); };
  if (!sign || !division.type->isInteger() || anyNode(division[1], hasEffect))
    return std::nullopt;
  const llvm::StringRef dividend =
      Place{sign.file, division.place.begin, sign.begin}.text().rtrim();
  const llvm::StringRef divisor = Place{sign.file, sign.end, division.place.end}.text().trim();
  uint64_t number = 0;
  const std::string padding =
      llvm::to_integer(divisor, number, 0) ? std::to_string(number - 1) : divisor.str() + " - 1";
  return Edits{insertAt(sign.file, division.place.begin, "("),
               insertAt(sign.file, division.place.begin + dividend.size(), " + " + padding + ")")};
}

} // namespace

std::optional<Fix> roundUpFix(Terms &terms, const Launch &launch) {
  size_t axesRoundedDown = 0;
  bool needsGuard = false;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const std::optional<Rounding> rounding = roundingOf(terms, launch.grid[axis]);
    if (!rounding || rounding->isUp)
      continue;
    ++axesRoundedDown;
    needsGuard |= !firstGuarded(*launch.run, axis);
  }
  std::vector<const Node *> divisions;
  llvm::copy_if(GridDivisions(launch).found, std::back_inserter(divisions),
                [](const Node *division) { return !isPadded(*division); });
  const std::optional<Fix> guard = needsGuard ? guardFix(terms, launch) : std::nullopt;
  if (divisions.size() != axesRoundedDown || (needsGuard && !guard))
    return std::nullopt;
  Fix fix{guard ? "Round the grid up, and guard the index" : "Round the grid up", /*isSafe=*/false};
  for (const Node *division : divisions) {
    const std::optional<Edits> edits = roundUp(*division);
    if (!edits)
      return std::nullopt;
    llvm::append_range(fix.edits, *edits);
  }
  if (guard)
    llvm::append_range(fix.edits, guard->edits);
  return fix;
}

} // namespace cudalint
