#include "engine/solve/starting_values.h"
#include "analysis/limits.h"
#include "model/words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace cudalint {
namespace {

/// A B200's.
constexpr Int multiprocessorsOfLargeGpu = 148;

/// The more sizes there are, the smaller each must be for their product to stay ordinary.
Int sampleSize(Sample sample, size_t index, size_t count) {
  constexpr std::array<std::array<Int, 4>, 3> awkward{
      {{1000, 1201, 1403, 1607}, {37, 101, 67, 43}, {5, 7, 9, 11}}};
  constexpr std::array<std::array<Int, 4>, 3> reversed{
      {{257, 131, 67, 35}, {131, 35, 19, 71}, {13, 11, 7, 5}}};
  constexpr std::array<Int, 3> round{1024, 64, 8};
  const size_t scale = count <= 2 ? 0 : count <= 4 ? 1 : 2;
  if (sample == Sample::Round)
    return round[scale];
  return (sample == Sample::Reversed ? reversed : awkward)[scale][index % 4];
}

} // namespace

Range domainOf(Term variable) {
  if (variable->role == Role::HostCounter)
    return {0, INT32_MAX};
  // Libraries keep the device's properties where they cannot be followed.
  if (variable->name.ends_with_insensitive("warpSize") || variable->name.ends_with("warp_size"))
    return {lanesPerWarp, lanesPerWarp};
  if (variable->kind == Kind::Opaque && variable->type && variable->type->isInteger())
    return Range::ofType(variable->type->bits(), variable->type->isSigned).intersect({0, infinity});
  return variable->range;
}

bool isSizeOfUnknownType(Term variable) {
  return variable->role == Role::Carried && variable->name.starts_with("sizeof(");
}

bool isSizeOfElement(Term variable) {
  static const llvm::Regex named("(elem(ent)?|item|type|scalar)_?(size|bytes)$",
                                 llvm::Regex::IgnoreCase);
  return (variable->name.ends_with_insensitive("size") ||
          variable->name.ends_with_insensitive("bytes")) &&
         named.match(variable->name);
}

bool isPitch(Term variable) {
  return llvm::is_contained(wordsOf(lastNameOf(variable->name)), "pitch");
}

Int mostThatIsOrdinary(Term size) {
  constexpr std::array few{"head", "layer", "type", "topk", "top_k", "expert", "process", "splits"};
  constexpr std::array fewer{"level", "field", "beam_width", "beam_size", "beams"};
  constexpr std::array veryFew{"ksize", "kernel_", "ghost",  "halo", "radius",    "dilation",
                               "pad_",  "padding", "device", "rank", "tile_size", "tilesize"};
  const std::string name = lastNameOf(size->name).lower();
  const auto holds = [&](const char *word) { return llvm::StringRef(name).contains(word); };
  // The length of a list of extents, and a logarithm.
  if (size->name.ends_with_insensitive("shape.size()") ||
      size->name.ends_with_insensitive("shape_.size()") || holds("swizzle"))
    return 8;
  if (llvm::any_of(veryFew, holds) || isSizeOfElement(size))
    return 32;
  // `head_dim` and `size_per_head` are widths.
  if (holds("rotary") || (holds("head") && (holds("dim") || holds("size"))))
    return 1024;
  if (holds("channel") || name == "c")
    return 16'384;
  // The width of a model.
  if (name == "dim" || name == "d_model" || holds("hidden"))
    return UINT16_MAX;
  if (holds("stride") || holds("size_") || holds("per_") || (holds("_size") && !holds("beam")))
    return infinity;
  if (llvm::any_of(fewer, holds))
    return 64;
  return llvm::any_of(few, holds) ? 512 : infinity;
}

bool isCategory(llvm::StringRef array) {
  constexpr std::array categories{"type", "types", "atype", "species", "kind", "material"};
  const auto words = wordsOf(array);
  return !words.empty() && llvm::is_contained(categories, words.back());
}

StartingValues::StartingValues(Sample sample, llvm::ArrayRef<Term> subjects)
    : sample(sample), sizeCount(static_cast<size_t>(llvm::count_if(subjects, isSize))) {}

Int StartingValues::next(Term variable) {
  Int value = variable->role == Role::HostCounter || variable->range.high == 1 ? 0 : 1;
  if (variable->isRealVariable())
    value = realBits(2);
  else if (variable->role == Role::ArgumentCount)
    value = usesDefaults(sample) ? 1 : 16;
  else if (isSizeOfUnknownType(variable))
    value = sizeof(float);
  else if (countsMultiprocessors(variable))
    value = multiprocessorsOfLargeGpu;
  else if (isSize(variable))
    value = std::clamp(sampleSize(sample, sizesDealt++, sizeCount), domainOf(variable).low,
                       domainOf(variable).high);
  if (variable->kind == Kind::Symbol && !variable->isRealVariable())
    value = std::max(value, variable->range.low);
  return value;
}

} // namespace cudalint
