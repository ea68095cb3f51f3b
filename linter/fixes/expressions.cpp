#include "fixes/expressions.h"

#include "model/walk.h"
#include "model/words.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

using Binding = Expression::Binding;

/// The variable that a store or an update changes; null if it goes through a pointer.
const Variable *changedVariable(const Node &node) { return addressedVariable(node[0]); }

/// Whether it is handed something, cannot change that, and keeps no state that is in sight.
bool onlyComputes(Program &program, const Function &function) {
  const auto isOnlyRead = [](const Variable *parameter) {
    return !parameter->type->isPointer() || parameter->type->pointsToConst ||
           parameter->isByAddress;
  };
  const auto keepsState = [](const Function *reached) {
    return reached->origin == Function::Origin::User &&
           (!reached->hasBody || anyNode(reached->body, [](const Node &node) {
             return isAssignment(node) && changedVariable(node) &&
                    changedVariable(node)->storage != Variable::Storage::Local;
           }));
  };
  return !function.parameters.empty() &&
         llvm::all_of(llvm::drop_begin(function.parameters, function.isConstructor), isOnlyRead) &&
         llvm::none_of(program.reachableFrom(&function), keepsState);
}

bool hasEffects(Program &program, const Node &expression) {
  return anyNode(expression, [&](const Node &node) {
    if (isAssignment(node))
      return !changedVariable(node) || !changedVariable(node)->isTemporary;
    if (node.op == Op::Call)
      return !onlyComputes(program, *node.function);
    return llvm::is_contained({Op::Unknown, Op::CallIndirect, Op::Launch, Op::New, Op::Delete},
                              node.op);
  });
}

/// The node under the conversions that the source does not spell.
const Node &asWritten(const Node &node) {
  const Node *inner = &node;
  while (inner->op == Op::Convert && inner->place == inner->operands.front().place)
    inner = &inner->operands.front();
  return *inner;
}

/// Empty if a comment or a directive needs its line break.
std::string onOneLine(llvm::StringRef text) {
  if (text.contains("//") || text.find_first_of("#\\") != llvm::StringRef::npos)
    return "";
  return llvm::join(
      llvm::map_range(llvm::split(text, '\n'), [](llvm::StringRef line) { return line.trim(); }),
      " ");
}

std::optional<Expression> copyOf(Program &program, const Node &node) {
  std::string text = node.place ? onOneLine(node.place.text()) : "";
  if (text.empty() || hasEffects(program, node))
    return std::nullopt;
  // A comma among template arguments would split the argument of a macro.
  const bool splits = text.find(',', text.find('<')) != std::string::npos;
  return Expression{std::move(text), splits ? Binding::Loose : bindingOf(node)};
}

} // namespace

Binding bindingOf(const Node &node) {
  const llvm::StringRef text = node.place.text();
  switch (node.op) {
  case Op::Multiply:
    return text.find_first_of("/%") == llvm::StringRef::npos ? Binding::Product
                                                             : Binding::Arithmetic;
  case Op::Add:
  case Op::Subtract:
  case Op::Divide:
  case Op::Remainder:
  case Op::ShiftLeft:
  case Op::ShiftRight:
    return Binding::Arithmetic;
  case Op::Integer:
    return llvm::all_of(text, isInName) ? Binding::Tight : Binding::Loose;
  case Op::Call:
    return node.function->name.starts_with("operator") ? Binding::Loose : Binding::Tight;
  case Op::Load:
    return node[0].op == Op::If ? Binding::Loose : Binding::Tight;
  case Op::Convert:
  case Op::Member:
  case Op::Element:
  case Op::VariableAddress:
    return Binding::Tight;
  default:
    return Binding::Loose;
  }
}

std::optional<Expression> repeatable(Program &program, const Node &node) {
  const Node &written = asWritten(node);
  std::optional<Expression> copy =
      written.type && written.type->isInteger() ? copyOf(program, written) : std::nullopt;
  if (copy)
    copy->isWide = written.type->size == 8;
  return copy;
}

std::optional<Expression> repeatableMember(Program &program, const Node &record,
                                           llvm::StringRef member) {
  const std::optional<Expression> copy = copyOf(program, asWritten(record));
  if (!copy)
    return std::nullopt;
  const bool hasPrefix = copy->text.starts_with('*') || copy->text.starts_with('(');
  return Expression{(hasPrefix ? "(" + copy->text + ")" : copy->within(Binding::Tight)) + "." +
                    member.str()};
}

std::string wideProduct(llvm::ArrayRef<Expression> factors, llvm::StringRef wideType) {
  std::string text = factors.front().isWide ? "" : "(" + wideType.str() + ")";
  llvm::ListSeparator times(" * ");
  for (const Expression &factor : factors)
    text += llvm::StringRef(times).str() + factor.within(Binding::Product);
  return text;
}

std::string productOf(llvm::ArrayRef<Expression> factors, llvm::StringRef wideType) {
  return factors.size() == 1 && factors.front().binding != Binding::Product
             ? factors.front().within(Binding::Arithmetic)
             : wideProduct(factors, wideType);
}

} // namespace cudalint
