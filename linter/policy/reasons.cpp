#include "policy/reasons.h"

#include "policy/wording.h"

namespace cudalint {
namespace {

using enum Reason;

constexpr ReasonText reasons[] = {
    {ParseError, parseErrorName, "code here has a compile error, and was skipped",
     "run with --verbose to see the error; a missing header or macro is the usual cause"},
    {LostKernel, lostKernelName, "the kernel was lost to a compile error",
     "run with --verbose to see the error; a missing header or macro is the usual cause"},
    {LostLaunch, "lost-launch", "this launch was lost to a compile error",
     "run with --verbose to see the error; a missing header or macro is the usual cause"},
    {UnreadCode, unreadCodeName, "'{0}' leaves this code out",
     "define its macro with -D, or name the architecture with -arch, after '--'"},
    {NotInstantiated, "not-instantiated", "nothing instantiates this template",
     "check it together with a file that launches it"},
    {MadeUpArguments, "made-up-arguments", "the template was checked only with made-up arguments",
     "check it together with a file that instantiates it"},
    {MissingBody, "missing-body", "the body of '{0}' was not found",
     "check the file that defines it too, or add its folder with -I"},
    {MissingKernel, "missing-kernel", "the body of the kernel was not found",
     "check the file that defines it too, or add its folder with -I"},
    {IndirectCall, "indirect-call", "the target of this call is not known",
     "call the function by its name, or review it yourself"},
    {Callback, "callback",
     "'{0}' may call the code that it is handed, which was not followed there",
     "write the loop or the call out, or review it yourself"},
    {Recursion, "recursion", "the recursion of '{0}' was not followed to its end",
     "use a loop, or review it yourself"},
    {UnmodelledCode, "unmodelled-code", "the effect of this code is not modelled",
     "review it yourself"},
    {InlinePtx, "inline-ptx", "inline PTX may touch memory or hold a barrier",
     "use the intrinsic if there is one, or review it yourself"},
    {LaunchFromKernel, "launch-from-kernel", "a launch from device code is not followed",
     "review it yourself, or run it under compute-sanitizer"},
    {HostBudget, "host-budget", "'{0}' is too long, or too deep in calls, to follow to its end",
     "move the launches into smaller functions in a file of their own"},
    {KernelBudget, "kernel-budget",
     "the kernel is too long, or its calls too deep, to follow to its end",
     "run it under compute-sanitizer"},
    {LaunchBudget, "launch-budget",
     "the kernel has too many different launches, and this one was left out",
     "run it under compute-sanitizer"},
    {InstantiationBudget, "instantiation-budget",
     "the kernel has too many instantiations, and some were left out",
     "run them under compute-sanitizer"},
    {ReplayBudget, "replay-budget", "the threads do too much for all of it to be checked for races",
     "run it under compute-sanitizer --tool racecheck"},
    {SearchBudget, "search-budget", "the search for a failing input ran out of budget",
     "review it yourself"},
    {NoLaunch, "no-launch", "no launch of the kernel was found",
     "check it together with the file that launches it"},
    {UnreachedLaunch, "unreached-launch",
     "no inputs were found that reach this launch with a valid shape",
     "check it together with its callers, or remove it if it is dead"},
    {UnknownPointer, "unknown-pointer", "it is not known which buffer {0} is in",
     "pass the buffer to the kernel as an argument of its own"},
    {UnknownSize, "unknown-size", "the size of {0} is not known",
     "check it together with the code that allocates the buffer"},
    {DataIndex, "data-index", "data picks the element of '{0}'",
     "validate the data on the host, or run it under compute-sanitizer"},
    {HardCondition, "hard-condition", "the condition here was too hard to solve",
     "review it yourself"},
    {EscapedBuffer, "escaped-buffer", "code that was not followed holds {0}, and may have freed it",
     "check the file that defines that code too"},
    {UnknownValue, "unknown-value", "whether this fails depends on a value that is not known",
     "check it together with the code that makes the value, or assert its range on the host"},
    {UnknownBlock, "unknown-block",
     "this fails for some sizes of block, and the launch's is not known",
     "launch it with a constant block"},
    {DataTest, "data-test", "whether this fails depends on loaded data",
     "review it yourself, or run it under compute-sanitizer"},
    {OwnProtocol, "own-protocol",
     "threads order their work with fences or atomics, which is not checked", "review it yourself"},
    {UnseenEffect, "unseen-effect", "this fails unless code that was not followed prevents it",
     "check the file that defines that code too"},
    {CallersChoose, "callers-choose", "this fails for some inputs, and its callers choose them",
     "check it together with its callers, or assert what it needs"},
    {UnrelatedInputs, "unrelated-inputs",
     "this holds only if its inputs fit together, and nothing says that they do",
     "assert how the sizes relate before the launch"},
    {UncheckedLimit, "unchecked-limit", "a limit of the launch is not checked",
     "check the limit before the launch"},
    {UnknownFill, "unknown-fill", "it is not known whether all of the returned '{0}' is written",
     "review it yourself, or make the tensor with 'zeros'"},
};

const ReasonText &textOf(Reason reason) {
  const auto *found =
      llvm::find_if(reasons, [&](const ReasonText &each) { return each.reason == reason; });
  return *found;
}

static_assert(std::size(reasons) == static_cast<size_t>(UnknownFill), "each reason has a text");

} // namespace

llvm::ArrayRef<ReasonText> allReasons() { return reasons; }

Gap gapOf(const Unknown &unknown) {
  const ReasonText &words = textOf(unknown.reason);
  return {unknown.place ? unknown.place.locate() : Location(), words.name.str(),
          text(words.message, unknown.subject), words.advice.str()};
}

Gap gapOf(const Needs &needs, Place place) {
  Gap gap = gapOf({needs.reason, place});
  gap.message = text("this holds only if {0}, which no caller in sight ensures", needs.condition);
  return gap;
}

} // namespace cudalint
