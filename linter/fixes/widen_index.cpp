#include "fixes/edits.h"
#include "fixes/fixes.h"
#include "fixes/related_products.h"
#include "fixes/source_text.h"
#include "model/variables.h"
#include "model/walk.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Regex.h>

#include <set>

namespace cudalint {
namespace {

bool isNarrow(const Type *type) { return type && type->isInteger() && type->size < 8; }
bool isProduct(const Node &node) {
  return (node.op == Op::Multiply || node.op == Op::ShiftLeft) && isNarrow(node.type);
}

/// Widens some arithmetic, and each variable that its result passes through on its way to an index.
class Widening {
public:
  Widening(const Function &function, llvm::ArrayRef<Place> starts, llvm::StringRef typeName)
      : function(function), starts(starts), file(starts.front().file), typeName(typeName) {}

  std::optional<Edits> edits() {
    for (size_t known = SIZE_MAX; known != variables.size();) {
      known = variables.size();
      products.clear();
      becomesWide(function.body);
    }
    Edits edits;
    for (const Variable *variable : variables)
      retype(*variable, edits);
    for (const Node *product : products)
      edits.push_back(insertAt(file, product->place.begin, "(" + typeName + ")"));
    return hasFailed || edits.empty() ? std::nullopt : std::optional(edits);
  }

private:
  bool isStart(const Node &node) const { return llvm::is_contained(starts, node.place); }

  /// Whether the node's value is 32 bits wide now, and will be 64.
  bool becomesWide(const Node &node) {
    bool hasWideOperand = false;
    for (const Node &operand : node.operands)
      hasWideOperand |= becomesWide(operand);
    if (node.op == Op::Load && node[0].op == Op::VariableAddress)
      return variables.contains(node[0].variable);
    if (isAssignment(node)) {
      if (hasWideOperand || (node.op == Op::Update && isStart(node)))
        assign(node);
      return false;
    }
    if (isProduct(node) && isStart(node)) {
      castProducts(node);
      return true;
    }
    if (hasWideOperand)
      return passesOn(node);
    hasFailed |= takesWideAddress(node);
    return false;
  }

  /// The same, for a node with an operand that becomes wide.
  bool passesOn(const Node &node) {
    const bool isWrittenCast = node.op == Op::Convert && node.place != node[0].place;
    // An overload or a format that took the narrow value may not take a wide one.
    hasFailed |= node.op == Op::Call || node.op == Op::CallIndirect || node.op == Op::Return ||
                 node.op == Op::Unknown || node.op == Op::Pure || node.op == Op::Launch ||
                 (isWrittenCast && isNarrow(node.type));
    if (node.op == Op::Add || node.op == Op::Subtract)
      castProducts(node);
    return isNarrow(node.type);
  }

  /// A pointer or a reference to a variable would not follow it to its new type.
  bool takesWideAddress(const Node &node) const {
    return llvm::any_of(node.operands, [&](const Node &operand) {
      return operand.op == Op::VariableAddress && variables.contains(operand.variable);
    });
  }

  void assign(const Node &assignment) {
    const Variable *variable =
        assignment[0].op == Op::VariableAddress ? assignment[0].variable : nullptr;
    if (variable && isNarrow(variable->type))
      variables.insert(variable);
    // A kernel may store an index as data, but a size in a narrow member is cut short again.
    hasFailed |= !variable && !function.isKernel && !function.runsOnDevice;
  }

  bool readsWideVariable(const Node &node) const {
    return variables.contains(loadedVariable(node));
  }

  /// One cast serves a chain such as `a * b * c`, if it stands at the first product to be computed.
  void castProducts(const Node &expression) {
    const Node &node = expression.op == Op::Convert && expression.place == expression[0].place
                           ? expression[0]
                           : expression;
    if (!isProduct(node) && node.op != Op::Add && node.op != Op::Subtract)
      return;
    const size_t before = products.size();
    castProducts(node[0]);
    const bool isLeftWide = products.size() > before || anyNode(node[0], [&](const Node &part) {
                              return products.contains(&part) || readsWideVariable(part);
                            });
    if (node.op != Op::ShiftLeft)
      castProducts(node[1]);
    if (!isProduct(node) || isLeftWide || (node.op == Op::Multiply && readsWideVariable(node[1])))
      return;
    if (operatorOf(node, node.op == Op::Multiply ? "*" : "<<"))
      products.insert(&node);
    else
      hasFailed |= isStart(node);
  }

