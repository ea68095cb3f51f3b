// Finds out what a loop changes, and by which law, by running one turn on placeholders and undoing
// it.
#include "analysis/eval/loop_study.h"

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

std::optional<Int> exponentOf(Int value) {
  for (Int exponent = 1; exponent < 16; ++exponent)
    if (powerOfTwo(exponent) == value)
      return exponent;
  return std::nullopt;
}

} // namespace

bool Evaluator::collectChanges(size_t mark, unsigned firstObject, LoopStudy &study) {
  bool mayChangePaths = false;
  memory.forEachWriteSince(mark, [&](Object &object, const Write &write) {
    const bool isGlobal = object.variable && object.variable->storage != Variable::Storage::Local;
    if (object.id >= firstObject && !object.isOutside && !isGlobal)
      return;
    if (write.kind == Write::Kind::Value && write.offset->isConstant() &&
        study.cells.size() < mostCarriedCells) {
      if (llvm::none_of(study.cells, [&](const Carried &cell) {
            return cell.object == &object && cell.offset == write.offset->value;
          })) {
        study.cells.push_back({&object, write.offset->value, write.type});
        mayChangePaths |= write.type->isIntegerLike() && &object != frame->result;
      }
      return;
    }
    LoopStudy::Region region{&object, nothing(), nullptr};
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
    if (llvm::none_of(study.regions, [&](const LoopStudy::Region &known) {
          return known.object == &object && (!known.length || (known.offset == region.offset &&
                                                               known.length == region.length));
        })) {
      study.regions.push_back(region);
      mayChangePaths |= object.variable && object.type->kind == Type::Kind::Record;
    }
  });
  return mayChangePaths;
}

/// Returns whether it found more changes, which call for another try.
bool Evaluator::probeTurn(const Node &node, LoopStudy &study) {
  const size_t start = memory.mark();
  const auto firstObject = static_cast<unsigned>(trace.objects.size());
  const llvm::SaveAndRestore entry(when);
  const llvm::SaveAndRestore probing(machine.isProbing, true);
  const size_t firstJump = jumps.size();
  for (Carried &cell : study.cells) {
    cell.initial = machine.peek(cell.address(terms), cell.type);
    cell.placeholder =
        terms.symbol(Role::Placeholder, "",
                     {0, cell.type->kind == Type::Kind::Bool ? 1 : UINT16_MAX}, cell.type);
    cell.start =
        cell.type->isPointer() ? terms.add(cell.initial, cell.placeholder) : cell.placeholder;
  }
  for (const LoopStudy::Region &region : study.regions)
    machine.forget(terms.add(terms.address(region.object), region.offset), region.length,
                   Role::Carried);
  for (const Carried &cell : study.cells)
    machine.poke(cell.address(terms), cell.start, cell.type);

  const size_t mark = memory.mark();
  const int64_t nodesBefore = nodesEvaluated;
  const unsigned effectsBefore = machine.cudaEffects;
  const unsigned lifetimesBefore = machine.lifetimeEffects;
  study.test = condition(node[0]);
  when = terms.both(when, study.test);
  evaluate(node[1]);
  evaluate(node[2]);
  study.cost = nodesEvaluated - nodesBefore;
  study.repeats = !when->isFalse();
  study.allocates = machine.lifetimeEffects != lifetimesBefore;
  study.usesCuda = machine.cudaEffects != effectsBefore || study.allocates;
  for (Carried &cell : study.cells)
    cell.next = study.repeats ? machine.peek(cell.address(terms), cell.type) : nullptr;
  for (const Jump &out : llvm::drop_begin(jumps, firstJump)) {
    when = out.when;
    for (Carried &cell : study.cells)
      cell.changesOnLeaving |= machine.peek(cell.address(terms), cell.type) != cell.start;
  }
  const bool foundMore = collectChanges(mark, firstObject, study);
  jumps.resize(firstJump);
  memory.rollBack(start);
  return foundMore;
}

