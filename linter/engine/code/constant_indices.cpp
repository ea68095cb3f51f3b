#include "engine/code/constant_indices.h"

#include "model/variables.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Support/Regex.h>

namespace cudalint {
namespace {

/// The compiler unrolls a loop this short unasked, if its body is plain.
constexpr int64_t shortLoop = 32;
constexpr unsigned mostCalls = 64;

bool asksForUnrolling(const Node &loop) {
  static const llvm::Regex pragma(
      R"((#[ \t]*pragma[ \t]+unroll[ \t]*(//.*)?|_Pragma\("unroll"\))$)", llvm::Regex::Newline);
  if (!loop.place)
    return false;
  const llvm::StringRef before =
      llvm::StringRef(loop.place.file->text).take_front(loop.place.begin).rtrim();
  return pragma.match(before.substr(before.rfind('\n') + 1));
}

/// Follows an array's address through one activation of a function.
class Uses {
public:
  Uses(const Function &function, const Variable &array, unsigned &calls)
      : function(function), array(array), calls(calls) {}

  bool areConstant() { return isFine(function.body); }

private:
  bool isConstant(const Node &node) const {
    if (node.op == Op::Load)
      return constants.contains(loadedVariable(node));
    return node.op == Op::Integer ||
           (node.op >= Op::Convert && node.op <= Op::Or &&
            llvm::all_of(node.operands, [&](const Node &part) { return isConstant(part); }));
  }

  bool pointsIntoArray(const Node &node) const {
    if (node.op == Op::Element || node.op == Op::Member || node.op == Op::Convert)
      return pointsIntoArray(node[0]);
    return addressedVariable(node) == &array || pointers.contains(loadedVariable(node));
  }

  /// Notes what a variable that keeps its first value stands for.
  bool bind(const Variable &variable, const Node &value, const Uses &source) {
    const bool isPointer = source.pointsIntoArray(value);
    if ((!isPointer && !source.isConstant(value)) || !isNeverReassigned(function, variable))
      return !isPointer;
    (isPointer ? pointers : constants).insert(&variable);
    return true;
  }

  /// Its counter, if the loop will be replaced by a copy of its body for each value.
  const Variable *unrolledCounter(const Node &loop) const {
    const Node &test = underConversions(loop[0]);
    if (test.op < Op::Less || test.op > Op::NotEqual || !isConstant(test[1]))
      return nullptr;
    const Variable *counter = loadedVariable(test[0]);
    const Node &limit = underConversions(test[1]);
    const bool isShort = test.op <= Op::LessEqual && limit.op == Op::Integer &&
                         limit.integer <= shortLoop && !anyNode(loop[1], [](const Node &node) {
                           return node.op == Op::Loop || node.op == Op::Call;
                         });
    const auto writesCounter = [&](const Node &node) {
      return (node.op == Op::Store || node.op == Op::Update) && node[0].variable == counter;
    };
    const auto readsVariable = [&](const Node &node) {
      return node.op == Op::Coordinate || node.op == Op::Call ||
             (node.variable && node.variable != counter && !constants.contains(node.variable));
    };
    return startsConstant.contains(counter) && (isShort || asksForUnrolling(loop)) &&
                   !anyNode(loop[1], writesCounter) && !anyNode(loop[2], readsVariable)
               ? counter
               : nullptr;
  }

  bool isFineInCallee(const Node &call) {
    // A library's device functions are inline, and one that takes a reference picks no element. The
    // user's missing function is no evidence of an index.
    if (!call.function->hasBody)
      return call.function->origin == Function::Origin::User ||
             llvm::all_of(llvm::zip(call.function->parameters, call.operands),
                          [&](const auto &pair) {
                            const auto &[parameter, argument] = pair;
                            return !pointsIntoArray(argument) || parameter->type->isReference;
                          });
    if (++calls > mostCalls)
      return false;
    Uses callee(*call.function, array, calls);
    for (const auto [parameter, argument] : llvm::zip(call.function->parameters, call.operands))
      if (!callee.bind(*parameter, argument, *this))
        return false;
    return callee.areConstant();
  }

  /// Whether the node itself, apart from its operands, leaves the array in registers.
  bool isFineUse(const Node &node) {
    if (const Variable *variable = initializedVariable(node)) {
      if (isConstant(node[1]))
        startsConstant.insert(variable);
      return bind(*variable, node[1], *this);
    }
    if (llvm::none_of(node.operands, [&](const Node &part) { return pointsIntoArray(part); }))
      return true;
    switch (node.op) {
    case Op::Element:
      return isConstant(node[1]);
    case Op::Load:
      return node.integer == 0;
    case Op::Store:
    case Op::Update:
      return !pointsIntoArray(node[1]);
    case Op::Call:
      return isFineInCallee(node);
    default:
      return llvm::is_contained(
          {Op::Member, Op::Convert, Op::Copy, Op::Clear, Op::Discard, Op::Unknown, Op::Pure},
          node.op);
    }
  }

  bool isFine(const Node &node) {
    const Variable *counter = node.op == Op::Loop ? unrolledCounter(node) : nullptr;
    if (counter)
      constants.insert(counter);
    const bool arePartsFine =
        llvm::all_of(node.operands, [&](const Node &part) { return isFine(part); });
    constants.erase(counter);
    return arePartsFine && isFineUse(node);
  }

  const Function &function;
  const Variable &array;
  unsigned &calls;
  llvm::SmallPtrSet<const Variable *, 8> constants, startsConstant, pointers;
};

} // namespace

bool hasOnlyConstantIndices(const Function &function, const Variable &array) {
  unsigned calls = 0;
  return Uses(function, array, calls).areConstant();
}

} // namespace cudalint
