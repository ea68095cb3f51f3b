#include "analysis/eval/loop_summary.h"

#include "analysis/eval/evaluator.h"
#include "model/walk.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

constexpr size_t mostCarriedCells = 96;

bool isOlderThan(Term term, unsigned firstNew) {
  bool isOlder = !term->has(OnPlaceholder);
  forEachSubterm(term, OnHost | OnData | OnCounter, [&](Term part) {
    // A load of memory that the loop leaves alone has a function of its own and old operands.
    isOlder &= !part->isVariable() || part->id < firstNew ||
               (part->kind == Kind::Opaque && !part->operands.empty() &&
                !part->has(OnExchange | OnCarried));
  });
  return isOlder;
}

/// By how much a value grows, where a branch may choose that.
Term stepOf(Terms &terms, Term next, Term start) {
  if (next->kind == Kind::Choice && next->depth < 8 && (*next)[0]->has(OnThread) &&
      !(*next)[0]->has(OnData))
    return terms.choice((*next)[0], stepOf(terms, (*next)[1], start),
                        stepOf(terms, (*next)[2], start));
  return terms.linear({next, start}, {1, -1}, 0);
}

/// Whether, on every path, a pointer's next value is its present one plus some number.
bool movesOn(Terms &terms, Term next, const Carried &cell) {
  if (coefficientOf(next, cell.placeholder) == 1)
    return !terms.linear({next, cell.start}, {1, -1}, 0)->has(OnAddress);
  const auto *branch = llvm::find_if(summandsOf(next), [&](Term part) {
    constexpr unsigned deepest = 12;
    return part->kind == Kind::Choice && part->depth < deepest && part->has(OnAddress) &&
           coefficientOf(next, part) == 1;
  });
  return branch != summandsOf(next).end() &&
         llvm::all_of((*branch)->operands.drop_front(), [&](Term arm) {
           return movesOn(terms, terms.linear({next, *branch, arm}, {1, -1, 1}, 0), cell);
         });
}

std::optional<Int> exponentOf(Int value) {
  for (Int exponent = 1; exponent < 16; ++exponent)
    if (powerOfTwo(exponent) == value)
      return exponent;
  return std::nullopt;
}

} // namespace

bool LoopSummary::collectChanges(size_t mark, unsigned firstObject) {
  bool mayChangePaths = false;
  memory.forEachWriteSince(mark, [&](Object &object, const Write &write) {
    const bool isGlobal = object.variable && object.variable->storage != Variable::Storage::Local;
    if (object.id >= firstObject && !object.isOutside && !isGlobal)
      return;
    if (write.kind == Write::Kind::Value && write.offset->isConstant() &&
        cells.size() < mostCarriedCells) {
      if (llvm::none_of(cells, [&](const Carried &cell) {
            return cell.object == &object && cell.offset == write.offset->value;
          })) {
        cells.push_back({&object, write.offset->value, write.type});
        mayChangePaths |= write.type->isIntegerLike() && &object != evaluator.calls.frame->result;
      }
      return;
    }
    Region region{&object, nothing(), nullptr};
    if (write.offset->isConstant() && write.length && write.length->isConstant())
      region = {&object, write.offset, write.length};
    else if (write.length && object.type)
      // An index into one array member leaves the other members alone.
      for (const Type::Field &field :
           object.variable ? llvm::ArrayRef(object.type->fields) : llvm::ArrayRef<Type::Field>())
        if (field.type->kind == Type::Kind::Array && write.offset->kind == Kind::Sum &&
            write.offset->value >= field.offset &&
            write.offset->value < field.offset + field.type->size)
          region = {&object, terms.number(field.offset), terms.number(field.type->size)};
    if (llvm::none_of(regions, [&](const Region &known) {
          return known.object == &object && (!known.length || (known.offset == region.offset &&
                                                               known.length == region.length));
        })) {
      regions.push_back(region);
      mayChangePaths |= object.variable && object.type->kind == Type::Kind::Record;
    }
  });
  return mayChangePaths;
}

