#include "frontend/lower/host_pass.h"

#include "model/walk.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

#include <map>

namespace cudalint {
namespace {

bool holdsAny(const Function &function, llvm::ArrayRef<Place> tests) {
  return llvm::any_of(tests, [&](Place test) { return function.extent.contains(test); });
}

bool usesCuda(const Function &function) {
  return anyNode(function.body, [](const Node &node) {
    return node.op == Op::Launch || (node.function && node.function->name.starts_with("cuda"));
  });
}

/// What tells a declaration from all others, in either model.
using Key = std::tuple<std::string, std::string, uint64_t>;

Key keyAt(std::string name, Place place) {
  return {std::move(name), place ? place.file->path : "", place.begin};
}
Key keyOf(const Type &type) { return {type.name, "", type.size}; }
Key keyOf(const Variable &variable) {
  return keyAt(variable.name + variable.type->name, variable.place);
}
Key keyOf(const Function &function) {
  std::string name = function.qualifiedName + function.linkName + function.returnType->name;
  for (const Variable *parameter : function.parameters)
    name += parameter->type->name;
  return keyAt(std::move(name), function.place);
}

/// A macro or a template makes several closures at one place, which then have one name. They, and
/// what is made for them, go by their turn among their namesakes, if both models have as many.
template <typename Part>
void addKeys(const std::deque<Part> &parts, llvm::DenseMap<const void *, Key> &keys) {
  std::map<Key, std::vector<const Part *>> namesakes;
  for (const Part &part : parts)
    namesakes[keyOf(part)].push_back(&part);
  for (const auto &[key, all] : namesakes)
    for (const auto [turn, part] : llvm::enumerate(all)) {
      std::string &name = std::get<0>(keys[part] = key);
      if (llvm::StringRef(name).contains("(lambda"))
        name += std::to_string(turn) + " of " + std::to_string(all.size());
    }
}

/// Finds each part of one model in another, or else copies it there.
class Importer {
public:
  Importer(Module &target, const Module &source) : target(target) {
    for (const Module *module : {&std::as_const(target), &source}) {
      addKeys(module->types, keys);
      addKeys(module->functions, keys);
    }
    for (Type &type : target.types)
      types.try_emplace(keys.at(&type), &type);
    for (Variable &variable : target.variables)
      if (variable.storage != Variable::Storage::Local)
        globals.try_emplace(keyOf(variable), &variable);
    for (Function &function : target.functions)
      functions.try_emplace(keys.at(&function), &function);
  }

  Function *counterpartOf(const Function &function) const {
    const auto found = functions.find(keys.at(&function));
    return found == functions.end() ? nullptr : found->second;
  }

  /// From now on the other model's version is copied, to stand beside this one.
  void forget(const Function &function) { functions.erase(keys.at(&function)); }

  /// The body of `source`, in terms of its counterpart's parameters.
  Node bodyFor(const Function &counterpart, const Function &source) {
    for (const auto [from, to] : llvm::zip(source.parameters, counterpart.parameters))
      locals[from] = to;
    locals[source.result] = counterpart.result;
    Node body = source.body;
    adopt(body);
    return body;
  }

  void adopt(const Function *&function) {
    if (!function || !findOrCopy(function, keys.at(function), functions, target.functions))
      return;
    Function &copy = target.functions.back();
    copy.runsOnDevice &= !copy.runsOnHost;
    adoptAll(copy.place, copy.extent, copy.returnType, copy.result);
    for (const Variable *&parameter : copy.parameters)
      adopt(parameter);
    adopt(copy.body);
  }

  void adopt(Place &place) {
    if (!place)
      return;
    const auto known = llvm::find_if(
        target.files, [&](const SourceFile &file) { return file.path == place.file->path; });
    place.file = known == target.files.end() ? &target.files.emplace_back(*place.file) : &*known;
  }

private:
  /// True if it made a copy, which is then the last of `owner`.
  template <typename Part>
  static bool findOrCopy(const Part *&part, const Key &key, std::map<Key, Part *> &known,
                         std::deque<Part> &owner) {
    const auto [slot, isNew] = known.try_emplace(key);
    if (isNew)
      slot->second = &owner.emplace_back(*part);
    part = slot->second;
    return isNew;
  }

  void adoptAll(auto &...parts) { (adopt(parts), ...); }

  void adopt(const Type *&type) {
    if (!type || !findOrCopy(type, keys.at(type), types, target.types))
      return;
    Type &copy = target.types.back();
    adoptAll(copy.element, copy.callOperator);
    for (Type::Field &field : copy.fields)
      adopt(field.type);
  }

