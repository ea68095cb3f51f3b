#include "analysis/members.h"

#include "analysis/allocating_helpers.h"
#include "model/variables.h"
#include "model/words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include <set>

namespace cudalint {
namespace {

/// The expression for the outermost record, and the member's place in it.
std::optional<std::pair<const Node *, Members::Key>> locate(const Node &address) {
  const Node *root = &address;
  int64_t offset = 0;
  for (; root->op == Op::Member; root = &(*root)[0])
    offset += root->integer;
  const Type *record = root->type ? root->type->element : nullptr;
  if (root == &address || !record || record->kind != Type::Kind::Record)
    return std::nullopt;
  return std::pair(root, Members::Key{record->name, offset});
}

llvm::StringRef nameOf(const Node &address) {
  llvm::StringRef text = address.place ? address.place.text() : "";
  // A constructor's initializer has the value after the name.
  if (const llvm::StringRef name = text.take_while(isInName);
      text.drop_front(name.size()).ltrim().find_first_of("({") == 0 &&
      text.find_last_of(")}") == text.size() - 1 && !name.empty())
    return name;
  text = text.rtrim(") ");
  return text.substr(text.find_last_of(".>( ") + 1);
}

bool isNull(const Node &value) {
  return underConversions(value).op == Op::Integer && underConversions(value).integer == 0;
}

/// What a module's functions do to members.
class Survey {
public:
  explicit Survey(std::map<Members::Key, OwnedMember> &owned) : owned(owned) {}

  void visit(const Node &node) {
    if (const std::optional<Resource> made = resourceMadeAt(node))
      return allocate(underConversions(node[0]), *made,
                      node.op == Op::Store && !node.place ? node[1].place : node.place);
    if (node.op == Op::Store && node[0].op == Op::Member && node[1].type->isPointer() &&
        !isNull(node[1]))
      assign(node[0], allocatesOnHost(node[1]));
    // Whoever is handed its address may set it.
    if (node.op == Op::Call)
      for (const Node &argument : node.operands)
        if (const Node &address = underConversions(argument);
            address.op == Op::Member && address.type->element && address.type->element->isPointer())
          assign(address, false);
    for (const Node &operand : node.operands)
      visit(operand);
  }

  void finish() {
    // A record with a stream or pinned memory is a context, of which the host has no twin.
    for (const auto &[key, member] : owned)
      if (member.resource.space == Space::Pinned || member.resource.space == Space::Handle)
        withoutHostTwin.insert(key.first);
    for (auto &[key, member] : owned)
      member.isAlwaysSo = member.resource.space != Space::Handle && !assigned.contains(key) &&
                          !assignedInParts.contains(member.name) &&
                          (ofClasses.contains(key) || withoutHostTwin.contains(key.first));
  }

private:
  void allocate(const Node &address, const Resource &resource, Place place) {
    const auto found = locate(address);
    if (!found || nameOf(address).empty())
      return;
    const auto &[root, key] = *found;
    // A local record is the function's own, often the device's twin of one on the host.
    if (root->op == Op::VariableAddress)
      return assign(address, false);
    if (owned.try_emplace(key, OwnedMember{key.first, nameOf(address).str(), resource, place})
            .first->second.resource != resource)
      assigned.insert(key);
    if (root->op == Op::Load && (*root)[0].variable && (*root)[0].variable->name == "this")
      ofClasses.insert(key);
  }

  void assign(const Node &address, bool isHostMemory) {
    const auto found = locate(address);
    if (!found)
      return;
    assigned.insert(found->second);
    if (isHostMemory)
      withoutHostTwin.insert(found->second.first);
    // The record may be a part of another, under whose name the member is known.
    if (address[0].op != Op::Member && !owned.contains(found->second))
      assignedInParts.insert(nameOf(address));
  }

  std::map<Members::Key, OwnedMember> &owned;
  std::set<Members::Key> assigned;
  std::set<Members::Key> ofClasses;
  llvm::StringSet<> assignedInParts;
  llvm::StringSet<> withoutHostTwin;
};

} // namespace

Members::Members(const Module &module) {
  const auto makesResource = [](const Function &function) {
    return resourceMadeBy(function.name).has_value();
  };
  if (llvm::none_of(module.functions, makesResource))
    return;
  Survey survey(owned);
  for (const Function &function : module.functions)
    if (function.origin == Function::Origin::User && function.runsOnHost)
      survey.visit(function.body);
  survey.finish();
}

const OwnedMember *Members::at(const Node &address) const {
  const auto place = owned.empty() ? std::nullopt : locate(address);
  const auto found = place ? owned.find(place->second) : owned.end();
  return found == owned.end() ? nullptr : &found->second;
}

const OwnedMember *Members::firstArgumentOf(const Node &call) const {
  if (call.op != Op::Call || call.operands.empty())
    return nullptr;
  const Node &argument = underConversions(call[0]);
  return at(argument.op == Op::Load ? argument[0] : argument);
}

const OwnedMember *Members::madeBy(const Node &node) const {
  const OwnedMember *member = node.op == Op::Store ? at(node[0]) : firstArgumentOf(node);
  return member && resourceMadeAt(node) ? member : nullptr;
}

bool givesBack(const Node &call, const OwnedMember &member) {
  return call.function->name.starts_with(member.resource.destroyer);
}

} // namespace cudalint
