// Whether a member that owns something is overwritten before that is given back.
#include "engine/code/member_leaks.h"
#include "engine/witnesses.h"
#include "model/variables.h"

namespace cudalint {
namespace {

/// A function that gives back other members before it allocates them anew, but not this one.
std::optional<Decision<Leak>> leaksOnRenewal(Program &program, const OwnedMember &member) {
  for (const Function &function : program.module().functions) {
    if (!callsDestroyer(program, function))
      continue;
    llvm::SmallPtrSet<const OwnedMember *, 4> freed;
    Place siblingsFree, renewal;
    bool renewsSibling = false;
    unsigned mentions = 0;
    forEachNode(function.body, [&](const Node &node) {
      mentions += program.members.at(node) == &member && !renewal ? 1 : 0;
      const OwnedMember *made = program.members.madeBy(node);
      const OwnedMember *own = made ? made : program.members.firstArgumentOf(node);
      if (!own || own->record != member.record)
        return;
      if (!made && givesBack(node, *own) && freed.insert(own).second) {
        siblingsFree = node.place;
      } else if (made) {
        renewsSibling |= freed.contains(own);
        renewal = own == &member && !renewal ? node.place : renewal;
      }
    });
    // Any earlier mention may test it or give it back.
    if (renewal && renewsSibling && mentions == 1 && !function.isConstructor)
      return Decision<Leak>{
          practice().under(Circumstance::UnseenEffect,
                           function.hasErrors || mayGiveBack(function.extent.text(), member.name)),
          {.skippedFree = siblingsFree, .of = Leak::Of::Renewal},
          renewal};
  }
  return std::nullopt;
}

/// Whether the function looks at the member before `renewal` gives it a new value.
bool isSeenBefore(const Members &members, const Function &function, const OwnedMember &member,
                  const Node &renewal) {
  bool isSeen = false;
  bool isRenewed = false;
  forEachNode(function.body, [&](const Node &node) {
    isRenewed |= &node == &renewal;
    // The other object of an assignment has such a member too.
    const bool isOthers = function.name == "operator=" && node.op == Op::Member &&
                          loadedVariable(node[0]) != function.parameters[0];
    isSeen |= !isRenewed && members.at(node) == &member && !isOthers &&
              &node != &underConversions(renewal[0]);
  });
  return isSeen;
}

/// Whether the old value may have been given back, or put somewhere else when it was new.
bool mayKeepOldValue(Program &program, const Function &function, const OwnedMember &member,
                     const Node &renewal) {
  const auto mentionsIt = [&](const Node &node) { return program.members.at(node) == &member; };
  const auto putsItAway = [&](const Node &node) {
    const auto isIt = [&](const Node &operand) {
      const Node &value = underConversions(operand);
      return mentionsIt(value.op == Op::Load ? value[0] : value);
    };
    return &node != &renewal && function.name != "operator=" &&
           (node.op == Op::Store ? isIt(node[1]) && node[0].op != Op::VariableAddress
                                 : node.op == Op::Call && !node.function->returnType->isStatus &&
                                       llvm::any_of(node.operands, isIt));
  };
  const auto maySeeToIt = [&](const Function *other) {
    return other->hasErrors || (other != &function && other->origin == Function::Origin::User &&
                                (!other->hasBody || anyNode(other->body, mentionsIt)));
  };
  const auto isCallerThatFrees = [&](const Function &caller) {
    return function.name != "operator=" &&
           llvm::is_contained(program.referencesOf(&caller), &function) &&
           llvm::any_of(program.reachableFrom(&caller), [&](const Function *other) {
             return maySeeToIt(other) && callsDestroyer(program, *other);
           });
  };
  return isSeenBefore(program.members, function, member, renewal) ||
         anyNode(function.body, putsItAway) ||
         llvm::any_of(program.reachableFrom(&function), maySeeToIt) ||
         llvm::any_of(program.module().functions, isCallerThatFrees);
}

/// Whether the test holds a member against another size, and the code under it updates that member.
bool followsSize(const Node &branch, llvm::StringRef record) {
  const auto isUpdated = [&](const Node &operand) {
    const Node &load = underConversions(operand);
    return load.op == Op::Load && load[0].op == Op::Member && load[0][0].type->element &&
           load[0][0].type->element->name == record && anyNode(branch[1], [&](const Node &node) {
             return isAssignment(node) && node[0].op == Op::Member &&
                    node[0].integer == load[0].integer &&
                    node[0][0].type->element == load[0][0].type->element;
           });
  };
  const auto isConstant = [](const Node &side) { return underConversions(side).op == Op::Integer; };
  return anyNode(branch[0], [&](const Node &test) {
    return (isOrdering(test) || test.op == Op::NotEqual) && test[0].type->isInteger() &&
           llvm::any_of(test.operands, isUpdated) && llvm::none_of(test.operands, isConstant);
  });
}

/// A function that allocates the member again when its size changes, and never gives it back.
Decisions<Leak> leaksOnResize(Program &program, const OwnedMember &member) {
  const auto mentionsIt = [&](const Node &node) { return program.members.at(node) == &member; };
  Decisions<Leak> leaks;
  for (const SetUp &maker : program.usesOf(member.record).makers) {
    const Function &function = *maker.function;
    Place test;
    const Node *renewal = nullptr;
    forEachNode(function.body, [&](const Node &branch) {
      if (branch.op == Op::If && !anyNode(branch[0], mentionsIt) &&
          followsSize(branch, member.record))
        forEachNode(branch[1], [&](const Node &call) {
          if (!renewal && program.members.madeBy(call) == &member)
            std::tie(test, renewal) = std::pair(branch[0].place, &call);
        });
    });
    if (!renewal || function.isConstructor)
      continue;
    leaks.push_back({practice().under(Circumstance::UnseenEffect,
                                      mayKeepOldValue(program, function, member, *renewal)),
                     {.skippedFree = test, .of = Leak::Of::Resize},
                     renewal->place});
  }
  return leaks;
}

/// An assignment operator that takes the other's member, in a class whose destructor gives it back.
std::optional<Decision<Leak>> leaksOnAssignment(Program &program, const OwnedMember &member) {
  const auto own = llvm::make_filter_range(program.module().functions, [&](const Function &each) {
    return each.isMethod && each.place && each.parameters[0]->type->element->name == member.record;
  });
  const auto givesItBack = [&](const Function &function) {
    return function.isDestructor && anyNode(function.body, [&](const Node &call) {
             return program.members.firstArgumentOf(call) == &member && givesBack(call, member);
           });
  };
  for (const Function &function : own) {
    if (function.name != "operator=" || function.parameters.size() != 2)
      continue;
    const Node *store = nullptr;
    forEachNode(function.body, [&](const Node &node) {
      if (!store && node.op == Op::Store && program.members.at(node[0]) == &member &&
          loadedVariable(node[0][0]) == function.parameters[0])
        store = &node;
    });
    // What the compiler writes stands at the class's name.
    if (store && function.place.text().starts_with("operator") && llvm::any_of(own, givesItBack))
      return Decision<Leak>{practice().under(Circumstance::UnseenEffect,
                                             mayKeepOldValue(program, function, member, *store)),
                            {.of = Leak::Of::Assignment},
                            store->place};
  }
  return std::nullopt;
}

} // namespace

Decisions<Leak> leaksByOverwriting(Program &program, const OwnedMember &member) {
  Decisions<Leak> leaks = leaksOnResize(program, member);
  for (const auto find : {leaksOnAssignment, leaksOnRenewal})
    if (const std::optional<Decision<Leak>> leak = find(program, member))
      leaks.push_back(*leak);
  return leaks;
}

} // namespace cudalint