/// Returns whether it found more changes, which call for another try.
bool LoopSummary::probeIteration(const Node &node) {
  const size_t start = memory.mark();
  const auto firstObject = static_cast<unsigned>(machine.trace.objects.size());
  const llvm::SaveAndRestore entry(when);
  const llvm::SaveAndRestore probing(machine.mode.isProbing, true);
  const size_t firstJump = evaluator.control.jumps.size();
  for (Carried &cell : cells) {
    cell.initial = machine.peek(cell.address(terms), cell.type);
    cell.placeholder =
        terms.symbol(Role::Placeholder, "",
                     {0, cell.type->kind == Type::Kind::Bool ? 1 : UINT16_MAX}, cell.type);
    cell.start =
        cell.type->isPointer() ? terms.add(cell.initial, cell.placeholder) : cell.placeholder;
  }
  for (const Region &region : regions)
    machine.havoc(terms.add(terms.address(region.object), region.offset), region.length,
                  Role::Carried);
  for (const Carried &cell : cells)
    machine.poke(cell.address(terms), cell.start, cell.type);

  const size_t mark = memory.mark();
  const int64_t nodesBefore = evaluator.nodesEvaluated;
  const unsigned effectsBefore = machine.effects.cuda;
  const unsigned lifetimesBefore = machine.effects.lifetimes;
  test = condition(node[0]);
  when = terms.both(when, test);
  evaluate(node[1]);
  evaluate(node[2]);
  cost = evaluator.nodesEvaluated - nodesBefore;
  repeats = !when->isFalse();
  allocates = machine.effects.lifetimes != lifetimesBefore;
  usesCuda = machine.effects.cuda != effectsBefore || allocates;
  for (Carried &cell : cells)
    cell.next = repeats ? machine.peek(cell.address(terms), cell.type) : nullptr;
  for (const Jump &out : llvm::drop_begin(evaluator.control.jumps, firstJump)) {
    when = out.when;
    for (Carried &cell : cells)
      cell.changesOnLeaving |= machine.peek(cell.address(terms), cell.type) != cell.start;
  }
  const bool foundMore = collectChanges(mark, firstObject);
  evaluator.control.jumps.resize(firstJump);
  memory.rollBack(start);
  return foundMore;
}

LoopSummary::LoopSummary(Evaluator &evaluator, const Node &loop)
    : EvaluatorPart(evaluator), firstFact(machine.trace.facts.size()), serial(memory.serial()) {
  // The variables that the loop plainly assigns spare most loops a second try.
  llvm::SmallPtrSet<const Variable *, 16> seen;
  forEachNode(loop, [&](const Node &part) {
    if (part.op == Op::Declare)
      seen.insert(part.variable);
    if ((part.op != Op::Store && part.op != Op::Update) || part[0].op != Op::VariableAddress ||
        !seen.insert(part[0].variable).second)
      return;
    if (Object *object = evaluator.calls.frame->locals.lookup(part[0].variable))
      cells.push_back({object, 0, part[1].type});
  });
  unsigned firstNew = terms.count();
  for (unsigned tries = machine.mode.isProbing ? 1 : 3; probeIteration(loop) && --tries > 0;)
    firstNew = terms.count();
  findRecurrences(firstNew);
}

void LoopSummary::findRecurrences(unsigned firstNew) {
  using Recurrence = Carried::Recurrence;
  for (Carried &cell : cells) {
    if (!cell.next || !cell.type->isIntegerLike())
      continue;
    const Term step = stepOf(terms, cell.next, cell.start);
    const bool isDivided =
        (cell.next->kind == Kind::Quotient || cell.next->kind == Kind::ShiftRight) &&
        (*cell.next)[1]->isConstant();
    cell.roundsUp = isDivided &&
                    unwrapped((*cell.next)[0]) == terms.add(cell.start, (*cell.next)[1]->value - 1);
    const bool isHalved = isDivided && ((*cell.next)[0] == cell.start || cell.roundsUp);
    const Int factor = coefficientOf(cell.next, cell.start);
    const auto partner = llvm::find_if(cells, [&](const Carried &other) {
      return other.start == cell.next && other.next == cell.start;
    });
    if (isOlderThan(step, firstNew) && !step->has(OnAddress)) {
      cell.recurrence = Recurrence::Stride;
      cell.step = step;
    } else if (const auto bits = isHalved ? exponentOf((*cell.next)[1]->value) : std::nullopt) {
      cell.recurrence = Recurrence::Halving;
      cell.step = terms.number(*bits);
    } else if (const auto bits = exponentOf(factor);
               bits && cell.next == terms.scale(cell.start, factor)) {
      cell.recurrence = Recurrence::Doubling;
      cell.step = terms.number(*bits);
    } else if (partner != cells.end()) {
      cell.recurrence = Recurrence::Swap;
      cell.partner = static_cast<size_t>(partner - cells.begin());
    } else if (machine.run && !cycleOf(cell).empty()) {
      cell.recurrence = Recurrence::Cycle;
    }
  }
  Substitution known(terms);
  for (const Carried &cell : cells)
    if (cell.recurrence == Recurrence::Stride || cell.recurrence == Recurrence::Cycle)
      known.set(cell.placeholder, nothing());
  for (Carried &cell : cells)
    if (cell.recurrence == Recurrence::Unknown && cell.next && !cell.type->isPointer() &&
        cell.type->isIntegerLike() && !cell.next->has(OnStatus) &&
        isOlderThan(known(cell.next), firstNew))
      cell.recurrence = Recurrence::Derived;
}

