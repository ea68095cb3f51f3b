#include "fixes/edits.h"
#include "fixes/expressions.h"
#include "fixes/fixes.h"
#include "fixes/source_text.h"
#include "model/variables.h"

namespace cudalint {
namespace {

/// The count of bytes, if it is an argument of a call that is written out.
Place bytesOf(const Transfer &transfer) {
  const bool isWrittenOut = transfer.bytes && transfer.bytesArgument &&
                            transfer.place.text().starts_with(transfer.function->name) &&
                            transfer.place.contains(transfer.bytesArgument->place);
  return isWrittenOut ? transfer.bytesArgument->place : Place();
}

const Node *bytesAllocated(const Function &function, const Object &object) {
  const Node *bytes = nullptr;
  forEachNode(function.body, [&](const Node &node) {
    if (node.op != Op::Call || node.place != object.origin ||
        !node.place.text().starts_with(node.function->name))
      return;
    const llvm::StringRef name = node.function->name;
    if (name == "malloc")
      bytes = &node[0];
    else if (llvm::is_contained({"cudaMalloc", "cudaMallocAsync", "cudaMallocHost",
                                 "cudaMallocManaged", "cudaHostAlloc"},
                                name))
      bytes = &node[1];
  });
  return bytes && bytes->place ? bytes : nullptr;
}

/// Whether an expression still compiles, and has the same value, when it is repeated at `later`.
bool canBeRepeated(const Function &function, const Node &expression, Place later) {
  const std::vector<Statement> around = Statements(function).around(expression.place);
  const auto block = llvm::find_if(llvm::reverse(around), [](const Statement &each) {
    return each.kind == Statement::Kind::Block;
  });
  return block != around.rend() && block->place.contains(later) &&
         !anyNode(expression, [&](const Node &node) {
           return node.op == Op::Call || node.op == Op::Update ||
                  (node.op == Op::Load &&
                   !(loadedVariable(node) && isNeverReassigned(function, *loadedVariable(node))));
         });
}

} // namespace

std::optional<Fix> copyKindFix(const Transfer &transfer, llvm::StringRef said,
                               llvm::StringRef right) {
  const std::vector<Place> kinds = findWord(transfer.place, said);
  if (kinds.size() != 1 || llvm::StringRef(transfer.function->name).contains("Symbol"))
    return std::nullopt;
  // The kind may be right, and the pointers swapped.
  return Fix{"Use " + right.str(), /*isSafe=*/false, {replace(kinds[0], right.str())}};
}

std::optional<Fix> countBytesFix(const Transfer &transfer, const Type &element) {
  const Place count = bytesOf(transfer);
  for (const Transfer::End *end : {&transfer.target, &transfer.source}) {
    const Variable *pointer = count && end->pointer ? loadedVariable(*end->argument) : nullptr;
    if (!pointer || !pointer->type->isPointer() || pointer->type->element->size != element.size)
      continue;
    const Expression elements{count.text().str(),
                              bindingOf(underConversions(*transfer.bytesArgument))};
    const std::string size = "sizeof(*" + pointer->name + ")";
    return Fix{"Multiply by " + size,
               /*isSafe=*/false,
               {replace(count, elements.within(Expression::Binding::Product) + " * " + size)}};
  }
  return std::nullopt;
}

std::optional<Fix> copyWholeFix(Terms &terms, const Transfer &transfer, const Object &object) {
  const Place count = bytesOf(transfer);
  const Function &function = *transfer.stack->callee;
  const Node *bytes = count && object.size ? bytesAllocated(function, object) : nullptr;
  if (!bytes || !canBeRepeated(function, *bytes, count))
    return std::nullopt;
  for (const Transfer::End *end : {&transfer.target, &transfer.source}) {
    if (!end->pointer)
      continue;
    const Object *touched = pointee(end->pointer);
    if (!touched || (touched->size && !terms.atMost(object.size, touched->size)->isTrue()))
      return std::nullopt;
  }
  return Fix{"Use the size that was allocated",
             /*isSafe=*/false,
             {replace(count, bytes->place.text().str())}};
}

} // namespace cudalint
