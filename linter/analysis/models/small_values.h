#pragma once

#include "analysis/models/model.h"

namespace cudalint {

/// In bytes, as a `float4` has. A larger record is a context or an object.
constexpr uint64_t largestValue = 16;

/// It stands for a record when two threads' writes are compared.
inline const Type *firstMemberOf(const Type *type) {
  return type->fields.empty() ? type : firstMemberOf(type->fields.front().type);
}

/// A kernel's call of a system function, such as an operator of `__half`, touches just the values
/// that it is given by reference. Null if the function takes any other pointer.
Term operateOnValues(ModelCall &call);

} // namespace cudalint