llvm::SmallVector<Term, 4> LoopSummary::cycleOf(const Carried &cell) const {
  constexpr size_t longest = 8;
  const auto after = [&](Term value) {
    return machine.observe(substitute(terms, cell.next, cell.placeholder, value), cell.type);
  };
  if (cell.type->isPointer())
    return {};
  if (cell.next->kind == Kind::BitXor && llvm::is_contained(cell.next->operands, cell.start) &&
      llvm::any_of(cell.next->operands, std::mem_fn(&TermNode::isConstant)))
    return {cell.initial, after(cell.initial)};
  llvm::SmallVector<Term, 4> values{cell.initial};
  while (values.back()->isConstant() && values.size() <= longest) {
    const Term next = after(values.back());
    if (next->is(cell.initial->value))
      return values;
    values.push_back(next);
  }
  return {};
}

bool LoopSummary::fillsPointerTable() const {
  return llvm::any_of(regions, [](const Region &region) {
    const Type *type = region.object->type;
    return region.object->space == Space::Local && type && type->kind == Type::Kind::Array &&
           type->element->isPointer();
  });
}

const Carried *LoopSummary::driftingPointer() const {
  const auto index = llvm::find_if(cells, [&](const Carried &cell) {
    return cell.recurrence == Carried::Recurrence::Stride && cell.placeholder &&
           cell.type->isInteger() && cell.initial->has(OnBlock) && cell.initial->has(OnThread) &&
           mentions(test, cell.placeholder);
  });
  if (index == cells.end())
    return nullptr;
  const auto drifts = llvm::find_if(cells, [&](const Carried &cell) {
    if (!cell.type->isPointer() || !cell.next || !cell.object->variable)
      return false;
    // Where the host decides whether an inner loop runs, it is taken to.
    Term next = cell.next;
    while (next->kind == Kind::Choice && !(*next)[0]->has(OnData | OnPlaceholder))
      next = (*next)[(*next)[1]->has(OnData) ? 1 : 2];
    const Term step = terms.linear({next, cell.start}, {1, -1}, 0);
    // It may be the distance from the iteration before.
    const bool isOfOthers = llvm::any_of(cells, [&](const Carried &other) {
      return &other != &*index && other.placeholder && mentions(step, other.placeholder);
    });
    // An inner loop may move it further still.
    const auto growsWithIndex = [&](Term part) {
      return !part->has(OnData) && mentions(part, index->placeholder);
    };
    return !step->has(OnAddress) && !isOfOthers && llvm::any_of(summandsOf(step), growsWithIndex) &&
           llvm::all_of(step->coefficients, [](Int factor) { return factor > 0; });
  });
  return drifts == cells.end() ? nullptr : &*drifts;
}

/// What the loop demands of an option in the iteration that reads it still holds after the loop.
void LoopSummary::keepChecksOfOption(Term option) const {
  const auto onlyInputOf = [&](Term way) -> Term {
    const llvm::ArrayRef<Term> variables = terms.hostVariables(way);
    return variables.size() == 1 && variables[0]->role == Role::Input &&
                   variables[0]->name == option->name
               ? variables[0]
               : nullptr;
  };
  for (const Fact &fact :
       std::vector(machine.trace.facts.begin() + static_cast<ptrdiff_t>(firstFact),
                   machine.trace.facts.end())) {
    llvm::SmallVector<Term, 2> ways;
    for (const Term way : alternativesOf(fact.holds))
      if (const Term read = onlyInputOf(way))
        ways.push_back(substitute(terms, way, read, option));
    if (!ways.empty())
      machine.assume(terms.any(ways));
  }
}

Term LoopSummary::unknownCarried(const Carried &cell, Term iteration) const {
  const uint64_t function =
      (uint64_t{serial} << 32) | static_cast<uint64_t>(&cell - cells.data()) | (1U << 31);
  if (!machine.run) {
    // An option parser's loop leaves an input, whose default is what the variable held before.
    const bool isAfterLoop = !iteration || iteration->role != Role::HostCounter;
    bool isParsed = false;
    if (cell.next && cell.type->isInteger() && cell.next->kind == Kind::Choice && isAfterLoop)
      forEachSubterm(cell.next, OnHost, [&](Term part) {
        isParsed |= part->role == Role::Input && part->kind == Kind::Opaque &&
                    part->id > cell.placeholder->id;
      });
    const Term value =
        memory.unknown(isParsed ? Role::Input : Role::Carried, function,
                       {isAfterLoop ? terms.number(-1) : iteration}, cell.type, cell.object->name);
    if (isParsed)
      keepChecksOfOption(value);
    return value;
  }
  // Threads that agree on the first iteration are taken to agree on all.
  Substitution first(terms);
  for (const Carried &other : cells)
    if (other.placeholder)
      first.set(other.placeholder, other.type->isPointer() ? nothing() : other.initial);
  llvm::SmallVector<Term, 4> operands{iteration ? iteration : terms.number(-1), cell.initial,
                                      first(test)};
  if (cell.next)
    operands.push_back(first(cell.next));
  return memory.unknown(Role::Data, function, operands, cell.type, "",
                        cell.next && !cell.type->isIntegerLike() ? 0 : OnExchange);
}

