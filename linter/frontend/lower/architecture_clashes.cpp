#include "frontend/lower/architecture_clashes.h"

#include "model/tokens.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace cudalint {
namespace {

bool isWrittenKernel(const Function &function) {
  return function.isKernel && function.hasBody && function.place && function.body.place &&
         !function.hasErrors && !function.hasMadeUpArguments;
}

/// A plain kernel's link name changes with its parameters.
std::string keyInBothPasses(const Function &kernel) {
  return llvm::formatv("{0}:{1}:{2}", kernel.place.file->path, kernel.place.begin,
                       kernel.isInstantiation ? kernel.linkName : "");
}

/// The names that the conditional and the declaration after it define. None if it holds a function.
std::vector<llvm::StringRef> namesDeclaredAt(Place test) {
  std::vector<llvm::StringRef> names;
  Tokens tokens(llvm::StringRef(test.file->text).drop_front(test.begin));
  Token last;
  bool hasEnded = false;
  while (const Token token = tokens.nextSkippingComments()) {
    const bool opensBody = token.text == "{" && (last.text == ")" || last.text == "const");
    if (opensBody || (hasEnded && (token.text == "{" || last.text == ";")))
      return hasEnded ? names : decltype(names)();
    hasEnded |= token.text == "endif";
    if (last.text == "define")
      names.push_back(token.text);
    else if (last.isName() && llvm::is_contained({";", "[", "="}, token.text))
      names.push_back(last.text);
    last = token;
  }
  return names;
}

void addMembers(const Type *type, llvm::SmallPtrSetImpl<const Type *> &seen,
                llvm::StringSet<> &names) {
  if (!type || !seen.insert(type).second)
    return;
  addMembers(type->element, seen, names);
  for (const Type::Field &field : type->fields) {
    names.insert(field.name);
    addMembers(field.type, seen, names);
  }
}

/// The types in the kernel's list of parameters, and their members.
llvm::StringSet<> namesInParameters(const Function &kernel) {
  llvm::StringSet<> names;
  Tokens tokens(llvm::StringRef(kernel.place.file->text).drop_front(kernel.place.end));
  for (Token token = tokens.next(); token && token.text != "{"; token = tokens.next())
    names.insert(token.text);
  llvm::SmallPtrSet<const Type *, 8> seen;
  for (const Variable *parameter : kernel.parameters) {
    names.erase(parameter->name);
    addMembers(parameter->type, seen, names);
  }
  return names;
}

/// For the place of each kernel that has one, the first test that may shape its parameters.
std::map<Place, Place> testsByKernel(const Module &device, llvm::ArrayRef<Place> tests) {
  std::vector<std::pair<Place, std::vector<llvm::StringRef>>> declarations;
  for (const Place test : tests)
    declarations.emplace_back(test, namesDeclaredAt(test));
  std::map<Place, Place> found;
  for (const Function &kernel : device.functions) {
    if (tests.empty() || !isWrittenKernel(kernel) || found.contains(kernel.place))
      continue;
    const llvm::StringSet<> used = namesInParameters(kernel);
    for (const auto &[test, names] : declarations)
      if (kernel.extent.contains(test) ||
          llvm::any_of(names, [&](llvm::StringRef name) { return used.contains(name); }))
        found.try_emplace(kernel.place, test);
  }
  return found;
}

/// Empty if the device finds all that it knows of where the host puts it. Below the signature, a
/// type may have another name and the same bytes.
std::string differenceBetween(const Type &device, const Type &host, unsigned depth = 0) {
  constexpr unsigned deepest = 4;
  if (device.name != host.name && (depth == 0 || device.size != host.size))
    return llvm::formatv("'{0}' on the device is '{1}' on the host", device.name, host.name);
  if (depth == deepest || device.size == 0 || host.size == 0)
    return "";
  if (device.kind != Type::Kind::Record && device.element && host.element)
    return differenceBetween(*device.element, *host.element, depth + 1);
  for (const Type::Field &field : device.fields) {
    const auto same = llvm::find_if(
        host.fields, [&](const Type::Field &other) { return other.name == field.name; });
    if (same == host.fields.end() || field.name.empty())
      continue;
    if (same->offset != field.offset)
      return llvm::formatv("'{0}' lies at byte {1} of '{2}' on the device, and at {3} on the host",
                           field.name, field.offset, device.name, same->offset);
    if (std::string inner = differenceBetween(*field.type, *same->type, depth + 1); !inner.empty())
      return inner;
  }
  return "";
}

} // namespace

std::vector<Place> testsAroundParameters(const Module &device, llvm::ArrayRef<Place> tests) {
  std::vector<Place> outside;
  llvm::copy_if(tests, std::back_inserter(outside), [&](Place test) {
    return llvm::none_of(device.functions,
                         [&](const Function &each) { return each.body.place.contains(test); });
  });
  std::vector<Place> found;
  for (const auto &[kernel, test] : testsByKernel(device, outside))
    if (!llvm::is_contained(found, test))
      found.push_back(test);
  return found;
}

std::vector<ArchitectureClash> findArchitectureClashes(const Module &device, const Module &host,
                                                       llvm::ArrayRef<Place> tests) {
  std::vector<ArchitectureClash> clashes;
  const std::map<Place, Place> suspects = testsByKernel(device, tests);
  llvm::StringMap<const Function *> twins;
  for (const Function &kernel : host.functions)
    if (isWrittenKernel(kernel))
      twins.try_emplace(keyInBothPasses(kernel), &kernel);
  for (const Function &kernel : device.functions) {
    const Function *twin = isWrittenKernel(kernel) && suspects.contains(kernel.place)
                               ? twins.lookup(keyInBothPasses(kernel))
                               : nullptr;
    if (!twin)
      continue;
    std::string difference =
        kernel.parameters.size() == twin->parameters.size()
            ? ""
            : llvm::formatv("their number is {0} on the device, and {1} on the host",
                            kernel.parameters.size(), twin->parameters.size())
                  .str();
    for (const auto [own, other] : llvm::zip(kernel.parameters, twin->parameters))
      if (difference.empty())
        difference = differenceBetween(*own->type, *other->type);
    if (!difference.empty())
      clashes.push_back({kernel.name, kernel.place, suspects.at(kernel.place), difference});
  }
  return clashes;
}

} // namespace cudalint
