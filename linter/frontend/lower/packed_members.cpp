#include "frontend/lower/packed_members.h"

#include <algorithm>

namespace cudalint {
namespace {

constexpr uint64_t notPacked = UINT64_MAX;

const Type *pointee(const Node &address) { return address.type ? address.type->element : nullptr; }

/// The alignment of the packed record that the expression shows `address` to be in.
uint64_t packedAlignment(const Node &address) {
  if (address.op == Op::Element)
    return packedAlignment(address[0]);
  if (address.op == Op::Convert) {
    // An array decays. Any other conversion promises the alignment of its new type.
    const Type *from = pointee(address[0]);
    return from && from->kind == Type::Kind::Array && from->element == pointee(address)
               ? packedAlignment(address[0])
               : notPacked;
  }
  if (address.op != Op::Member)
    return notPacked;
  const Type *member = pointee(address);
  const Type *record = pointee(address[0]);
  uint64_t alignment = packedAlignment(address[0]);
  if (member && record && record->kind == Type::Kind::Record && record->size > 0 &&
      record->alignment < member->alignment)
    alignment = std::min(alignment, record->alignment);
  // One member alone may be packed.
  if (const auto offset = static_cast<uint64_t>(address.integer);
      member && offset % member->alignment != 0)
    alignment = std::min(alignment, offset & -offset);
  return alignment;
}

const Type *relaxed(const Type *type, const Node &address, Module &module) {
  const uint64_t alignment = packedAlignment(address);
  if (!type || type->alignment <= alignment)
    return type;
  Type &made = module.types.emplace_back(*type);
  made.alignment = alignment;
  return &made;
}

} // namespace

void relaxPackedAccesses(Node &node, Module &module) {
  for (Node &operand : node.operands)
    relaxPackedAccesses(operand, module);
  if (node.op == Op::Load || node.op == Op::Copy)
    for (const Node &address : node.operands)
      node.type = relaxed(node.type, address, module);
  if (node.op != Op::Store && node.op != Op::Update)
    return;
  Node &value = node.operands[1];
  if (const Type *type = relaxed(value.type, node[0], module); type != value.type) {
    Node converted{.op = Op::Convert, .type = type, .place = value.place};
    converted.operands.push_back(std::move(value));
    value = std::move(converted);
  }
}

} // namespace cudalint
