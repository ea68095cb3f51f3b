#include "analysis/models/results.h"

#include "analysis/models/model.h"
#include "model/words.h"

namespace cudalint {
namespace {

/// Which parameter of an allocator counts the bytes, as in `pool.allocate(bytes, stream)`.
std::optional<size_t> bytesParameterOf(const Function &function) {
  const size_t first = function.isMethod ? 1 : 0;
  const auto words = wordsOf(function.name);
  // Another number may be the size of an element, and a word after the verb may be the unit.
  const auto isNumber = [](const Variable *parameter) {
    const llvm::StringRef name = parameter->name;
    return parameter->type->isInteger() && !parameter->type->isEnum &&
           !name.contains_insensitive("device") && !name.contains_insensitive("align");
  };
  if (!words.empty() &&
      llvm::is_contained({"alloc", "allocate", "malloc"}, llvm::StringRef(words.back())) &&
      first < function.parameters.size() && function.parameters[first]->type->isWideInteger() &&
      llvm::none_of(llvm::drop_begin(function.parameters, first + 1), isNumber))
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
