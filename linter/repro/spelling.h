// The model's names and numbers, as source code.
#pragma once

#include "repro/tensors.h"

namespace cudalint {

/// Both are empty for what code outside cannot name, such as a closure.
std::string spellType(const Type *type);
std::string spellFunction(const Function &function);

/// `value` holds the bits of a double if the type is real.
std::string spellNumber(const Type *type, Int value);
std::string spellNumberInPython(const Type *type, Int value);

std::string spellBuffer(const Buffer &buffer);
std::string spellTensor(const TensorPlan &tensor);
std::string spellTensorInPython(const TensorPlan &tensor);

} // namespace cudalint
