// Whether a pointer keeps its address after it is freed, while the code goes on to other work.
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/walk.h"
#include "model/words.h"

namespace cudalint {
namespace {

bool isRelease(const Node &node) {
  return node.op == Op::Delete ||
         (node.op == Op::Call && llvm::is_contained(wordsOf(node.function->name), "free"));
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

} // namespace

Decision<NoDetail> decide(Engine & /*engine*/, const Cleared &cleared) {
  const Release &release = cleared.event;
  const Function &function = *release.stack->callee;
  const Variable *variable = addressedVariable(*release.holder);
  if (function.isDestructor || llvm::is_contained(function.parameters, variable) ||
      anyNode(*release.holder, [](const Node &node) { return node.op == Op::Element; }))
    return {proved};
  const bool isLocal = variable && variable->storage == Variable::Storage::Local;
  const Sequel sequel(release, isLocal ? variable : nullptr);
  const bool dangles = !sequel.isReset && (sequel.hasWork || (!isLocal && !function.isMain()));
  return {dangles ? Verdict(practice()) : proved};
}

} // namespace cudalint
