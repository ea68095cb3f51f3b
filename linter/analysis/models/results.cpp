#include "analysis/models/results.h"

#include "analysis/models/model.h"

namespace cudalint {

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
