#pragma once

#include "model/module.h"

namespace cudalint {

/// The other 32-bit products that a function adds to the one at `product`, directly or through
/// variables, as in `b * batchStride + h * headStride`. `blockIdx.x * blockDim.x` is left out.
std::vector<Place> productsAddedTo(const Function &function, Place product);

} // namespace cudalint
