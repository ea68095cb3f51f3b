#include "analysis/models/ptx.h"

#include "analysis/limits.h"
#include "analysis/machine/unseen_code.h"
#include "analysis/models/model.h"
#include "analysis/models/ptx_signals.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

/// Whether an instruction that has no meaning here may make threads wait for each other, or leave.
bool mayOrderThreads(const PtxInstruction &instruction) {
  return llvm::is_contained({"bar", "barrier", "bra", "call", "trap", "exit", "ret"},
                            instruction.name()) ||
         llvm::any_of(instruction.words, [](llvm::StringRef word) {
           return word.starts_with("mbarrier") || word.starts_with("wait_");
         });
}

bool hasAddress(const PtxInstruction &instruction) {
  return llvm::any_of(instruction.operands,
                      [](llvm::StringRef operand) { return operand.starts_with("["); });
}

bool ordersMemory(const PtxInstruction &instruction) {
  return instruction.has("acquire") || instruction.has("release") || instruction.has("acq_rel");
}

/// Whether the operands that it has in brackets are addresses of memory that it may write.
bool mayWrite(const PtxInstruction &instruction) {
  const llvm::StringRef name = instruction.name();
  return !name.starts_with("prefetch") &&
         !llvm::is_contained({"tex", "suld", "tld4", "fence"}, name) &&
         (name != "tcgen05" || instruction.has("alloc"));
}

/// Of the statement's operand that `%3` names. Beyond all of them for any other name.
size_t indexOf(llvm::StringRef name) {
  size_t index = 0;
  return name.consume_front("%") && !name.getAsInteger(10, index) ? index : SIZE_MAX;
}

class PtxRun {
public:
  PtxRun(Machine &machine, const Node &statement, llvm::ArrayRef<Term> operands)
      : machine(machine), terms(machine.terms), statement(statement), operands(operands),
        place(statement.place) {
    for (size_t index = outputs(); index < operands.size(); ++index)
      registers["%" + std::to_string(index)] =
          machine.observe(operands[index], statement[index].type);
  }

  void run() {
    for (const PtxInstruction &instruction : parsePtx(statement.text)) {
      PtxCall call{instruction, machine, place};
      for (const llvm::StringRef operand : call.operands)
        call.values.push_back(valueOf(operand));
      const Term isTaken = predicateOf(call);
      const llvm::SaveAndRestore guarded(machine.when, terms.both(machine.when, isTaken));
      const Term result = machine.run ? compute(call) : nullptr;
      if (!result && !(machine.run && perform(call)))
        runUnmodelled(call);
      if (!call.operands.empty())
        assign(call, result, isTaken);
    }
    for (size_t index = 0; index < outputs(); ++index) {
      const Type *type = statement[index].type->element;
      const Term value = registers.lookup("%" + std::to_string(index));
      machine.write(operands[index], value && type->isIntegerLike() ? value : machine.unknown(type),
                    type, statement[index].place);
    }
  }

  bool endsThread = false;

private:
  size_t outputs() const { return static_cast<size_t>(statement.integer); }

  /// Sets the register that stands first, unless that is an input, which is never a destination.
  void assign(const PtxCall &call, Term result, Term isTaken) {
    // Of `lane|predicate`, only the second is followed.
    const llvm::StringRef name = call.operands[0].substr(call.operands[0].find('|') + 1).trim();
    if (indexOf(name) >= outputs() && indexOf(name) < operands.size())
      return;
    if (result && !isTaken->isTrue())
      result = call[0] ? terms.choice(isTaken, result, call[0]) : nullptr;
    registers[name] = hasWaited && call.name() == "mbarrier" ? terms.truth(true) : result;
  }

  /// Null if it is not known.
  Term valueOf(llvm::StringRef operand) {
    operand = operand.trim("[] \t");
    if (const auto [base, offset] = operand.split('+'); !offset.empty()) {
      const Term left = valueOf(base);
      const Term right = offset.contains('+') ? nullptr : valueOf(offset);
      return left && right ? terms.add(left, right) : nullptr;
    }
    if (int64_t number = 0; !operand.getAsInteger(0, number))
      return terms.number(number);
    if (operand.ltrim('%') == "laneid")
      return laneOf(machine);
    // An output may be an input too.
    if (const size_t index = indexOf(operand); index < outputs() && !registers.contains(operand))
      return machine.peek(operands[index], statement[index].type->element);
    return registers.lookup(operand);
  }

  Term predicateOf(const PtxInstruction &instruction) {
    llvm::StringRef name = instruction.predicate;
    if (name.empty())
      return terms.truth(true);
    const bool isNegated = name.consume_front("!");
    const Term holds =
        terms.isNonZero(registers.lookup(name) ? registers.lookup(name) : machine.unknown(nullptr));
    return isNegated ? terms.negate(holds) : holds;
  }

