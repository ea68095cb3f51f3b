#include "rules/support/wording.h"

namespace cudalint {
namespace {

/// The size of the scalars or records that an object is an array of; 0 if `bytes` splits one.
Int elementSize(const Object &object, Int bytes) {
  const Type *type = object.type;
  while (type && (type->kind == Type::Kind::Array || (object.variable && type->fields.size() == 1)))
    type = type->fields.empty() ? type->element : type->fields.front().type;
  return type && type->size > 0 && bytes % type->size == 0 ? type->size : 0;
}

} // namespace

std::string fillIn(llvm::StringRef pattern, llvm::ArrayRef<std::string> arguments) {
  std::string result;
  while (!pattern.empty()) {
    const bool isSlot = pattern.size() > 2 && pattern[0] == '{' && pattern[2] == '}';
    result +=
        isSlot ? arguments[static_cast<size_t>(pattern[1] - '0')] : pattern.take_front().str();
    pattern = pattern.drop_front(isSlot ? 3 : 1);
  }
  return result;
}

std::string nameOf(const Object &object) {
  if (object.variable && object.variable->isTemporary)
    return "a temporary";
  return object.name.empty() ? "the buffer" : "'" + object.name + "'";
}

std::string capacityOf(const Object &object, Int bytes) {
  const Int size = elementSize(object, bytes);
  const Int count = size ? bytes / size : bytes;
  return text("{0} {1}{2}", count, size ? "element" : "byte", count == 1 ? "" : "s");
}

std::string positionIn(const Object &object, Int offset) {
  const Int size = elementSize(object, offset);
  return size ? text("element {0}", offset / size) : text("byte {0}", offset);
}

llvm::StringRef verbOf(const Step &step) {
  if (step.kind == Step::Kind::Atomic || step.isUpdate)
    return "updates";
  return step.writes() ? "writes" : "reads";
}

std::string describe(const Use &use) {
  const char *verb = use.isWrite ? "writes" : "reads";
  if (use.launch)
    return text("'{0}' {1}", use.launch->kernel->name, verb);
  if (use.by == Use::By::Library)
    return "this call uses";
  return text("{0} {1}", use.by == Use::By::Host ? "the host" : "this call", verb);
}

std::string amountOf(Int bytes) {
  for (const auto &[unit, name] : {std::pair(Int{1} << 30, "GiB"), std::pair(Int{1} << 20, "MiB"),
                                   std::pair(Int{1} << 10, "KiB")})
    if (bytes >= 10 * unit || (bytes >= unit && bytes % unit == 0))
      return text("{0} {1}", bytes / unit, name);
  return text("{0} bytes", bytes);
}

} // namespace cudalint
