#include "model/walk.h"
#include "policy/checks.h"
#include "rules/fixes/fixes.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

bool isRelease(const Node &node) {
  return node.op == Op::Delete ||
         (node.op == Op::Call && llvm::StringRef(node.function->name).contains_insensitive("free"));
}

/// Whether a statement does more than free memory, check that, set variables or leave.
bool doesWork(const Node &statement) {
  return !anyNode(statement, isRelease) && anyNode(statement, [](const Node &node) {
    return node.op == Op::Launch || node.op == Op::Loop ||
           (node.op == Op::Call && !node.function->isDestructor);
  });
}

/// What follows a free, as long as its pointer is in scope.
class Sequel {
public:
  Sequel(const Release &release, const Variable *local) : release(release), local(local) {
    follow(release.stack->callee->body);
  }

  bool isReset = false;
  bool hasWork = false;

private:
  void follow(const Node &node) {
    isPastFree |= node.op == Op::Call && node.place == release.place;
    for (const Node &part : node.operands) {
      if (!isPastFree)
        follow(part);
      else if (!isOver && (node.op == Op::Scope || node.op == Op::Sequence))
        read(part);
    }
    isOver |= isPastFree && local && node.op == Op::Scope && node.place.contains(local->place);
  }

  void read(const Node &statement) {
    // The rest of a check macro stands at the macro's own place.
    if (!anyNode(statement,
                 [&](const Node &node) { return node.place.begin >= release.place.end; }))
      return;
    isReset |= !hasWork && anyNode(statement, [&](const Node &node) {
      const bool takesAddress = node.op == Op::Convert && node.place.text().starts_with("&");
      return (node.op == Op::Store || takesAddress) &&
             node[0].place.text() == release.holder->place.text();
    });
    hasWork |= doesWork(statement);
    isOver = statement.op == Op::Return;
  }

  const Release &release;
  const Variable *local;
  bool isPastFree = false;
  bool isOver = false;
};

void checkRelease(Checks &checks, const Release &release) {
  const Function &function = *release.stack->callee;
  const Variable *variable = addressedVariable(*release.holder);
  if (function.isDestructor || llvm::is_contained(function.parameters, variable) ||
      anyNode(*release.holder, [](const Node &node) { return node.op == Op::Element; }))
    return;
  const bool isLocal = variable && variable->storage == Variable::Storage::Local;
  const Sequel sequel(release, isLocal ? variable : nullptr);
  if (!sequel.isReset && (sequel.hasWork || (!isLocal && !function.isMain())))
    checks
        .discourage(release.place, text("'{0}' is freed but stays in scope with its old address",
                                        release.holder->place))
        .advice(
            "set it to 'nullptr', so that a later use fails at once and a second free is harmless")
        .fix(nullPointerFix(release));
}

void check(Checks &checks) {
  for (const Trace &trace : checks.analysis.traces())
    for (const Release &release : trace.releases)
      if (release.holder && release.holder->place)
        checkRelease(checks, release);
}

} // namespace

extern const Rule nullAfterFree{
    .id = "null-after-free",
    .optIn = true,
    .summary = "A freed pointer stays in scope with its old value.",
    .why = R"(
A later allocation can get the same address. A use of the stale pointer then changes the new buffer,
and a second free releases it, both with no error. A null pointer fails where it is used, and
freeing it does nothing.

It is always a warning.
)",
    .bad = R"(
struct Layer {
  float *weights;
  int size;
};

void release(Layer &layer) {
  cudaFree(layer.weights);
  layer.size = 0;
}
)",
    .good = R"(
struct Layer {
  float *weights;
  int size;
};

void release(Layer &layer) {
  cudaFree(layer.weights);
  layer.weights = nullptr;
  layer.size = 0;
}
)",
    .fix = R"(
Set the pointer to `nullptr` after the free, or let an owner's destructor free it.
)",
    .quiet = R"(
- A pointer that is allocated again at once.
- A local pointer whose scope ends after the frees.
- A parameter that is passed by value.
- A member that is freed in its destructor.
- An element of an array of pointers.
)",
    .check = check,
};

} // namespace cudalint
