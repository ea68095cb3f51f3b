// What the runtime tells of a GPU, after the "Device Management" part of its reference.
#include "analysis/limits.h"
#include "analysis/models/model.h"

#include <llvm/ADT/StringSwitch.h>

#include <map>

namespace cudalint {
namespace {

constexpr Int pageableMemoryAccess = 88; // cudaDevAttrPageableMemoryAccess

/// What a property is on the GPUs that CUDA still supports.
std::optional<Range> rangeOfProperty(llvm::StringRef name) {
  return llvm::StringSwitch<std::optional<Range>>(name)
      .Case("maxThreadsPerBlock", Range{1024, 1024})
      .Case("warpSize", Range{32, 32})
      .Case("sharedMemPerBlock", Range{49152, 49152})
      .Case("sharedMemPerBlockOptin", Range{65536, 232448})
      .Case("sharedMemPerMultiprocessor", Range{65536, 233472})
      .Case("maxThreadsPerMultiProcessor", Range{1024, 2048})
      .Case("multiProcessorCount", Range{8, 256})
      .Case("major", Range{7, 12})
      .Default(std::nullopt);
}

/// Null for a property of which nothing is known.
Term valueOfProperty(Terms &terms, llvm::StringRef name, const Type *type) {
  const std::optional<Range> range = rangeOfProperty(name);
  if (!range)
    return nullptr;
  return range->low == range->high ? terms.number(range->low)
                                   : terms.symbol(Role::Havoc, name, *range, type);
}

Term deviceProperties(ModelCall &call) {
  call.machine.havoc(call[0], call.terms().number(call.pointee(0)->size));
  describeDevice(call.machine, call[0], *call.pointee(0));
  return call.nothing();
}

Term deviceAttribute(ModelCall &call) {
  // By their values in `cudaDeviceAttr`.
  static const std::map<Int, llvm::StringRef> properties{{1, "maxThreadsPerBlock"},
                                                         {8, "sharedMemPerBlock"},
                                                         {10, "warpSize"},
                                                         {16, "multiProcessorCount"},
                                                         {39, "maxThreadsPerMultiProcessor"},
                                                         {75, "major"},
                                                         {81, "sharedMemPerMultiprocessor"},
                                                         {97, "sharedMemPerBlockOptin"}};
  call.machine.trace.asksForPageableAccess |= call[1]->is(pageableMemoryAccess);
  const auto known = properties.find(call[1]->constant().value_or(0));
  const Type *type = call.pointee(0);
  call.machine.poke(call[0],
                    known == properties.end() ? call.machine.unknown(type)
                                              : valueOfProperty(call.terms(), known->second, type),
                    type);
  return call.nothing();
}

} // namespace

void describeDevice(Machine &machine, Term properties, const Type &type, Properties which) {
  Terms &terms = machine.terms;
  for (const Type::Field &field : type.fields) {
    const Term address = terms.add(properties, field.offset);
    if (const Term value = valueOfProperty(terms, field.name, field.type);
        value && (value->isConstant() || which == Properties::OfOneGpu))
      machine.poke(address, value, field.type);
    if (field.name == "maxGridSize" || field.name == "maxThreadsDim")
      for (const auto [axis, most] :
           llvm::enumerate(field.name == "maxGridSize" ? mostBlocks : mostThreads))
        machine.poke(terms.add(address, Int{4} * axis), terms.number(most), field.type->element);
  }
}

llvm::ArrayRef<Model> devicePropertyModels() {
  static const Model models[] = {
      {"cudaGetDeviceProperties", 1, deviceProperties},
      {"cudaDeviceGetAttribute", 3, deviceAttribute},
  };
  return models;
}

} // namespace cudalint