  void adopt(const Variable *&variable) {
    if (!variable)
      return;
    if (variable->storage == Variable::Storage::Local) {
      const auto [slot, isNew] = locals.try_emplace(variable);
      if (isNew)
        slot->second = &target.variables.emplace_back(*variable);
      variable = slot->second;
      if (!isNew)
        return;
    } else if (!findOrCopy(variable, keyOf(*variable), globals, target.variables)) {
      return;
    }
    Variable &copy = target.variables.back();
    adoptAll(copy.type, copy.place, copy.initializer);
  }

  void adopt(Node &node) {
    adoptAll(node.type, node.place, node.variable, node.function);
    for (Node &operand : node.operands)
      adopt(operand);
  }

  Module &target;
  llvm::DenseMap<const void *, Key> keys; ///< Of both models' types and functions.
  std::map<Key, Type *> types;
  std::map<Key, Variable *> globals;
  std::map<Key, Function *> functions;
  llvm::DenseMap<const Variable *, const Variable *> locals;
};

using Functions = llvm::SetVector<const Function *>;

/// Adds all that they call, as far as `isFollowed` allows.
Functions withCallees(Functions functions, llvm::function_ref<bool(const Function &)> isFollowed) {
  for (size_t next = 0; next < functions.size(); ++next)
    forEachNode(functions[next]->body, [&](const Node &node) {
      if (node.function && isFollowed(*node.function))
        functions.insert(node.function);
    });
  return functions;
}

Functions select(const Module &module, llvm::function_ref<bool(const Function &)> isWanted) {
  Functions functions;
  for (const Function &function : module.functions)
    if (isWanted(function))
      functions.insert(&function);
  return functions;
}

/// Those that hold a test, and each caller of one that the device runs too.
Functions differingOnHost(const Module &module, llvm::ArrayRef<Place> tests,
                          const Functions &onDevice) {
  Functions differing = select(module, [&](const Function &function) {
    return function.runsOnHost && holdsAny(function, tests);
  });
  const auto callsOne = [&](const Node &node) {
    return differing.contains(node.function) && onDevice.contains(node.function);
  };
  for (size_t count = 0; std::exchange(count, differing.size()) != differing.size();)
    for (const Function &function : module.functions)
      if (function.runsOnHost && anyNode(function.body, callsOne))
        differing.insert(&function);
  return differing;
}

} // namespace

bool dependsOnHostPass(const Module &device, llvm::ArrayRef<Place> tests) {
  if (tests.empty())
    return false;
  const auto isForHost = [](Place region) {
    const auto [directive, code] = region.text().split('\n');
    return (directive.contains('!') || directive.contains("ifndef")) &&
           (code.contains("<<<") || code.contains("cudaMalloc"));
  };
  for (const Place region : device.skippedRegions)
    if (isForHost(region) && llvm::any_of(tests, [&](Place test) {
          return region.contains(test) && test.begin - region.begin < region.text().find('\n');
        }))
      return true;
  const Functions onHost = withCallees(select(device,
                                              [](const Function &function) {
                                                return function.runsOnHost &&
                                                       !function.runsOnDevice && usesCuda(function);
                                              }),
                                       std::mem_fn(&Function::runsOnHost));
  // Where templates have made this many, a second parse takes too long to spend on functions that
  // run on both sides: they mostly test the macro to get one result in two ways.
  constexpr size_t mostFunctions = 10'000;
  const bool isHeavy = device.functions.size() > mostFunctions;
  return llvm::any_of(onHost, [&](const Function *function) {
    return !(isHeavy && function->runsOnDevice) && holdsAny(*function, tests);
  });
}

void addHostPass(Module &device, const Module &host, llvm::ArrayRef<Place> tests) {
  // A lambda or a `constexpr` function may run on the device without saying so.
  const Functions onDevice = withCallees(select(device, std::mem_fn(&Function::runsOnDevice)),
                                         [](const Function &) { return true; });
  const Functions differing = differingOnHost(device, tests, onDevice);
  Importer importer(device, host);
  for (const Function *function : differing)
    if (onDevice.contains(function))
      importer.forget(*function);
  for (const Function &source : host.functions) {
    if (!source.hasBody || !source.runsOnHost || source.origin != Function::Origin::User)
      continue;
    Function *own = importer.counterpartOf(source);
    if (const Function *added = &source; !own) {
      importer.adopt(added);
    } else if (differing.contains(own)) {
      own->body = importer.bodyFor(*own, source);
      own->hasErrors = source.hasErrors;
    }
  }
}

} // namespace cudalint
