#include "analysis/terms/terms.h"

#include "analysis/trace/object.h"

#include <llvm/ADT/Hashing.h>

namespace cudalint {
namespace {

unsigned traitsOf(Role role, unsigned axis) {
  switch (role) {
  case Role::Thread:
    return onThreadAxis(axis);
  case Role::Block:
    return onBlockAxis(axis) | Nominal;
  case Role::Counter:
    return OnCounter | Nominal;
  case Role::Havoc:
  case Role::Overwritten:
    return OnHost | OnHavoc | Nominal;
  case Role::Carried:
    return OnHost | OnHavoc | OnCarried | Nominal;
  case Role::Data:
    return OnData;
  case Role::Placeholder:
    return OnPlaceholder | Nominal;
  default:
    return OnHost | Nominal;
  }
}

Range rangeOfUnknown(Role role, const Type *type) {
  if (!type || type->kind == Type::Kind::Bool)
    return {0, 1};
  if (!type->isInteger())
    return {};
  const Range whole = Range::ofType(type->bits(), type->isSigned);
  return role == Role::Data ? whole : whole.intersect({1, UINT16_MAX});
}

unsigned hashOf(const TermNode &node) {
  uint64_t hash = (static_cast<uint64_t>(node.kind) << 8) | static_cast<uint64_t>(node.shape);
  const auto mix = [&](uint64_t part) {
    hash = llvm::rotl((hash ^ part) * 0x9E3779B97F4A7C15, 31);
  };
  mix(static_cast<uint64_t>(node.value));
  mix(static_cast<uint64_t>(node.value >> 64));
  mix(llvm::DenseMapInfo<const void *>::getHashValue(
      node.object ? static_cast<const void *>(node.object) : node.function));
  for (const Term operand : node.operands)
    mix(operand->id);
  for (const Int coefficient : node.coefficients)
    mix(static_cast<uint64_t>(coefficient));
  return static_cast<unsigned>(hash ^ (hash >> 32)) & INT32_MAX;
}

} // namespace

bool Terms::Identity::areAlike(const TermNode &left, const TermNode &right) {
  return left.kind == right.kind && left.shape == right.shape && left.role == right.role &&
         left.value == right.value && left.type == right.type && left.object == right.object &&
         left.function == right.function && left.operands == right.operands &&
         left.coefficients == right.coefficients;
}

Terms::Terms() : falseTerm(number(0)), trueTerm(number(1)) {}

TermNode *Terms::keep(const TermNode &node) {
  auto *kept = new (arena.Allocate<TermNode>()) TermNode(node);
  kept->id = nextId++;
  if (!node.operands.empty())
    kept->operands = kept->operands.copy(arena);
  if (!node.coefficients.empty())
    kept->coefficients = kept->coefficients.copy(arena);
  kept->name = node.name.copy(arena);
  return kept;
}

Term Terms::intern(const TermNode &wanted) {
  work += static_cast<int64_t>(wanted.operands.size());
  const unsigned hash = hashOf(wanted);
  const auto [slot, isNew] = table.insert({&wanted, hash});
  if (!isNew)
    return slot->first;
  TermNode &node = *keep(wanted);
  slot->first = &node;
  llvm::SmallVector<Range, 8> ranges;
  if (!node.isLeaf() || node.kind == Kind::Opaque)
    for (const Term operand : node.operands) {
      node.traits |= operand->traits;
      node.depth = std::max(node.depth, operand->depth + 1);
      ranges.push_back(operand->range);
    }
  if (!node.isLeaf())
    node.range = rangeOf(node, ranges);
  if (node.isCondition())
    for (const Term operand : node.operands)
      node.forms |= node.isComparison() ? uint64_t{1} << (operand->id % 64) : operand->forms;
  // Only a choice hands on a status; only the host's opaque values stand for their operands.
  if (node.kind != Kind::Choice && !node.isConstant())
    node.traits &= ~OnStatus;
  if (node.kind == Kind::Opaque)
    node.traits &= node.role == Role::Data ? ~(OnAddress | Nominal) : ~OnAddress;
  return &node;
}

Term Terms::number(Int value) {
  Term unlisted = nullptr;
  Term &term = value >= 0 && value < smallNumbers.size() ? smallNumbers[static_cast<size_t>(value)]
                                                         : unlisted;
  if (!term)
    term = intern({.kind = Kind::Constant, .value = value, .range = {value, value}});
  return term;
}

Term Terms::shaped(Int value, Shape shape, llvm::ArrayRef<Term> operands) {
  return intern({.kind = Kind::Constant,
                 .shape = shape,
                 .traits = static_cast<uint16_t>(shape == Shape::Status ? OnStatus : 0),
                 .value = value,
                 .range = {value, value},
                 .operands = operands});
}

Term Terms::real(double value) { return intern({.kind = Kind::Real, .value = realBits(value)}); }

Term Terms::symbol(Role role, llvm::StringRef name, Range range, const Type *type, unsigned axis) {
  return keep({.kind = Kind::Symbol,
               .role = role,
               .traits = static_cast<uint16_t>(traitsOf(role, axis)),
               .value = axis,
               .range = range,
               .name = name,
               .type = type});
}

Term Terms::coordinate(Role role, unsigned axis, Int last) {
  Term &index = coordinates[{role, axis, last}];
  if (!index)
    index = symbol(
        role, std::string(role == Role::Thread ? "threadIdx." : "blockIdx.") + "xyz" [axis],
        { 0, last }, nullptr, axis);
  return index;
}

Term Terms::tightened(Term loose, Range range) {
  if (range.low == range.high)
    return number(range.low);
  Term &tight = tightenedSymbols[{loose->id, range.low, range.high}];
  if (!tight) {
    TermNode node = *loose;
    node.traits &= ~Nominal;
    node.range = range;
    node.negation = nullptr;
    tight = keep(node);
  }
  return tight;
}

const Type *Terms::firstOfItsName(const Type *type) {
  if (!type || type->name.empty() || !(type->isIntegerLike() || type->isReal()))
    return type;
  const Type *&first = firstTypes[type];
  if (!first)
    first = typesByName.try_emplace({type->name, type->size}, type).first->second;
  return first;
}

Term Terms::opaque(Role role, Int function, llvm::ArrayRef<Term> operands, const Type *type,
                   llvm::StringRef name, unsigned moreTraits) {
  llvm::SmallVector<Term, 4> plainOperands;
  for (const Term operand : operands)
    plainOperands.push_back(plain(operand));
  type = firstOfItsName(type);
  return intern({.kind = Kind::Opaque,
                 .role = role,
                 .traits = static_cast<uint16_t>(traitsOf(role, 0) | moreTraits),
                 .value = function,
                 .range = rangeOfUnknown(role, type),
                 .operands = plainOperands,
                 .name = name,
                 .type = type});
}

Term Terms::address(Object *object) {
  const Int at = object->numericAddress();
  if (!object->address)
    object->address = keep({.kind = Kind::Address,
                            .traits = OnAddress | Nominal,
                            .range = {at, at},
                            .object = object});
  return object->address;
}

Term Terms::code(const Function *function) {
  return intern({.kind = Kind::Code,
                 .traits = OnAddress | Nominal,
                 .range = {1, UINT16_MAX},
                 .function = function});
}

llvm::ArrayRef<Term> Terms::hostVariables(Term term) {
  if (!term->has(OnHost))
    return {};
  if (const auto found = variablesByTerm.find(term); found != variablesByTerm.end())
    return found->second;
  llvm::SmallVector<Term, 16> variables;
  // A kernel's opaque value is no variable of the host's, though its operands may be.
  if (term->isVariable() && term->role != Role::Data) {
    variables.push_back(term);
  } else {
    for (const Term operand : term->operands)
      llvm::append_range(variables, hostVariables(operand));
    llvm::sort(variables, [](Term left, Term right) { return left->id < right->id; });
    variables.erase(llvm::unique(variables), variables.end());
  }
  return variablesByTerm[term] = llvm::ArrayRef(variables).copy(arena);
}

Term Terms::rebuild(Term term, llvm::ArrayRef<Term> operands) {
  const Term left = operands.front();
  const Term right = operands.back();
  switch (term->kind) {
  case Kind::Opaque:
    return opaque(term->role, term->value, operands, term->type, term->name,
                  term->traits & OnExchange);
  case Kind::Sum:
    return linear(operands, term->coefficients, term->value);
  case Kind::Product:
    return multiply(left, right);
  case Kind::Quotient:
    return divide(left, right);
  case Kind::Remainder:
    return remainder(left, right);
  case Kind::ShiftRight:
    return shiftRight(left, right);
  case Kind::BitAnd:
  case Kind::BitOr:
  case Kind::BitXor:
    return bitwise(term->kind, left, right);
  case Kind::Min:
  case Kind::Max:
    return extreme(term->kind, left, right);
  case Kind::Wrap:
    return wrap(left, static_cast<unsigned>(magnitude(term->value)), term->value < 0);
  case Kind::Choice:
    return choice(left, operands[1], right);
  case Kind::RealMath:
    return realMath(term->shape, operands);
  case Kind::And:
    return all(operands);
  case Kind::Or:
    return any(operands);
  default:
    return term->isComparison() ? compare(term->kind, left, term->value)
                                : fold(term->kind, operands);
  }
}

Term Substitution::operator()(Term term) {
  if (!term->has(traits))
    return term;
  if (const Term known = results.lookup(term))
    return known;
  if (numbersAddresses && (term->kind == Kind::Address || term->kind == Kind::Code))
    return terms->number(term->object ? term->object->numericAddress() : term->id + 1);
  llvm::SmallVector<Term, 8> operands;
  for (const Term operand : term->operands) {
    operands.push_back((*this)(operand));
    // The arm that is not taken may divide by zero, and is work to no purpose.
    if (term->kind == Kind::Choice && operands.front()->isConstant()) {
      const Term taken = (*this)((*term)[operands.front()->isTrue() ? 1 : 2]);
      return results[term] = taken;
    }
  }
  const Term result =
      llvm::ArrayRef(operands) == term->operands ? term : terms->rebuild(term, operands);
  return results[term] = result;
}

Term substitute(Terms &terms, Term term, Term variable, Term replacement) {
  Substitution substitution(terms);
  substitution.set(variable, replacement);
  return substitution(term);
}

} // namespace cudalint