Evaluator::LoopStudy Evaluator::studyLoop(const Node &node) {
  LoopStudy study;
  study.serial = memory.serial();
  study.firstFact = trace.facts.size();
  // The variables that the loop plainly assigns spare most loops a second try.
  llvm::SmallPtrSet<const Variable *, 16> seen;
  forEachNode(node, [&](const Node &part) {
    if (part.op == Op::Declare)
      seen.insert(part.variable);
    if ((part.op != Op::Store && part.op != Op::Update) || part[0].op != Op::VariableAddress ||
        !seen.insert(part[0].variable).second)
      return;
    if (Object *object = frame->locals.lookup(part[0].variable))
      study.cells.push_back({object, 0, part[1].type});
  });
  unsigned firstNew = terms.count();
  for (unsigned tries = machine.isProbing ? 1 : 3; probeTurn(node, study) && --tries > 0;)
    firstNew = terms.count();

  using Law = Carried::Law;
  for (Carried &cell : study.cells) {
    if (!cell.next || !cell.type->isIntegerLike())
      continue;
    const Term step = terms.linear({cell.next, cell.start}, {1, -1}, 0);
    const bool isHalved =
        (cell.next->kind == Kind::Quotient || cell.next->kind == Kind::ShiftRight) &&
        (*cell.next)[0] == cell.start && (*cell.next)[1]->isConstant();
    const Int factor = coefficientOf(cell.next, cell.start);
    const auto partner = llvm::find_if(study.cells, [&](const Carried &other) {
      return other.start == cell.next && other.next == cell.start;
    });
    if (isOlderThan(step, firstNew) && !step->has(OnAddress)) {
      cell.law = Law::Stride;
      cell.step = step;
    } else if (const auto bits = isHalved ? exponentOf((*cell.next)[1]->value) : std::nullopt) {
      cell.law = Law::Halving;
      cell.step = terms.number(*bits);
    } else if (const auto bits = exponentOf(factor);
               bits && cell.next == terms.scale(cell.start, factor)) {
      cell.law = Law::Doubling;
      cell.step = terms.number(*bits);
    } else if (partner != study.cells.end()) {
      cell.law = Law::Swap;
      cell.partner = static_cast<size_t>(partner - study.cells.begin());
    }
  }
  Substitution known(terms);
  for (const Carried &cell : study.cells)
    if (cell.law == Law::Stride)
      known.set(cell.placeholder, nothing());
  for (Carried &cell : study.cells)
    if (cell.law == Law::Unknown && cell.next && !cell.type->isPointer() &&
        cell.type->isIntegerLike() && !cell.next->has(OnStatus) &&
        isOlderThan(known(cell.next), firstNew))
      cell.law = Law::Derived;
  return study;
}

/// What the loop demands of an option in the turn that reads it still holds after the loop.
void Evaluator::keepChecksOfOption(Term option, size_t firstFact) {
  const auto onlyInputOf = [&](Term test) -> Term {
    const llvm::ArrayRef<Term> variables = terms.hostVariables(test);
    return variables.size() == 1 && variables[0]->role == Role::Input &&
                   variables[0]->name == option->name
               ? variables[0]
               : nullptr;
  };
  for (const Fact &fact :
       std::vector(trace.facts.begin() + static_cast<ptrdiff_t>(firstFact), trace.facts.end())) {
    llvm::SmallVector<Term, 2> ways;
    for (const Term way : alternativesOf(fact.holds))
      if (const Term read = onlyInputOf(way))
        ways.push_back(substitute(terms, way, read, option));
    if (!ways.empty())
      machine.assume(terms.any(ways));
  }
}

Term Evaluator::unknownCarried(const LoopStudy &study, const Carried &cell, Term turn) {
  const uint64_t function = (uint64_t{study.serial} << 32) |
                            static_cast<uint64_t>(&cell - study.cells.data()) | (1U << 31);
  if (!machine.run) {
    // An option parser's loop leaves an input, whose default is what the variable held before.
    const bool isAfterLoop = !turn || turn->role != Role::HostCounter;
    bool isParsed = false;
    if (cell.next && cell.type->isInteger() && cell.next->kind == Kind::Choice && isAfterLoop)
      forEachSubterm(cell.next, OnHost, [&](Term part) {
        isParsed |= part->role == Role::Input && part->kind == Kind::Opaque &&
                    part->id > cell.placeholder->id;
      });
    const Term value =
        memory.unknown(isParsed ? Role::Input : Role::Carried, function,
                       {isAfterLoop ? terms.number(-1) : turn}, cell.type, cell.object->name);
    if (isParsed)
      keepChecksOfOption(value, study.firstFact);
    return value;
  }
  // Threads that agree on the first turn are taken to agree on all.
  Substitution first(terms);
  for (const Carried &other : study.cells)
    if (other.placeholder)
      first.set(other.placeholder, other.type->isPointer() ? nothing() : other.initial);
  llvm::SmallVector<Term, 4> operands{turn ? turn : terms.number(-1), cell.initial,
                                      first(study.test)};
  if (cell.next)
    operands.push_back(first(cell.next));
  return memory.unknown(Role::Data, function, operands, cell.type, "",
                        cell.next && !cell.type->isIntegerLike() ? 0 : OnExchange);
}

