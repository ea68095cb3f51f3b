#include "model/dump.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/bit.h>

#include <array>

namespace cudalint {
namespace {

constexpr std::array opNames{"nothing",
                             "unknown",
                             "pure",
                             "integer",
                             "sizeof-pointer",
                             "real",
                             "string",
                             "address",
                             "function",
                             "coordinate",
                             "load",
                             "store",
                             "update",
                             "old-value",
                             "copy",
                             "clear",
                             "member",
                             "element",
                             "difference",
                             "convert",
                             "negate",
                             "complement",
                             "not",
                             "+",
                             "-",
                             "*",
                             "/",
                             "%",
                             "<<",
                             ">>",
                             "&",
                             "|",
                             "^",
                             "<",
                             "<=",
                             ">",
                             ">=",
                             "==",
                             "!=",
                             "&&",
                             "||",
                             "call",
                             "call-indirect",
                             "launch",
                             "new",
                             "delete",
                             "sequence",
                             "scope",
                             "defer",
                             "declare",
                             "discard",
                             "if",
                             "loop",
                             "labeled",
                             "jump",
                             "switch",
                             "case",
                             "return",
                             "try",
                             "throw",
                             "assembly",
                             "assert"};
static_assert(opNames.size() == static_cast<size_t>(Op::Assert) + 1);

bool takesLines(Op op) {
  return op == Op::Sequence || op == Op::Scope || op == Op::If || op == Op::Loop ||
         op == Op::Labeled || op == Op::Try;
}

void dumpNode(const Node &node, unsigned depth, llvm::raw_ostream &out) {
  out << '(' << opNames[static_cast<size_t>(node.op)];
  if (node.variable)
    out << ' ' << node.variable->name;
  if (node.function)
    out << ' ' << node.function->qualifiedName;
  if (node.op == Op::Real)
    out << ' ' << llvm::bit_cast<double>(node.integer);
  else if (node.integer != 0 || node.op == Op::Integer)
    out << ' ' << node.integer;
  if (!node.text.empty())
    (out << " \"").write_escaped(node.text) << '"';
  if (node.op == Op::Convert)
    out << ' ' << node.type->name;
  for (const Node &operand : node.operands) {
    if (takesLines(node.op))
      (out << '\n').indent(2 * depth);
    else
      out << ' ';
    dumpNode(operand, depth + 1, out);
  }
  out << ')';
}

} // namespace

void dumpModule(const Module &module, llvm::raw_ostream &out) {
  for (const Function &function : module.functions) {
    if (function.origin != Function::Origin::User || !function.hasBody)
      continue;
    out << (function.isKernel ? "kernel " : "function ") << function.qualifiedName << '(';
    llvm::ListSeparator comma;
    for (const Variable *parameter : function.parameters)
      out << comma << parameter->name << ": " << parameter->type->name;
    out << ")\n";
    dumpNode(function.body, 1, out);
    out << "\n\n";
  }
}

} // namespace cudalint
