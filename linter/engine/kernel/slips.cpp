#include "engine/kernel/slips.h"

#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/witnesses.h"
#include "model/tokens.h"
#include "model/walk.h"
#include "model/words.h"

namespace cudalint {
namespace {

/// Whether the first thread enters the loop, and then nothing in its test ever changes.
bool stalls(Terms &terms, const KernelRun &run, const Step &loop) {
  bool isScaledByPlace = false;
  forEachSubterm(loop.when, OnCounter, [&](Term part) {
    isScaledByPlace |= part->kind == Kind::Product && part->has(OnThread | OnBlock) &&
                       !part->has(OnData) && llvm::is_contained(part->operands, loop.value);
  });
  const auto mayKeepItOut = [&](Term test) {
    return test->has(OnData) && test->has(OnThread) && !mentions(test, loop.value);
  };
  if (!isScaledByPlace || llvm::any_of(conjuncts(loop.when), mayKeepItOut))
    return false;
  Substitution first(terms);
  for (const Term coordinate : llvm::concat<const Term>(run.threadIdx, run.blockIdx))
    if (!coordinate->isConstant())
      first.set(coordinate, terms.number(0));
  const Term test = first(loop.when);
  return !test->isFalse() && !mentions(test, loop.value);
}

Place incrementOf(const Step &loop) {
  Place place = loop.place;
  forEachNode(loop.stack->callee->body, [&](const Node &node) {
    if (node.op == Op::Loop && node.place == loop.place && node[2].place)
      place = node[2].place;
  });
  return place;
}

bool hasSummand(Term sum, Term wanted) {
  return sum == wanted ||
         ((sum->kind == Kind::Sum || sum->kind == Kind::Wrap) &&
          llvm::any_of(sum->operands, [&](Term part) { return hasSummand(part, wanted); }));
}

/// Whether a part of the sum is chosen by data for the first thread alone.
bool differsInLeader(Term value) {
  if (value->kind == Kind::Sum || value->kind == Kind::Product || value->kind == Kind::Wrap)
    return value->has(OnData) && llvm::any_of(value->operands, differsInLeader);
  const auto picksLeader = [](Term test) {
    return test->kind == Kind::Equals && test->value == 0 && (*test)[0]->role == Role::Thread;
  };
  if (value->kind != Kind::Choice || !value->has(OnData))
    return false;
  // The condition may have been turned round.
  const auto isOthers = [&](size_t arm) {
    return !(*value)[arm]->has(OnThread | OnExchange) && (*value)[3 - arm]->has(OnData);
  };
  const auto picksOthers = [](Term test) {
    return (*test)[0]->role == Role::Thread && ((test->kind == Kind::Differs && test->value == 0) ||
                                                (test->kind == Kind::AtLeast && test->value == 1));
  };
  return (llvm::any_of(conjuncts((*value)[0]), picksLeader) && isOthers(2)) ||
         (llvm::any_of(alternativesOf((*value)[0]),
                       [&](Term test) { return test->isComparison() && picksOthers(test); }) &&
          isOthers(1));
}

bool isNamedLikeStride(const Variable &parameter) {
  const llvm::StringRef name = parameter.name;
  return mayBeSize(parameter) && llvm::any_of(wordsOf(name), [](llvm::StringRef word) {
           return llvm::is_contained({"stride", "pitch", "ld"}, word);
         });
}

/// Code for another build, or for other template arguments, may use it.
bool isNamedOnce(const Function &kernel, const Variable &parameter) {
  Tokens tokens(kernel.extent.text());
  int mentions = 0;
  while (const Token token = tokens.nextSkippingComments())
    mentions += token.text == parameter.name;
  return mentions == 1;
}

/// Whether the stride is named after the pointer, or follows it in the list of parameters.
bool belongsTo(const Function &kernel, size_t stride, size_t pointer) {
  const auto words = wordsOf(kernel.parameters[stride]->name);
  return stride == pointer + 1 ||
         llvm::any_of(wordsOf(kernel.parameters[pointer]->name),
                      [&](const std::string &word) { return llvm::is_contained(words, word); });
}

/// Two buffers whose rows the kernel finds by one stride, where the first has its own.
std::optional<Contrast> sharedStride(Terms &terms, const Run &run, size_t unused) {
  const Function &kernel = run.kernel();
  const bool isOfInput =
      llvm::any_of(wordsOf(kernel.parameters[unused]->name), [](llvm::StringRef word) {
        return llvm::is_contained({"src", "source", "in", "input"}, word);
      });
  const auto isByStride = [&](const Step &step) {
    return isGlobalAccess(step) && step.offset->has(OnBlock) &&
           llvm::any_of(terms.hostVariables(step.offset), [&](Term size) {
             return size != unwrapped(run.launch.arguments[unused]) &&
                    (size->name.contains_insensitive("stride") ||
                     size->name.contains_insensitive("pitch"));
           });
  };
  for (const Step &step : llvm::make_filter_range(run.steps(), isByStride)) {
    const size_t pointer =
        llvm::find_if(run.launch.arguments,
                      [&](Term argument) {
                        return argument->kind == Kind::Address && argument->object == step.object;
                      }) -
        run.launch.arguments.begin();
    const Step *other = llvm::find_if(run.steps(), [&](const Step &sibling) {
      return isGlobalAccess(sibling) && sibling.object != step.object &&
             sibling.offset == step.offset;
    });
    if (pointer < kernel.parameters.size() && other != run.steps().end() &&
        (belongsTo(kernel, unused, pointer) || (!step.writes() && isOfInput)))
      return Contrast{
          {&step}, Contrast::Kind::UnusedStride, other, nullptr, kernel.parameters[unused]};
  }
  return std::nullopt;
}

/// As opposed to a pointer into one.
bool isDynamicArray(const Function &function, llvm::StringRef name) {
  return anyNode(function.body, [&](const Node &node) {
    return node.variable && node.variable->name == name &&
           node.variable->storage == Variable::Storage::DynamicShared;
  });
}

/// One array is filled, another is then written from its start, and the first is read again.
std::optional<Contrast> overwritesOtherArray(Terms &terms, const KernelRun &run) {
  const Step *filled = nullptr;
  const Step *overwrite = nullptr;
  llvm::DenseMap<std::pair<const Function *, llvm::StringRef>, bool> areArrays;
  for (const Step &step : run.steps) {
    if (!step.isAccess() || !step.object || step.object != run.dynamicShared)
      continue;
    const llvm::StringRef name = step.place.text().take_while(isInName);
    const auto [known, isNew] = areArrays.try_emplace({step.stack->callee, name});
    if (isNew)
      known->second = isDynamicArray(*step.stack->callee, name);
    const bool isFirstArray = filled && name == filled->place.text().take_while(isInName);
    if (step.writes() && known->second && atOrigin(terms, step.offset)->is(0)) {
      if (!filled || isFirstArray)
        std::tie(filled, overwrite) = std::pair(&step, nullptr);
      else if (mayBothHappen(terms, *filled, step))
        overwrite = &step;
    } else if (overwrite && isFirstArray && !step.writes() &&
               (step.offset->has(OnData) || atOrigin(terms, step.offset)->is(0)) &&
               mayBothHappen(terms, *filled, step) && mayBothHappen(terms, *overwrite, step)) {
      return Contrast{{overwrite}, Contrast::Kind::SharedTwice, &step};
    }
  }
  return std::nullopt;
}

} // namespace

void addSlips(Terms &terms, const Run &run, Decisions<Contrast> &decisions) {
  const KernelRun &kernel = *run.launch.run;
  for (const Step &step : run.steps()) {
    if (step.kind == Step::Kind::LoopBegin && stalls(terms, kernel, step))
      decisions.push_back(
          {practice(), {{&step}, Contrast::Kind::StalledLoop, &step}, incrementOf(step)});
    if (isGlobalAccess(step) && step.offset->has(OnData) &&
        hasSummand(step.offset, kernel.threadIdx[0]) && differsInLeader(step.offset))
      decisions.push_back({practice().under(Circumstance::TakesData),
                           {{&step}, Contrast::Kind::LeadersValue, &step},
                           step.place});
  }
  if (const std::optional<Contrast> contrast = overwritesOtherArray(terms, kernel))
    decisions.push_back({practice(), *contrast, contrast->step->place});
  for (const auto [index, parameter] : llvm::enumerate(run.kernel().parameters))
    if (!parameter->isUsed && index < run.launch.arguments.size() &&
        isNamedLikeStride(*parameter) && !run.kernel().hasErrors &&
        isNamedOnce(run.kernel(), *parameter))
      if (const std::optional<Contrast> contrast = sharedStride(terms, run, index))
        decisions.push_back({practice(), *contrast, contrast->step->place});
}

} // namespace cudalint
