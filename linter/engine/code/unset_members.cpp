// Whether a destructor gives back a member that a constructor leaves as it finds it.
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/walk.h"

namespace cudalint {
namespace {

bool mentionsMember(const Members &members, const Node &code, const OwnedMember &member) {
  return anyNode(code, [&](const Node &node) { return members.at(node) == &member; });
}

/// The call that gives the member back, unless a test of something else may keep it from that.
const Node *releaseIn(const Members &members, const Node &code, const OwnedMember &member) {
  if (code.op == Op::Call && code.function->name.starts_with(member.resource.destroyer) &&
      mentionsMember(members, code, member))
    return &code;
  const bool isUnderFlag = code.op == Op::If && !mentionsMember(members, code[0], member);
  for (const Node &part : isUnderFlag ? llvm::ArrayRef<Node>() : llvm::ArrayRef(code.operands))
    if (const Node *release = releaseIn(members, part, member))
      return release;
  return nullptr;
}

/// A copy of the whole record or a `memset` sets it too, and so may a method with no body.
bool maySet(Program &program, const Function &constructor, const OwnedMember &member) {
  const auto isWholeRecord = [&](const Node &operand) {
    const Type *type = underConversions(operand).type;
    return type && type->element && type->element->name == member.record;
  };
  const auto sets = [&](const Function *function) {
    return function->hasErrors || anyNode(function->body, [&](const Node &node) {
             const bool isOpaque = node.op == Op::Copy || node.op == Op::Clear ||
                                   (node.op == Op::Call && !node.function->hasBody);
             return program.members.at(node) == &member ||
                    (isOpaque && llvm::any_of(node.operands, isWholeRecord));
           });
  };
  return sets(&constructor) || llvm::any_of(program.reachableFrom(&constructor), sets);
}

} // namespace

Decision<UnsetMember> decide(Engine &engine, const MemberSet &set) {
  Program &program = engine.analysis.program;
  const Module &module = program.module();
  const OwnedMember &member = set.member;
  const auto own = llvm::make_filter_range(module.functions, [&](const Function &function) {
    return (function.isConstructor || function.isDestructor) && function.hasBody &&
           function.place && function.parameters[0]->type->element->name == member.record;
  });
  const auto destructor = llvm::find_if(own, std::mem_fn(&Function::isDestructor));
  // A flag may make the destructor return early.
  if (destructor == own.end() ||
      anyNode(destructor->body, [](const Node &node) { return node.op == Op::Return; }))
    return {tried};
  const Node *release = releaseIn(program.members, destructor->body, member);
  for (const Function &constructor : own)
    if (release && constructor.isConstructor && !maySet(program, constructor, member)) {
      const auto hasOtherBuild = [&](Place region) { return constructor.extent.contains(region); };
      return {practice().under(Circumstance::UnseenEffect,
                               llvm::any_of(module.skippedRegions, hasOtherBuild)),
              {&constructor},
              release->place};
    }
  return {tried};
}

} // namespace cudalint
