#include "analysis/models/results.h"

#include "analysis/models/model.h"
#include "model/words.h"

namespace cudalint {
namespace {

/// Which parameter of an allocator counts the bytes, as in `pool.allocate(bytes, stream)`.
std::optional<size_t> bytesParameterOf(const Function &function) {
  const size_t first = function.isMethod ? 1 : 0;
  const auto isCount = [](const Variable *parameter) { return parameter->type->isWideInteger(); };
  const auto isVerb = [](llvm::StringRef word) {
    return llvm::is_contained({"alloc", "allocate", "malloc"}, word);
  };
  if (first < function.parameters.size() && isCount(function.parameters[first]) &&
      llvm::count_if(function.parameters, isCount) == 1 &&
      llvm::any_of(wordsOf(function.name), isVerb))
    return first;
  return std::nullopt;
}

} // namespace

void describeResult(Machine &machine, const Node &call, llvm::ArrayRef<Term> arguments,
                    Term result) {
  const Type *pointee = call.type->isPointer() && !machine.run ? call.type->element : nullptr;
  // Libraries keep the device's properties in tables that cannot be followed.
  if (pointee && pointee->name == "cudaDeviceProp")
    describeDevice(machine, result, *pointee, Properties::OfEveryGpu);
  if (!pointee || pointee->kind != Type::Kind::Void || result->kind != Kind::Address ||
      !result->object->isOutside || result->object->size ||
      (call.op == Op::Call && call.function->hasBody))
    return;
  if (const std::optional<size_t> bytes = bytesParameterOf(*call.function);
      bytes && *bytes < arguments.size())
    result->object->size =
        machine.observe(arguments[*bytes], call.function->parameters[*bytes]->type);
}

} // namespace cudalint
