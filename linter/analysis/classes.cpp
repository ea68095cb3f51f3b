#include "analysis/classes.h"

#include "model/variables.h"

#include <llvm/ADT/StringSet.h>

namespace cudalint {
namespace {

const Variable *holderOf(const Node &member) {
  return member.op == Op::Member ? holderOf(member[0]) : loadedVariable(member);
}

/// Whether it only leads from an array to one of its elements.
bool isInArray(const Node &address) {
  const Type *array = address.op == Op::Convert ? address[0].type->element : nullptr;
  return address.op == Op::Element || (array && array->kind == Type::Kind::Array);
}

const Node &outsideElements(const Node &address) {
  const Node *outer = &address;
  while (isInArray(*outer))
    outer = &(*outer)[0];
  return *outer;
}

/// As `a = 0` and `a = b = 0` do.
bool clears(const Node &node) {
  if (node.op != Op::Store)
    return false;
  const Node &value = underConversions(node[1]);
  return value.op == Op::Load ? clears(value[0]) : value.op == Op::Integer && value.integer == 0;
}

/// Notes the records that the function allocates into. Returns those that it only takes apart.
llvm::StringSet<> noteMakers(const Function &function, const Members &members,
                             llvm::StringMap<ClassUses> &classes) {
  llvm::StringSet<> takenApart;
  llvm::StringSet<> made;
  forEachNode(function.body, [&](const Node &node) {
    const OwnedMember *member = members.firstArgumentOf(node);
    if (member && givesBack(node, *member))
      takenApart.insert(member->record);
    else if (member && underConversions(node[0]).op == Op::Member &&
             made.insert(member->record).second)
      classes[member->record].makers.push_back({&function, holderOf(underConversions(node[0]))});
  });
  for (const llvm::StringRef record : made.keys())
    takenApart.erase(record);
  return takenApart;
}

} // namespace

bool ClassUses::isKeptAfter(const Function *setUp, uint64_t offset) const {
  const auto found = changers.find(static_cast<int64_t>(offset));
  return found == changers.end() || found->second == std::set{setUp};
}

llvm::StringMap<ClassUses> surveyClasses(const Module &module, const Members &members) {
  llvm::StringMap<ClassUses> classes;
  for (const Function &function : module.functions) {
    const llvm::StringRef own =
        function.isMethod ? llvm::StringRef(function.parameters[0]->type->element->name) : "";
    if (function.isConstructor && function.isMethod)
      classes[own].constructors.push_back(&function);
    if (function.isMethod)
      classes[own].hasUnseenMethod |= !function.hasBody || function.hasErrors;
    if (!function.runsOnHost)
      continue;
    const llvm::StringSet<> takenApart =
        members.all().empty() ? llvm::StringSet<>() : noteMakers(function, members, classes);
    const auto isSpared = [&](const Node &user, const Node &member, llvm::StringRef record) {
      return ((function.isConstructor || function.isDestructor) && record == own) ||
             (takenApart.contains(record) && (clears(user) || members.at(member)));
    };
    forEachNode(function.body, [&](const Node &user) {
      if (user.op == Op::Load || isInArray(user))
        return;
      for (const Node &member : llvm::map_range(user.operands, outsideElements))
        if (const Type *record = member.op == Op::Member ? member[0].type->element : nullptr;
            record && !isSpared(user, member, record->name))
          classes[record->name].changers[member.integer].insert(&function);
    });
  }
  return classes;
}

} // namespace cudalint
