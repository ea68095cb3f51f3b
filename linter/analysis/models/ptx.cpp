#include "analysis/models/ptx.h"

#include "analysis/limits.h"
#include "analysis/machine/unseen_code.h"
#include "analysis/models/model.h"
#include "analysis/models/ptx_syntax.h"
#include "analysis/models/split_barriers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

/// Whether an instruction that has no meaning here may order threads, leave, or touch memory.
bool hasEffects(const PtxInstruction &instruction) {
  const llvm::StringRef name = instruction.name();
  if (name.starts_with("prefetch") || name == "tex" || name == "suld" || name == "tld4")
    return false;
  return llvm::is_contained({"bar", "barrier", "mbarrier", "cp", "bra", "call", "trap", "exit",
                             "ret", "wgmma", "tcgen05"},
                            name) ||
         llvm::any_of(instruction.operands,
                      [](llvm::StringRef operand) { return operand.starts_with("["); });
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
      const llvm::SaveAndRestore guarded(machine.when,
                                         terms.both(machine.when, predicateOf(instruction)));
      const Term result =
          machine.run && instruction.predicate.empty() ? compute(instruction) : nullptr;
      if (!result && !(machine.run && perform(instruction)) && hasEffects(instruction))
        runUnseen();
      if (!instruction.operands.empty())
        registers[instruction.operands[0]] = result ? result
                                             : hasWaited && instruction.name() == "mbarrier"
                                                 ? terms.truth(true)
                                                 : valueOfInput(instruction.operands[0]);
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

  /// An input is never a destination, so it keeps its value where it stands first.
  Term valueOfInput(llvm::StringRef operand) const {
    size_t index = 0;
    return operand.starts_with("%") && !operand.drop_front().getAsInteger(10, index) &&
                   index >= outputs()
               ? registers.lookup(operand)
               : nullptr;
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
      return terms.remainder(threadRank(machine), terms.number(lanesPerWarp));
    return registers.lookup(operand);
  }

  Term operandOf(const PtxInstruction &instruction, size_t index) {
    return index < instruction.operands.size() ? valueOf(instruction.operands[index]) : nullptr;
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
  Term compute(const PtxInstruction &instruction) {
    const llvm::StringRef name = instruction.name();
    const Term left = operandOf(instruction, 1);
    const Term right = operandOf(instruction, 2);
    const bool isInteger =
        llvm::none_of(llvm::drop_begin(instruction.words), [](llvm::StringRef word) {
          return word.starts_with("f") || word.starts_with("bf") || word.starts_with("tf") ||
                 word == "cc" || word == "sat";
        });
    if (!left || !isInteger || left->kind == Kind::Real || left->isRealVariable())
      return nullptr;
    if (name == "mov" || name == "cvta" || (name == "cvt" && left->has(OnAddress)))
      return left;
    if (const Term test = name == "selp" && right ? operandOf(instruction, 3) : nullptr)
      return terms.choice(terms.isNonZero(test), left, right);
    if (name == "add" && right && left->has(OnAddress))
      return terms.add(left, right);
    if (name == "setp" && right && instruction.operands.size() == 3 &&
        (instruction.has("ne") || instruction.has("eq")))
      return instruction.has("eq") ? terms.equal(left, right)
                                   : terms.negate(terms.equal(left, right));
    return nullptr;
  }

  Term addressOf(const PtxInstruction &instruction, size_t index) {
    const Term address = operandOf(instruction, index);
    return address ? address : machine.unknown(&pointerCell);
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

  bool accessMemory(const PtxInstruction &instruction) {
    const llvm::StringRef name = instruction.name();
    const unsigned bytes = instruction.bytes();
    if (bytes == 0 || instruction.has("async") || instruction.has("shared::cluster"))
      return false;
    const bool orders =
        instruction.has("acquire") || instruction.has("release") || instruction.has("acq_rel");
    const bool isStrong = orders || instruction.has("relaxed") || name == "atom" || name == "red";
    const Term address = addressOf(instruction, name == "ld" || name == "atom" ? 1 : 0);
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
  bool accessMatrices(const PtxInstruction &instruction) {
    constexpr unsigned bytesOfRow = 16;
    if (!instruction.has("m8n8"))
      return false;
    const bool loads = instruction.name() == "ldmatrix";
    const Int rows = instruction.has("x4") ? 32 : instruction.has("x2") ? 16 : 8;
    machine.step(Step::Kind::Warp, place);
    {
      const Term lane = terms.remainder(threadRank(machine), terms.number(lanesPerWarp));
      const llvm::SaveAndRestore some(
          machine.when, terms.both(machine.when, terms.compare(Kind::AtMost, lane, rows - 1)));
      touch(addressOf(instruction, loads ? 1 : 0), bytesOfRow,
            loads ? Step::Kind::Read : Step::Kind::Write);
    }
    machine.step(Step::Kind::Warp, place);
    return true;
  }

  bool copy(const PtxInstruction &instruction) {
    if (instruction.has("mbarrier") || instruction.has("reduce"))
      return false;
    if (instruction.has("bulk") && !instruction.has("commit_group") &&
        !instruction.has("wait_group"))
      return bulkCopy(instruction);
    if (instruction.has("commit_group") || instruction.has("wait_all"))
      machine.step(Step::Kind::Commit, place);
    if (instruction.has("wait_group") || instruction.has("wait_all"))
      machine.step(Step::Kind::Wait, place)->value = operandOf(instruction, 0);
    if (instruction.operands.size() < 3)
      return true;
    const Term bytes = operandOf(instruction, 2);
    if (!bytes || !(bytes->is(4) || bytes->is(8) || bytes->is(16)))
      return false;
    // A fourth operand says how much of the source is read.
    const bool readsAll = instruction.operands.size() == 3 || operandOf(instruction, 3) == bytes;
    copyAsync(machine, addressOf(instruction, 0), readsAll ? addressOf(instruction, 1) : nullptr,
              static_cast<uint64_t>(bytes->value), place);
    return true;
  }

  bool barrier(const PtxInstruction &instruction) {
    if (instruction.has("warp")) {
      machine.step(Step::Kind::Warp, place);
      return true;
    }
    const Term id = operandOf(instruction, 0);
    const Term count =
        instruction.operands.size() == 1 ? threadCount(machine) : operandOf(instruction, 1);
    const bool waits = instruction.has("sync");
    if (!id || !count || instruction.has("cluster") || !(waits || instruction.has("arrive")))
      return false;
    // Under a test of the thread, others may come to the same barrier from other places.
    if (waits && terms.equal(count, threadCount(machine))->isTrue() &&
        !machine.when->has(OnThread) && !hasSplitBarriers()) {
      machine.step(Step::Kind::Barrier, place);
      return true;
    }
    setBarrierCount(machine, id, count, place);
    arriveAt(machine, id, terms.number(1), nullptr, place);
    if (waits)
      awaitPhase(machine, id, nullptr, place);
    return true;
  }

  bool hasSplitBarriers() const {
    return llvm::any_of(machine.run->steps, [](const Step &step) {
      return step.barrier && !step.barrier->has(OnAddress);
    });
  }

  /// A test of a phase is taken for the wait that a loop around it makes of it.
  bool memoryBarrier(const PtxInstruction &instruction) {
    const bool waits = instruction.has("try_wait") || instruction.has("test_wait");
    const size_t first = waits || instruction.has("arrive") ? 1 : 0;
    const Term address = operandOf(instruction, first);
    const Term number = operandOf(instruction, first + 1);
    const bool lacksNumber = !number && instruction.operands.size() > first + 1;
    if (!address || instruction.has("shared::cluster") || (lacksNumber && !waits))
      return false;
    if (waits)
      awaitPhase(machine, address,
                 !instruction.has("parity") ? nullptr
                 : number                   ? number
                                            : machine.unknown(nullptr),
                 place);
    else if (instruction.has("init") && number)
      setBarrierCount(machine, address, number, place);
    else if (instruction.has("expect_tx"))
      arriveAt(machine, address, terms.number(instruction.has("arrive") ? 1 : 0), number, place);
    else if (instruction.has("arrive"))
      arriveAt(machine, address, number ? number : terms.number(1), nullptr, place);
    else
      return instruction.has("inval");
    hasWaited |= waits;
    return true;
  }

  /// A copy of a tensor's tile has its size in a descriptor, which is not followed.
  bool bulkCopy(const PtxInstruction &instruction) {
    const bool signals = instruction.has("mbarrier::complete_tx::bytes");
    const Term barrier = signals ? operandOf(instruction, 3) : nullptr;
    return !instruction.has("tensor") && !instruction.has("multicast::cluster") &&
           instruction.has("global") && signals == (barrier != nullptr) &&
           startBulkCopy(machine,
                         {addressOf(instruction, 0), addressOf(instruction, 1),
                          operandOf(instruction, 2), barrier, signals},
                         place);
  }

  /// Returns false for an instruction that has no meaning here.
  bool perform(const PtxInstruction &instruction) {
    const llvm::StringRef name = instruction.name();
    if (name == "ld" || name == "st" || name == "atom" || name == "red")
      return accessMemory(instruction);
    if (name == "ldmatrix" || name == "stmatrix")
      return accessMatrices(instruction);
    if (name == "cp")
      return copy(instruction);
    if (name == "bar" || name == "barrier")
      return barrier(instruction);
    if (name == "mbarrier")
      return memoryBarrier(instruction);
    if ((name == "trap" || name == "exit") && instruction.predicate.empty() &&
        !llvm::StringRef(statement.text).contains("bra")) {
      endsThread = true;
      return true;
    }
    if (name == "bra")
      return hasWaited;
    if (name == "fence" || name == "membar")
      fence(instruction);
    else if (instruction.has("sync") && !hasEffects(instruction))
      machine.step(Step::Kind::Warp, place);
    return false;
  }

  void runUnseen() {
    llvm::SmallVector<HandedValue, 8> handed;
    for (size_t index = outputs(); index < operands.size(); ++index)
      handed.push_back({operands[index], statement[index].type, place});
    runUnseenCode(machine, {Reason::InlinePtx, place, handed});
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
