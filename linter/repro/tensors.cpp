#include "repro/tensors.h"

#include <numeric>

namespace cudalint {
namespace {

constexpr Int mostDimensions = 8;

/// The model keeps no members of a library's class, so these two mirror the layout in
/// frontend/headers/followed/torch.
struct ShapeLayout {
  int64_t rank;
  std::array<int64_t, mostDimensions> sizes, lastSizes;
  int64_t count;
  bool isCounted;
};
struct ImplLayout {
  void *storage;
  ShapeLayout shape, strides;
  int8_t scalar, deviceKind, deviceNumber;
  bool isDefined, isContiguous, isChannelsLast;
};
constexpr size_t rankAt = offsetof(ImplLayout, shape.rank);
constexpr size_t sizesAt = offsetof(ImplLayout, shape.sizes);
constexpr size_t stridesAt = offsetof(ImplLayout, strides.sizes);
constexpr size_t countAt = offsetof(ImplLayout, shape.count);
constexpr size_t toLast = offsetof(ShapeLayout, lastSizes) - offsetof(ShapeLayout, sizes);
constexpr Int onCuda = 1;

struct ElementType {
  Int number; ///< As a `ScalarType`.
  Int bytes;
  llvm::StringRef inCpp, inPython;
};
constexpr std::array<ElementType, 14> elementTypes{{{0, 1, "kByte", "uint8"},
                                                    {1, 1, "kChar", "int8"},
                                                    {2, 2, "kShort", "int16"},
                                                    {3, 4, "kInt", "int32"},
                                                    {4, 8, "kLong", "int64"},
                                                    {5, 2, "kHalf", "float16"},
                                                    {6, 4, "kFloat", "float32"},
                                                    {7, 8, "kDouble", "float64"},
                                                    {9, 8, "kComplexFloat", "complex64"},
                                                    {10, 16, "kComplexDouble", "complex128"},
                                                    {11, 1, "kBool", "bool"},
                                                    {15, 2, "kBFloat16", "bfloat16"},
                                                    {23, 1, "kFloat8_e5m2", "float8_e5m2"},
                                                    {24, 1, "kFloat8_e4m3fn", "float8_e4m3fn"}}};
constexpr Int floatType = 6;

/// For a tensor whose type the host code never asks about.
Int typeLike(const Type *element) {
  if (!element || element->size > 8)
    return floatType;
  if (element->isInteger())
    return element->size == 1 ? 0 : 1 + llvm::Log2_64(element->size);
  return element->size == 1                        ? 0
         : element->size == 2                      ? 5
         : element->isReal() && element->size == 8 ? 7
                                                   : floatType;
}

Int productOf(llvm::ArrayRef<Int> sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), Int{1}, saturatingProduct);
}

/// An expanded tensor holds one element, so a tool sees the kernel use any other.
void expand(TensorPlan &tensor) {
  tensor.strides.assign(tensor.sizes.size(), 0);
  tensor.elements = 1;
  tensor.isAwkward = true;
}

void startAtSecondElement(TensorPlan &tensor) {
  tensor.first = 1;
  ++tensor.elements;
  tensor.isAwkward = true;
}

} // namespace

bool isTensor(const Type *type) { return type->name == "at::Tensor"; }

TensorInputs::TensorInputs(Situation &situation, const Object *impl)
    : situation(situation), impl(impl) {}

Term TensorInputs::at(size_t offset) const {
  const std::map<Int, Term> &cells = situation.cellsOf(impl);
  const auto found = cells.find(offset);
  return found == cells.end() ? nullptr : found->second;
}

/// A size or a stride, whether the code counted from the first dimension or from the last.
Term TensorInputs::extent(Int dimension, size_t list) const {
  const Term fromFirst = sizeAt(list, dimension);
  if (fromFirst)
    return fromFirst;
  return dimension < rank ? sizeAt(list + toLast, rank - 1 - dimension) : nullptr;
}