  /// The result of the arithmetic that makes addresses and predicates. Null for any other.
  Term compute(const PtxCall &instruction) {
    const llvm::StringRef name = instruction.name();
    const Term left = instruction[1];
    const Term right = instruction[2];
    const bool isInteger =
        llvm::none_of(llvm::drop_begin(instruction.words), [](llvm::StringRef word) {
          return word.starts_with("f") || word.starts_with("bf") || word.starts_with("tf") ||
                 word == "cc" || word == "sat";
        });
    // Which lane it picks is not documented, only that it is always the same.
    if (name == "elect" && left && (left->is(UINT32_MAX) || left->is(-1)))
      return terms.equal(laneOf(machine), terms.number(0));
    if (!left || !isInteger || left->kind == Kind::Real || left->isRealVariable())
      return nullptr;
    if (name == "mapa")
      return inOtherBlock(machine, left, place);
    if (name == "mov" || name == "cvta" || (name == "cvt" && left->has(OnAddress)))
      return left;
    if (const Term test = name == "selp" && right ? instruction[3] : nullptr)
      return terms.choice(terms.isNonZero(test), left, right);
    if (name == "add" && right && left->has(OnAddress))
      return terms.add(left, right);
    if (name == "setp" && right && instruction.operands.size() == 3 &&
        (instruction.has("ne") || instruction.has("eq")))
      return instruction.has("eq") ? terms.equal(left, right)
                                   : terms.negate(terms.equal(left, right));
    return nullptr;
  }

  void fence(const PtxInstruction &instruction) {
    Step &step = *machine.step(Step::Kind::Fence, place);
    step.isBulk = instruction.has("proxy") && instruction.has("async");
    step.isBlockScoped = instruction.has("cta") || step.isBulk;
  }

  std::span<Step> touch(Term address, unsigned bytes, Step::Kind kind, bool isUpdate = false) {
    const auto steps = machine.access(address, bytesCell(bytes, llvm::isPowerOf2_32(bytes)), kind,
                                      place, nullptr, isUpdate);
    if (kind != Step::Kind::Read)
      machine.havoc(address, terms.number(bytes));
    return steps;
  }

  bool accessMemory(const PtxCall &instruction) {
    const llvm::StringRef name = instruction.name();
    const unsigned bytes = instruction.bytes();
    if (bytes == 0 || instruction.has("async"))
      return false;
    const bool orders = ordersMemory(instruction);
    const bool isStrong = orders || instruction.has("relaxed") || name == "atom" || name == "red";
    const Term address = instruction.address(name == "ld" || name == "atom" ? 1 : 0);
    if (orders)
      fence(instruction);
    const auto kind = name == "ld" ? Step::Kind::Read
                      : isStrong   ? Step::Kind::Atomic
                                   : Step::Kind::Write;
    for (Step &made : touch(address, bytes, kind,
                            name != "ld" && name != "st" && !instruction.has("exch") &&
                                !instruction.has("cas"))) {
      made.isPolling = name == "ld" && (isStrong || instruction.has("volatile"));
      made.isBlockScoped = instruction.has("cta");
      made.isRelaxed = instruction.has("relaxed");
    }
    if (orders)
      fence(instruction);
    return true;
  }

  /// Eight lanes give the addresses of the rows of each matrix.
  bool accessMatrices(const PtxCall &instruction) {
    constexpr unsigned bytesOfRow = 16;
    if (!instruction.has("m8n8"))
      return false;
    const bool loads = instruction.name() == "ldmatrix";
    const Int rows = instruction.has("x4") ? 32 : instruction.has("x2") ? 16 : 8;
    machine.step(Step::Kind::Warp, place);
    {
      const llvm::SaveAndRestore some(
          machine.when,
          terms.both(machine.when, terms.compare(Kind::AtMost, laneOf(machine), rows - 1)));
      touch(instruction.address(loads ? 1 : 0), bytesOfRow,
            loads ? Step::Kind::Read : Step::Kind::Write);
    }
    machine.step(Step::Kind::Warp, place);
    return true;
  }

  /// Returns false for an instruction that has no meaning here.
  bool perform(const PtxCall &instruction) {
    const llvm::StringRef name = instruction.name();
    if (name == "ld" || name == "st" || name == "atom" || name == "red")
      return accessMemory(instruction);
    if (name == "ldmatrix" || name == "stmatrix")
      return accessMatrices(instruction);
    if (runPtxSignal(instruction)) {
      hasWaited |= instruction.awaitsPhase();
      return true;
    }
    if ((name == "trap" || name == "exit") && instruction.predicate.empty() &&
        !llvm::StringRef(statement.text).contains("bra")) {
      endsThread = true;
      return true;
    }
    if (name == "bra")
      return hasWaited;
    if (name != "fence" && name != "membar")
      return false;
    fence(instruction);
    return true;
  }

  /// An instruction with no meaning here costs its operands, and what its own words say.
  void runUnmodelled(const PtxCall &call) {
    if (mayOrderThreads(call) || (!machine.run && hasAddress(call))) {
      llvm::SmallVector<HandedValue, 8> handed;
      for (size_t index = outputs(); index < operands.size(); ++index)
        handed.push_back({operands[index], statement[index].type, place});
      return runUnseenCode(machine, {Reason::InlinePtx, place, handed});
    }
    if (call.has("sync"))
      machine.step(Step::Kind::Warp, place);
    if (ordersMemory(call))
      fence(call);
    if (!hasAddress(call) || !mayWrite(call))
      return;
    machine.noteUnknown(Reason::InlinePtx, place);
    for (const auto [index, operand] : llvm::enumerate(call.operands))
      if (operand.starts_with("["))
        touchUnseen(machine, call.address(index), place);
  }

  Machine &machine;
  Terms &terms;
  const Node &statement;
  llvm::ArrayRef<Term> operands;
  Place place;
  bool hasWaited = false;          ///< For a phase, so a branch only goes back to wait again.
  llvm::StringMap<Term> registers; ///< Null where the value is not known.
};

} // namespace

bool runPtx(Machine &machine, const Node &statement, llvm::ArrayRef<Term> operands) {
  PtxRun ptx(machine, statement, operands);
  ptx.run();
  return ptx.endsThread;
}

} // namespace cudalint
