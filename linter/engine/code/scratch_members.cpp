// Whether a procedure that allocates a member for its own use may return before it gives that back.
#include "engine/code/member_leaks.h"
#include "engine/code/only_callers.h"
#include "engine/witnesses.h"
#include "model/walk.h"

namespace cudalint {
namespace {

/// Follows the way through a body that no branch is taken on, as far as the member's release.
class Scratch {
public:
  Scratch(Program &program, const OwnedMember &member)
      : program(program), members(program.members), member(member) {}

  Place made, exit, freed;

  void visit(const Node &node) {
    if (isOver)
      return;
    if (node.op == Op::If) {
      visit(node[0]);
      return visitBranches(node);
    }
    if (members.firstArgumentOf(node) == &member && resourceMadeBy(node.function->name)) {
      made = node.place;
    } else if (members.firstArgumentOf(node) == &member && givesBack(node, member)) {
      freed = node.place;
      isOver = true;
    } else if (members.at(node) == &member) {
      isUsed = true;
      // The old value may be tested, or given back.
      isOver = !made;
    } else {
      llvm::for_each(node.operands, [&](const Node &operand) { visit(operand); });
    }
  }

private:
  /// Before its first use, a return is for the allocation's failure. One that names the member,
  /// stores to another or frees something may see to it.
  void visitBranches(const Node &branch) {
    const auto mayKeepIt = [&](const Node &node) {
      return members.at(node) == &member || (isAssignment(node) && node[0].op == Op::Member) ||
             (node.type && node.type->isStatus) ||
             (node.op == Op::Call && callsDestroyer(program, *node.function));
    };
    if (!isUsed || exit || anyNode(branch, mayKeepIt))
      return;
    forEachNode(branch, [&](const Node &node) {
      if (node.op == Op::Return && node.place && node.place.text().starts_with("return"))
        exit = node.place;
    });
  }

  Program &program;
  const Members &members;
  const OwnedMember &member;
  bool isUsed = false;
  bool isOver = false;
};

} // namespace

Decisions<Leak> leaksOnReturn(Program &program, const OwnedMember &member) {
  Decisions<Leak> leaks;
  for (const SetUp &maker : program.usesOf(member.record).makers) {
    const Function &function = *maker.function;
    Scratch scratch(program, member);
    scratch.visit(function.body);
    // With a result, the early return may be the one that succeeds.
    if (scratch.made && scratch.exit && scratch.freed &&
        function.returnType->kind == Type::Kind::Void &&
        !isOnlyRunBy(program, function, &Function::isConstructor))
      leaks.push_back(
          {practice(), {.of = Leak::Of::EarlyReturn, .exit = scratch.exit}, scratch.made});
  }
  return leaks;
}

} // namespace cudalint
