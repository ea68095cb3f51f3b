#pragma once

#include "model/module.h"

namespace cudalint {

/// Whether it is a 32-bit product of which no factor is a constant or the size of the block.
bool isByStride(const Node &node);

/// Those products that reach the one at `product` through its variables, and grow with a thread's
/// place or with data.
std::vector<Place> productsWithin(const Function &function, Place product);

/// The other 32-bit products that a function adds to the one at `product`, directly or through
/// variables, as in `b * batchStride + h * headStride`. `blockIdx.x * blockDim.x` is left out.
std::vector<Place> productsAddedTo(const Function &function, Place product);

} // namespace cudalint
