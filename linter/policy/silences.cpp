#include "policy/silences.h"

namespace cudalint {
namespace {

using enum Circumstance;
using enum Treatment;

constexpr Ruling rulings[] = {
    {TakesInput, Warning, "takes-input"},
    {TakesData, Warning, "takes-data"},
    {WithinWarp, Warning, "within-warp"},
    {Practice, Warning, "practice"},

    // An assert of the launch's shape alone fails in the first test run or never.
    {ShapeAssert, Strict, "shape-assert"},
    // The assert checks what the code itself computes, and no access counts on it.
    {DebugAssert, Strict, "debug-assert"},
    // Every index is a constant, so the arrays become registers, of which few spill.
    {InRegisters, Strict, "in-registers"},
    // Nothing can be done about a failure of this call.
    {HarmlessStatus, Strict, "harmless-status"},
    // A later look at the last error finds the failure.
    {CheckedLater, Strict, "checked-later"},
    // The call only tidies up, at the end of a function or on the way to an error exit.
    {CleanUp, Strict, "clean-up"},
    // The kernel has no guard, which is right as long as its launches fit.
    {ReliesOnLaunch, Strict, "relies-on-launch"},
    // The thread whose read races makes no use of what it gets.
    {UnusedValue, Strict, "unused-value"},
    // The input is possible but seldom meant. The limit is part of the launcher's contract.
    {SeldomMeant, Strict, "seldom-meant", Reason::UncheckedLimit},

    // The witness picks a value that the analysis lost, and that may never occur.
    {UnknownValue, Doubt, "unknown-value", Reason::UnknownValue},
    // The kernel may count on the one block size that its callers pass.
    {UnknownBlock, Doubt, "unknown-block", Reason::UnknownBlock},
    // No real instantiation need be like the made-up one.
    {MadeUpArguments, Doubt, "made-up-arguments", Reason::MadeUpArguments},
    // Code that was not followed may have waited, written, freed, checked or opted in.
    {UnseenEffect, Doubt, "unseen-effect", Reason::UnseenEffect},
    // The project's own callers pick the inputs, and may never pick the witness's.
    {CallersChoose, Doubt, "callers-choose", Reason::CallersChoose},
    // The witness takes two inputs apart that may always go together.
    {UnrelatedInputs, Doubt, "unrelated-inputs", Reason::UnrelatedInputs},
    // A test of loaded data may be just what keeps these threads out.
    {DataTest, Doubt, "data-test", Reason::DataTest},
    // Blocks may take turns by a ticket from an atomic.
    {OwnProtocol, Doubt, "own-protocol", Reason::OwnProtocol},

    // The program is about to end with an error anyway.
    {FailurePath, Excuse, "failure-path"},
    // The host made the size a multiple of the block, or works out the remainder.
    {TailConsidered, Excuse, "tail-considered"},
    // Every caller in the project rules the witness out.
    {CallersEnsure, Excuse, "callers-ensure"},
    // `main` leaves its memory to the end of the process.
    {LeftToExit, Excuse, "left-to-exit"},
    // An `assert(false)` marks what no accepted input reaches, or a GPU that the code is not for.
    {UnreachableMarker, Excuse, "unreachable-marker"},
    // An input or the data decides whether the null pointer is used.
    {OptionalPointer, Excuse, "optional-pointer"},
    // The same input misaligns a vector, so the program cannot be meant to accept it.
    {RefusedInput, Excuse, "refused-input"},
    // The threads store one value, so their order does not matter.
    {SameValue, Excuse, "same-value"},
    // A plain read beside an atomic is the usual way to spare it, or to start its retry loop.
    {SparesAtomic, Excuse, "spares-atomic"},
    // The program sets the size of the stack itself.
    {StackRaised, Excuse, "stack-raised"},
};

static_assert(std::ranges::all_of(rulings, [](const Ruling &ruling) {
  return &ruling == &rulings[static_cast<size_t>(ruling.circumstance)];
}));
static_assert(std::size(rulings) == static_cast<size_t>(StackRaised) + 1);

} // namespace

llvm::ArrayRef<Ruling> allRulings() { return rulings; }

} // namespace cudalint