/// That has a dimension for each size that the code reads.
Int TensorInputs::leastRank() const {
  Int fromFirst = 0;
  Int fromLast = 0;
  for (Int index = 0; index < mostDimensions; ++index)
    for (const size_t list : {sizesAt, stridesAt}) {
      fromFirst = sizeAt(list, index) ? index + 1 : fromFirst;
      fromLast = sizeAt(list + toLast, index) ? index + 1 : fromLast;
    }
  // A dimension that the code does not name can make up the count.
  const Int spare = at(countAt) && fromFirst == 0 ? 1 : 0;
  return std::clamp<Int>(fromFirst + fromLast + spare, 1, mostDimensions);
}

void TensorInputs::addFirstTies(llvm::SmallVectorImpl<Term> &ties,
                                llvm::SmallVectorImpl<Term> &loose) {
  Terms &terms = situation.terms;
  // A search starts from these, and leaves them only if the code insists.
  const auto prefer = [&](size_t offset, Int value) {
    if (const Term variable = at(offset); variable && !situation.isPinned(variable))
      situation.prefer(variable, value);
  };
  prefer(offsetof(ImplLayout, scalar), floatType);
  prefer(offsetof(ImplLayout, deviceKind), onCuda);
  prefer(offsetof(ImplLayout, isDefined), 1);
  prefer(offsetof(ImplLayout, isContiguous), 1);
  if (const Term kind = at(offsetof(ImplLayout, deviceKind)))
    ties.push_back(terms.compare(Kind::AtMost, kind, onCuda));
  if (const Term asked = at(rankAt)) {
    situation.prefer(asked, leastRank());
    ties.push_back(terms.compare(Kind::AtMost, asked, mostDimensions));
    loose.push_back(asked);
  }
}

void TensorInputs::addTies(llvm::SmallVectorImpl<Term> &ties, llvm::SmallVectorImpl<Term> &loose) {
  Terms &terms = situation.terms;
  for (const Term variable : variables())
    if (!llvm::is_contained(situation.evidence.fails.inputs, variable) &&
        variable != at(offsetof(ImplLayout, scalar)))
      loose.push_back(variable);
  rank =
      at(rankAt) ? std::clamp<Int>(situation.valueOf(at(rankAt)), 0, mostDimensions) : leastRank();
  if (const Term asked = at(rankAt))
    ties.push_back(terms.compare(Kind::Equals, asked, rank));
  Term count = terms.number(1);
  bool isWhole = true;
  for (Int dimension = rank - 1; dimension >= 0; --dimension) {
    const Term size = extent(dimension, sizesAt);
    const Term stride = extent(dimension, stridesAt);
    if (const Term isDense = at(offsetof(ImplLayout, isContiguous));
        stride && isWhole && insists(isDense))
      ties.push_back(
          terms.either(terms.negate(terms.isNonZero(isDense)), terms.equal(stride, count)));
    isWhole &= size != nullptr;
    if (!size)
      continue;
    count = terms.multiply(count, size);
    ties.push_back(terms.compare(Kind::AtLeast, size, 1));
    if (const Term fromLast = sizeAt(sizesAt + toLast, rank - 1 - dimension))
      ties.push_back(terms.equal(size, fromLast));
  }
  if (const Term stated = at(countAt))
    ties.push_back(isWhole ? terms.equal(stated, count)
                           : terms.compare(Kind::Equals, terms.remainder(stated, count), 0));
}