  /// For a declaration of this one variable, with a value.
  void retype(const Variable &variable, Edits &edits) {
    static const llvm::Regex narrowType(
        "[;{}([:space:]](unsigned int|unsigned|int|u?int32_t|uint|auto)[ \t]+$");
    const llvm::StringRef text = file->text;
    bool isAlone = false;
    forEachNode(function.body, [&](const Node &node) {
      if (initializedVariable(node) != &variable)
        return;
      isAlone = text.substr(node[1].place.end).ltrim(") \t").starts_with(";");
      castProducts(node[1]);
    });
    llvm::SmallVector<llvm::StringRef, 2> parts;
    if (variable.place.file != file || !isAlone ||
        !narrowType.match(text.take_front(variable.place.begin).take_back(40), &parts)) {
      hasFailed = true;
      return;
    }
    const auto begin = static_cast<uint32_t>(parts[1].begin() - text.begin());
    if (parts[1] != "auto")
      edits.push_back(
          replace({file, begin, static_cast<uint32_t>(begin + parts[1].size())}, typeName));
  }

  const Function &function;
  llvm::ArrayRef<Place> starts;
  const SourceFile *file;
  std::string typeName;
  llvm::SetVector<const Variable *> variables;
  llvm::SetVector<const Node *> products;
  bool hasFailed = false;
};

/// The run's other indexes that grow with a block's index or with data: those in the same
/// statement, and those by a stride in the same function.
std::vector<Place> indexesBeside(const KernelRun &run, const NarrowIndex &index) {
  const Function &function = *index.stack->callee;
  const std::optional<Statement> statement = Statements(function).simpleAt(index.place);
  std::set<Place> byStride;
  forEachNode(function.body, [&](const Node &node) {
    if (isByStride(node))
      byStride.insert(node.place);
  });
  std::vector<Place> found{index.place};
  for (const NarrowIndex &other : run.narrowIndexes)
    if (((statement && statement->place.contains(other.place)) || byStride.contains(other.place)) &&
        other.value->has(OnBlock | OnData) && other.value->range.high > INT32_MAX &&
        !llvm::is_contained(found, other.place))
      found.push_back(other.place);
  return found;
}

/// The analysis knows a value by the first product that gives it, and would next report the others.
std::vector<Place> repeatsOf(const Function &function, Place product) {
  std::vector<Place> found;
  forEachNode(function.body, [&](const Node &node) {
    if (isProduct(node) && node.place && node.place.text() == product.text())
      found.push_back(node.place);
  });
  return found;
}

/// Widens `first`, and with it `beside`, what repeats those, what is added to them, and their
/// factors.
std::optional<Fix> widen(const NarrowIndex &first, llvm::ArrayRef<Place> beside,
                         llvm::StringRef typeName, llvm::StringRef title) {
  const Function &function = *first.stack->callee;
  std::vector<Place> starts{first.place};
  std::optional<Edits> edits = Widening(function, starts, typeName).edits();
  if (!edits)
    return std::nullopt;
  // One that cannot be widened is left, and does not cost the others their cure.
  const auto include = [&](Place product) {
    if (product.file != first.place.file || llvm::is_contained(starts, product))
      return;
    starts.push_back(product);
    if (std::optional<Edits> more = Widening(function, starts, typeName).edits())
      edits = std::move(more);
    else
      starts.pop_back();
  };
  for (const Place product : beside) {
    include(product);
    llvm::for_each(repeatsOf(function, product), include);
    llvm::for_each(productsAddedTo(function, product), include);
  }
  for (const Place product : std::vector(starts))
    llvm::for_each(productsWithin(function, product), include);
  return Fix{title.str(), /*isSafe=*/false, std::move(*edits)};
}

} // namespace

std::optional<Fix> widenIndexFix(const KernelRun &run, const NarrowIndex &index,
                                 llvm::StringRef typeName) {
  if (!index.place || !index.stack)
    return std::nullopt;
  return widen(index, indexesBeside(run, index), typeName, "Compute the index in 64 bits");
}

std::optional<Fix> widenSizeFix(const NarrowIndex &size, llvm::StringRef typeName) {
  return widen(size, size.place, typeName, "Compute the size in 64 bits");
}

} // namespace cudalint
