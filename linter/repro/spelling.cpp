#include "repro/spelling.h"

#include "policy/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

namespace cudalint {
namespace {

std::string nameable(llvm::StringRef name) {
  llvm::SmallVector<llvm::StringRef, 2> parts;
  name.split(parts, "(anonymous namespace)::");
  const std::string joined = llvm::join(parts, "");
  const auto occurs = [&](const char *mark) { return llvm::StringRef(joined).contains(mark); };
  return llvm::any_of(std::array{"(lambda", "(unnamed", "(anonymous", "__cudalint", "<dependent"},
                      occurs)
             ? ""
             : joined;
}

std::string listOf(llvm::ArrayRef<Int> numbers) {
  return llvm::join(llvm::map_range(numbers, [](Int number) { return toString(number); }), ", ");
}

std::string spellReal(Int bits) {
  std::string digits;
  llvm::raw_string_ostream(digits) << llvm::format("%#.9g", realValue(bits));
  return llvm::StringRef(digits).contains('e') ? digits
                                               : llvm::StringRef(digits).rtrim('0').str() + "0";
}

} // namespace

std::string spellType(const Type *type) { return nameable(type->name); }

std::string spellFunction(const Function &function) {
  // The parameters follow the first comma outside the template's arguments.
  int depth = 0;
  return nameable(llvm::StringRef(function.linkName).take_until([&](char letter) {
    depth += static_cast<int>(letter == '<') - static_cast<int>(letter == '>');
    return depth == 0 && letter == ',';
  }));
}

std::string spellNumber(const Type *type, Int value) {
  if (type->kind == Type::Kind::Bool)
    return value != 0 ? "true" : "false";
  if (type->isReal())
    return spellReal(value);
  const std::string digits = toString(value) + (value > INT64_MAX ? "u" : "");
  return type->isEnum ? text("static_cast<{0}>({1})", spellType(type), digits) : digits;
}

std::string spellNumberInPython(const Type *type, Int value) {
  if (type->kind == Type::Kind::Bool)
    return value != 0 ? "True" : "False";
  return type->isReal() ? spellReal(value) : toString(value);
}

std::string spellBuffer(const Buffer &buffer) {
  static constexpr std::array homes{"pinned", "onDevice", "onHost"};
  const std::string made =
      text("cudalint::{0}({1})", homes.at(static_cast<size_t>(buffer.home)), buffer.bytes());
  const auto &[type, first, step] = buffer.pattern;
  return type ? text("{0}.fill<{1}>({2}{3}, {4})", made, spellType(type), first,
                     first > INT64_MAX ? "u" : "", step)
              : made;
}

std::string spellTensor(const TensorPlan &tensor) {
  if (!tensor.isDefined)
    return "at::Tensor()";
  const std::string options = text("at::device(at::{0}).dtype(at::{1})",
                                   tensor.isOnDevice ? "kCUDA" : "kCPU", tensor.typeInCpp);
  const std::string sizes = "{" + listOf(tensor.sizes) + "}";
  const std::string shape = tensor.strides.empty() ? sizes : "{" + toString(tensor.elements) + "}";
  const Pattern &pattern = tensor.pattern;
  const std::string made = pattern.step != 0
                               ? text("at::arange(int64_t({0})).mul({1}).to({2}).view({3})",
                                      tensor.elements, pattern.step, options, shape)
                               : text("at::full({0}, {1}, {2})", shape, pattern.first, options);
  return tensor.strides.empty() ? made
                                : text("{0}.as_strided({1}, {2}, {3})", made, sizes,
                                       "{" + listOf(tensor.strides) + "}", tensor.first);
}

std::string spellTensorInPython(const TensorPlan &tensor) {
  if (!tensor.isDefined)
    return "None";
  const std::string options = text("device=\"{0}\", dtype=torch.{1}",
                                   tensor.isOnDevice ? "cuda" : "cpu", tensor.typeInPython);
  const std::string shape =
      "[" + (tensor.strides.empty() ? listOf(tensor.sizes) : toString(tensor.elements)) + "]";
  const Pattern &pattern = tensor.pattern;
  const std::string made = pattern.step != 0
                               ? text("torch.arange({0}).mul({1}).to({2}).view({3})",
                                      tensor.elements, pattern.step, options, shape)
                               : text("torch.full({0}, {1}, {2})", shape, pattern.first, options);
  return tensor.strides.empty() ? made
                                : text("{0}.as_strided([{1}], [{2}], {3})", made,
                                       listOf(tensor.sizes), listOf(tensor.strides), tensor.first);
}

} // namespace cudalint
