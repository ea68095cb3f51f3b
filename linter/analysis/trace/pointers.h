#pragma once

#include "analysis/terms/terms.h"
#include "analysis/trace/object.h"

namespace cudalint {

/// Where `pointer` may point, leaving out what `known` rules out. The conditions exclude each
/// other.
llvm::SmallVector<Target, 2> targetsOf(Terms &terms, Term pointer, Term known);

/// The object that `pointer` certainly points into, or null.
Object *onlyObjectOf(Terms &terms, Term pointer, Term known);

constexpr Int legacyHandle = 1;    // cudaStreamLegacy
constexpr Int perThreadHandle = 2; // cudaStreamPerThread
bool isDefaultStream(Term stream);
/// Whether a stream is left out, or written as a null pointer.
bool isWrittenAsDefault(Place stream);

/// The name of what lies `offset` bytes into a value of `type`, as in `.size[1]`.
std::string memberPath(const Type *type, uint64_t offset);

} // namespace cudalint
