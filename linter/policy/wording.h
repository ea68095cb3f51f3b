// The phrases that many rules' messages share.
#pragma once

#include "engine/verdict.h"

#include <llvm/ADT/ArrayRef.h>

#include <string>

namespace cudalint {

inline std::string spell(llvm::StringRef words) { return words.str(); }
inline std::string spell(Int number) { return toString(number); }
inline std::string spell(Place place) { return place.spelling(); }
std::string fillIn(llvm::StringRef pattern, llvm::ArrayRef<std::string> arguments);

/// `pattern` with each of `{0}` to `{9}` replaced: by words, a number, or the code at a place.
template <typename... Arguments>
std::string text(llvm::StringRef pattern, const Arguments &...arguments) {
  return fillIn(pattern, {spell(arguments)...});
}

/// Quoted, as in "'d_x'".
std::string nameOf(const Object &object);
/// As in "1000 elements" or "6 bytes".
std::string capacityOf(const Object &object, Int bytes);
/// As in "element 1000" or "byte 6".
std::string positionIn(const Object &object, Int offset);
/// "reads", "writes" or "updates".
llvm::StringRef verbOf(const Step &step);
/// As in "'scale' reads" or "this call writes".
std::string describe(const Use &use);
/// As in "stream 'copies'" or "the default stream".
std::string streamName(Term stream);
/// As in " with n = 1000 and rows = 37"; empty if the source's own values do it.
std::string withInputs(const Fails &fails);
/// As in "thread 232 of block 3".
std::string describeThread(const Witness &witness, size_t index);
/// As in "<<<4, 256>>>".
std::string configurationOf(const Witness &witness);
/// As in ", where T = float"; empty for a kernel that is no template.
std::string instanceOf(const Function &kernel);
/// As in "4 KiB".
std::string amountOf(Int bytes);

} // namespace cudalint