std::optional<TensorPlan> TensorInputs::plan(const CallersBuffers &buffers) {
  const auto valueOr = [&](size_t offset, Int otherwise) {
    return at(offset) ? situation.valueOf(at(offset)) : otherwise;
  };
  Buffer buffer;
  for (const Object *object : storage())
    if (const Buffer other = buffers[object];
        std::pair(other.isTight, other.reach) >= std::pair(buffer.isTight, buffer.reach))
      buffer = other;
  TensorPlan made{.isDefined = valueOr(offsetof(ImplLayout, isDefined), 1) != 0,
                  .isOnDevice = valueOr(offsetof(ImplLayout, deviceKind), onCuda) != 0,
                  .isGuessed = buffer.isOpen && !buffer.isTight,
                  .pattern = buffer.pattern};
  const Term scalar = at(offsetof(ImplLayout, scalar));
  const Int number = insists(scalar) ? situation.valueOf(scalar) : typeLike(buffer.element);
  const auto *type = std::ranges::find(elementTypes, number, &ElementType::number);
  if (type == elementTypes.end())
    return std::nullopt;
  made.typeInCpp = type->inCpp;
  made.typeInPython = type->inPython;

  std::optional<size_t> freeDimension;
  for (Int dimension = 0; dimension < rank; ++dimension) {
    const Term size = extent(dimension, sizesAt);
    if (!size)
      freeDimension = made.sizes.size();
    made.sizes.push_back(size ? situation.valueOf(size) : 1);
  }
  const Int needed =
      ((buffer.isOpen ? buffer.bytes() : buffer.reach) + type->bytes - 1) / type->bytes;
  if (const Int others = productOf(made.sizes); freeDimension && others > 0)
    made.sizes[*freeDimension] = at(countAt) ? valueOr(countAt, 0) / others
                                             : std::max<Int>(1, (needed + others - 1) / others);

  // Code that reads only `size(0)` of an N x 5 tensor expects the rest.
  if (const Int rows = productOf(made.sizes);
      rows > 0 && needed > rows && !buffer.isOpen && !buffer.isTight && rank < mostDimensions &&
      llvm::all_of(
          variables(),
          [&](Term read) {
            const Int offset = situation.trace.sources.cells.lookup(read).offset->value;
            return Range{sizesAt, sizesAt + toLast - 1}.contains(offset) ||
                   offset >= Int{offsetof(ImplLayout, scalar)};
          }))
    made.sizes.push_back((needed + rows - 1) / rows);

  const bool isChannelsLast = rank >= 4 && insists(at(offsetof(ImplLayout, isChannelsLast))) &&
                              valueOr(offsetof(ImplLayout, isChannelsLast), 0) != 0 &&
                              valueOr(offsetof(ImplLayout, isContiguous), 0) == 0;
  bool isPlain = true;
  for (size_t dimension = 0; dimension < made.sizes.size(); ++dimension) {
    const Int dense = productOf(llvm::ArrayRef(made.sizes).drop_front(dimension + 1));
    const Term stated = extent(dimension, stridesAt);
    Int stride = dense;
    if (stated && (situation.isPinned(stated) || insists(stated)))
      stride = situation.valueOf(stated);
    else if (isChannelsLast && dimension > 0)
      stride = dimension == 1 ? 1 : dense * made.sizes[1];
    made.strides.push_back(stride);
    made.elements += (made.sizes[dimension] - 1) * stride;
    isPlain &= stride == dense;
  }
  // Where the code relates its tensors' shapes only in its callers, it must not fail for that.
  const bool needsPadding = !buffer.isTight && needed > made.elements;
  // A cure may copy the tensor, and would leave the padding behind.
  const bool isTrusted =
      situation.trusted.use && situation.trusted.use->tensor == impl && !needsPadding;
  if (needsPadding)
    made.elements = needed;
  else if (isTrusted && situation.trusted.isAlignment)
    startAtSecondElement(made);
  else if (isTrusted && buffer.reach > type->bytes)
    expand(made);
  else if (isPlain)
    made.strides.clear();
  made.bytes = saturatingProduct(made.elements, type->bytes);
  return made;
}

std::vector<Term> TensorInputs::variables() const {
  std::vector<Term> all;
  llvm::copy_if(llvm::make_second_range(situation.cellsOf(impl)), std::back_inserter(all),
                [](Term value) { return value->isVariable(); });
  return all;
}

std::vector<const Object *> TensorInputs::storage() const {
  const Object *holder = pointee(at(offsetof(ImplLayout, storage)));
  std::vector<const Object *> objects;
  if (!holder)
    return objects;
  for (const auto &[offset, value] : situation.cellsOf(holder))
    if (pointee(value))
      objects.push_back(pointee(value));
  // The stand-in puts a buffer of known size in the first one's place.
  for (const Write &write : holder->writes)
    if (write.kind == Write::Kind::Value)
      forEachSubterm(write.value, OnAddress, [&](Term part) {
        if (pointee(part))
          objects.push_back(pointee(part));
      });
  return objects;
}

} // namespace cudalint