/// Its value as the turn numbered `turn` begins; after an unknown number of turns if that is null.
Term Evaluator::valueInTurn(const LoopStudy &study, const Carried &cell, Term turn) {
  using Law = Carried::Law;
  if (cell.law == Law::Stride && (turn || (cell.step->is(0) && !cell.changesOnLeaving)))
    return turn
               ? terms.add(cell.initial,
                           terms.multiply(turn, machine.observe(cell.step, cell.type)->isConstant()
                                                    ? terms.wrap(cell.step, cell.type->bits(), true)
                                                    : cell.step))
               : cell.initial;
  if (cell.law == Law::Swap) {
    const Term turns =
        turn ? turn
             : memory.unknown(machine.run ? Role::Data : Role::Guess, study.serial, {}, nullptr);
    return terms.choice(terms.isNonZero(terms.remainder(turns, terms.number(2))),
                        study.cells[cell.partner].initial, cell.initial);
  }
  if (cell.law == Law::Derived && !turn && !cell.next->has(OnPlaceholder) && !cell.changesOnLeaving)
    return cell.next;
  if (!turn || cell.law == Law::Unknown) {
    const Term unknown = unknownCarried(study, cell, turn);
    // A pointer that only moves stays within its object.
    const bool onlyMoves = cell.type->isPointer() && cell.next &&
                           !terms.linear({cell.next, cell.start}, {1, -1}, 0)->has(OnAddress) &&
                           coefficientOf(cell.next, cell.placeholder) == 1;
    if (onlyMoves)
      return terms.add(cell.initial,
                       terms.opaque(machine.run ? Role::Data : Role::Carried, memory.serial(), {},
                                    cell.type, "", machine.run ? OnExchange : 0));
    machine.loseTrackOf(cell.initial);
    return unknown;
  }
  if (cell.law == Law::Halving)
    return terms.shiftRight(machine.observe(cell.initial, cell.type),
                            terms.multiply(turn, cell.step));
  if (cell.law == Law::Doubling)
    return terms.shiftLeft(cell.initial, terms.multiply(turn, cell.step));
  const auto afterTurn = [&](Term previous) {
    Substitution values(terms);
    for (const Carried &other : study.cells)
      if (other.law == Law::Stride)
        values.set(other.placeholder,
                   terms.subtract(valueInTurn(study, other, previous),
                                  other.type->isPointer() ? other.initial : nothing()));
    return values(cell.next);
  };
  const Term later = afterTurn(terms.add(turn, -1));
  return afterTurn(terms.number(-1)) == cell.initial
             ? later
             : terms.choice(terms.isNonZero(turn), later, cell.initial);
}

void Evaluator::enterTurn(LoopStudy &study, Term turn) {
  for (Carried &cell : study.cells)
    cell.initial = machine.peek(cell.address(terms), cell.type);
  for (const LoopStudy::Region &region : study.regions) {
    memory.forEachHeldValue(*region.object, [&](Term held) { machine.loseTrackOf(held); });
    // The exact turns filled a table's first rows, and later turns go on from there.
    const bool hasRows = !region.length && !region.object->writes.empty() &&
                         region.object->writes.back().kind == Write::Kind::Value &&
                         region.object->writes.back().type->isPointer() &&
                         region.object->writes.back().offset->isConstant() && study.allocates &&
                         !machine.run;
    if (hasRows)
      memory.record(*region.object, {.role = Role::Carried,
                                     .when = when,
                                     .offset = terms.add(region.object->writes.back().offset, 8)});
    else
      machine.forget(terms.add(terms.address(region.object), region.offset), region.length,
                     Role::Carried);
  }
  for (const Carried &cell : study.cells)
    machine.poke(cell.address(terms), valueInTurn(study, cell, turn), cell.type);
}

} // namespace cudalint
