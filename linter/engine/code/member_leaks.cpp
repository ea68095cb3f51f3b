// Whether the code that takes a record apart forgets one of its members.
#include "engine/code/member_leaks.h"

#include "engine/witnesses.h"
#include "model/tokens.h"
#include "model/walk.h"

namespace cudalint {
namespace {

/// Whether the text does more with the member than to give it a new value.
bool reads(llvm::StringRef text, llvm::StringRef member) {
  Tokens tokens(text);
  while (const Token token = tokens.nextSkippingComments())
    if (token.text == member &&
        (tokens.nextSkippingComments().text != "=" || Tokens(tokens).next().text == "="))
      return true;
  return false;
}

bool isDestructorOf(const Function &function, const OwnedMember &member) {
  return function.isDestructor && !function.parameters.empty() &&
         function.parameters[0]->type->element->name == member.record;
}

/// Whether the function gives back other members of the same record, and allocates none.
bool freesSiblings(const Members &members, const Function &function, const OwnedMember &member) {
  bool frees = false;
  bool allocates = false;
  forEachNode(function.body, [&](const Node &node) {
    const OwnedMember *handed = members.firstArgumentOf(node);
    const OwnedMember *made = members.madeBy(node);
    frees |= handed && handed->record == member.record && givesBack(node, *handed);
    allocates |= made && made->record == member.record;
  });
  return frees && !allocates;
}

/// Whether the function gives the member back only to allocate it anew, under no further test.
bool renews(const Members &members, const Function &function, const OwnedMember &member) {
  const auto frees = [&](const Node &node) {
    return members.firstArgumentOf(node) == &member && givesBack(node, member);
  };
  const auto makes = [&](const Node &node) { return members.madeBy(node) == &member; };
  const auto makesAlone = [&](const Node &arm) {
    return anyNode(arm, makes) && !anyNode(arm, frees);
  };
  bool isFreed = false;
  bool isRenewed = false;
  bool isOptional = false;
  forEachNode(function.body, [&](const Node &node) {
    isFreed |= frees(node);
    isRenewed = !frees(node) && (isRenewed || (isFreed && makes(node)));
    isOptional |= node.op == Op::If && llvm::any_of(llvm::drop_begin(node.operands), makesAlone);
  });
  return isRenewed && !isOptional;
}

/// Whether any text may give the member back, apart from renewals that `owner` does not call.
bool mayBeGivenBack(Program &program, const Function &owner, const OwnedMember &member) {
  const std::vector<const Function *> called = program.reachableFrom(&owner);
  return llvm::any_of(program.module().files, [&](const SourceFile &file) {
    if (!llvm::StringRef(file.text).contains(member.name) || !mayGiveBack(file.text, member.name))
      return false;
    std::string rest = file.text;
    for (const Function &function : program.module().functions)
      if (const Place extent = function.extent;
          extent.file == &file && callsDestroyer(program, function) &&
          !llvm::is_contained(called, &function) && renews(program.members, function, member))
        rest.replace(extent.begin, extent.end - extent.begin, extent.end - extent.begin, ' ');
    return mayGiveBack(rest, member.name);
  });
}

/// The function that takes the member's record apart: for a destructor, it may be a helper. Null if
/// there is none.
const Function *ownerOf(Program &program, const OwnedMember &member) {
  const auto takesApart = [&](const Function *function) {
    return callsDestroyer(program, *function) && freesSiblings(program.members, *function, member);
  };
  for (const Function &function : program.module().functions)
    if (function.hasBody && function.place &&
        (isDestructorOf(function, member) || takesApart(&function))) {
      const std::vector<const Function *> reached = program.reachableFrom(&function);
      const auto helper = llvm::find_if(reached, takesApart);
      return helper == reached.end() ? &function : *helper;
    }
  return nullptr;
}

Decision<Leak> leakAtEnd(Program &program, const OwnedMember &member) {
  const Module &module = program.module();
  const Function *owner = ownerOf(program, member);
  if (!owner || mayBeGivenBack(program, *owner, member))
    return {tried};
  // A destructor that does nothing leaves the work to a method, which may be in another file.
  const bool mayLeaveItToOthers =
      owner->hasErrors || reads(owner->extent.text(), member.name) ||
      !freesSiblings(program.members, *owner, member) ||
      llvm::any_of(program.reachableFrom(owner),
                   [](const Function *callee) {
                     return callee->origin == Function::Origin::User && !callee->hasBody &&
                            !callee->isDestructor &&
                            (callee->isMethod || callee->parameters.empty());
                   }) ||
      llvm::any_of(module.skippedRegions,
                   [&](Place region) { return owner->extent.contains(region); });
  return {practice().under(Circumstance::UnseenEffect, mayLeaveItToOthers), {owner->place}};
}

} // namespace

bool mayGiveBack(llvm::StringRef text, llvm::StringRef member) {
  bool hasVerb = false;
  Tokens tokens(text);
  while (const Token token = tokens.nextSkippingComments()) {
    if (token.text == member && hasVerb)
      return true;
    hasVerb =
        token.text != ";" && token.text != "{" &&
        (hasVerb ||
         llvm::any_of(std::array{"free", "destroy", "release", "dealloc", "delete", "reset"},
                      [&](const char *verb) { return token.text.contains_insensitive(verb); }));
  }
  return false;
}

bool callsDestroyer(Program &program, const Function &function) {
  return function.runsOnHost &&
         llvm::any_of(program.referencesOf(&function), [](const Function *callee) {
           return callee->name.starts_with("cudaFree") || destroysHandle(callee->name);
         });
}

Decisions<Leak> decide(Engine &engine, const MemberFreed &freed) {
  Decisions<Leak> leaks = leaksByOverwriting(engine.analysis.program, freed.member);
  llvm::append_range(leaks, leaksOnReturn(engine.analysis.program, freed.member));
  leaks.push_back(leakAtEnd(engine.analysis.program, freed.member));
  return leaks;
}

} // namespace cudalint