Term LoopSummary::valueInIteration(const Carried &cell, Term iteration) const {
  using Recurrence = Carried::Recurrence;
  if (cell.recurrence == Recurrence::Stride &&
      (iteration || (cell.step->is(0) && !cell.changesOnLeaving)))
    return iteration ? terms.add(cell.initial,
                                 terms.multiply(iteration,
                                                machine.observe(cell.step, cell.type)->isConstant()
                                                    ? terms.wrap(cell.step, cell.type->bits(), true)
                                                    : cell.step))
                     : cell.initial;
  if (cell.recurrence == Recurrence::Swap) {
    const Term iterations =
        iteration ? iteration
                  : memory.unknown(machine.run ? Role::Data : Role::Havoc, serial, {}, nullptr);
    return terms.choice(terms.isNonZero(terms.remainder(iterations, terms.number(2))),
                        cells[cell.partner].initial, cell.initial);
  }
  if (cell.recurrence == Recurrence::Derived && !iteration && !cell.next->has(OnPlaceholder) &&
      !cell.changesOnLeaving)
    return cell.next;
  if (const auto cycle = cell.recurrence == Recurrence::Cycle && iteration
                             ? cycleOf(cell)
                             : llvm::SmallVector<Term, 4>();
      !cycle.empty()) {
    const Term phase = terms.remainder(iteration, terms.number(static_cast<Int>(cycle.size())));
    Term value = cycle.front();
    for (const auto [index, later] : llvm::drop_begin(llvm::enumerate(cycle)))
      value = terms.choice(terms.compare(Kind::Equals, phase, index), later, value);
    return value;
  }
  if (!iteration || cell.recurrence == Recurrence::Unknown ||
      cell.recurrence == Recurrence::Cycle) {
    const Term unknown = unknownCarried(cell, iteration);
    // A pointer that only moves stays within its object.
    const bool onlyMoves = cell.type->isPointer() && cell.next &&
                           !(cell.changesOnLeaving && cell.next == cell.start) &&
                           movesOn(terms, cell.next, cell);
    if (onlyMoves)
      return terms.add(cell.initial,
                       terms.opaque(machine.run ? Role::Data : Role::Carried, memory.serial(), {},
                                    cell.type, "", machine.run ? OnExchange : 0));
    machine.loseTrackOf(cell.initial);
    return unknown;
  }
  if (cell.recurrence == Recurrence::Halving)
    return terms.add(
        terms.shiftRight(terms.add(machine.observe(cell.initial, cell.type), -Int{cell.roundsUp}),
                         terms.multiply(iteration, cell.step)),
        Int{cell.roundsUp});
  if (cell.recurrence == Recurrence::Doubling)
    return terms.shiftLeft(cell.initial, terms.multiply(iteration, cell.step));
  const auto afterIteration = [&](Term previous) {
    Substitution values(terms);
    for (const Carried &other : cells)
      if (other.recurrence == Recurrence::Stride || other.recurrence == Recurrence::Cycle)
        values.set(other.placeholder,
                   terms.subtract(valueInIteration(other, previous),
                                  other.type->isPointer() ? other.initial : nothing()));
    return values(cell.next);
  };
  const Term later = afterIteration(terms.add(iteration, -1));
  return afterIteration(terms.number(-1)) == cell.initial
             ? later
             : terms.choice(terms.isNonZero(iteration), later, cell.initial);
}

void LoopSummary::enterIteration(Term iteration) {
  const llvm::SaveAndRestore rewriting(machine.mode.isRewriting, true);
  for (Carried &cell : cells)
    cell.initial = machine.peek(cell.address(terms), cell.type);
  for (const Region &region : regions) {
    memory.forEachHeldValue(*region.object, [&](Term held) { machine.loseTrackOf(held); });
    // The exact iterations filled a table's first rows, and later iterations go on from there.
    const bool hasRows = !region.length && !region.object->writes.empty() &&
                         region.object->writes.back().kind == Write::Kind::Value &&
                         region.object->writes.back().type->isPointer() &&
                         region.object->writes.back().offset->isConstant() && allocates &&
                         !machine.run;
    if (hasRows)
      memory.record(*region.object, {.role = Role::Carried,
                                     .when = when,
                                     .offset = terms.add(region.object->writes.back().offset, 8)});
    else
      machine.havoc(terms.add(terms.address(region.object), region.offset), region.length,
                    Role::Carried);
  }
  for (const Carried &cell : cells)
    machine.poke(cell.address(terms), valueInIteration(cell, iteration), cell.type);
}

} // namespace cudalint
