// Tells an assert that a kernel relies on from a debug check of what the code itself computes.
#include "analysis/trace/events.h"
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/variables.h"

namespace cudalint {
namespace {

/// Whether the function gives a local a value that is made of constants alone.
bool isSetToNumber(const Variable *variable, const Function &function) {
  return anyNode(function.body, [&](const Node &node) {
    return node.op == Op::Store && node[0].variable == variable &&
           !anyNode(node[1], [&](const Node &part) {
             return part.op == Op::Call || part.op == Op::Coordinate ||
                    (part.variable && (part.variable == variable || !part.variable->isConst ||
                                       (part.variable->storage == Variable::Storage::Local &&
                                        !isSetToNumber(part.variable, function))));
           });
  });
}

/// Whether a condition speaks of the launch's shape and of constants alone.
bool isAboutShape(const Node &condition, const Function &function) {
  const auto isShape = [](const Node &node) {
    return node.op == Op::Coordinate && coordinateOf(node) >= Coordinate::BlockDim;
  };
  return anyNode(condition, isShape) && !anyNode(condition, [&](const Node &node) {
           const bool isConstant = node.variable && node.variable->isConst &&
                                   (node.variable->storage == Variable::Storage::Global ||
                                    isSetToNumber(node.variable, function));
           return node.op == Op::Call || (node.op == Op::Coordinate && !isShape(node)) ||
                  (node.variable && !isConstant);
         });
}

/// Whether an address lies in what one of the kernel's parameters points to.
bool isInInput(const Node &address, const Function &kernel) {
  const Node &node = underConversions(address);
  if (node.op == Op::Element || node.op == Op::Member)
    return isInInput(node[0], kernel);
  return node.op == Op::Load && llvm::is_contained(kernel.parameters, addressedVariable(node[0]));
}

bool readsInput(const Node &node, const Function &kernel) {
  return node.op == Op::Load && isInInput(node[0], kernel);
}

/// Whether the condition validates what the kernel is handed: its memory, or arguments alone.
bool testsInput(const Node &condition, const Function &kernel) {
  const auto isRead = [&](const Node &part) {
    const Node *value = part.variable ? onlyValueOf(kernel, *part.variable) : &part;
    return value && readsInput(underConversions(*value), kernel);
  };
  const auto isArgument = [&](const Node &part) {
    return llvm::is_contained(kernel.parameters, part.variable);
  };
  const auto isComputed = [&](const Node &part) {
    return part.op == Op::Call ||
           (part.variable && part.variable->storage == Variable::Storage::Local &&
            !isArgument(part));
  };
  return anyNode(condition, isRead) ||
         (anyNode(condition, isArgument) && !anyNode(condition, isComputed));
}

/// The lesser side of a comparison with a size. A quotient is no size: it is there to keep a
/// product from wrapping.
const Node *boundedBy(const Node &node) {
  if (!isOrdering(node) || anyNode(node, [](const Node &part) { return part.op == Op::Divide; }))
    return nullptr;
  return &underConversions(node[node.op <= Op::LessEqual ? 0 : 1]);
}

/// Whether the condition stands where `if (i < n)` would: it bounds the index of a later access.
bool boundsIndex(const NoAssert &none) {
  return anyNode(none.condition, [&](const Node &comparison) {
    const Node *index = boundedBy(comparison);
    if (!index || (!loadedVariable(*index) && index->op != Op::Coordinate))
      return false;
    const auto isIndex = [&](const Node &part) {
      return index->op == Op::Coordinate
                 ? part.op == Op::Coordinate && part.integer == index->integer
                 : part.variable == loadedVariable(*index);
    };
    return anyNode(none.function.body, [&](const Node &access) {
      return access.op == Op::Element && access.place.begin >= none.place.end &&
             anyNode(access[1], isIndex);
    });
  });
}

/// Whether some kernel hands the assert an integer that it has loaded.
bool seesLoadedInteger(const Analysis &analysis, Place place) {
  Variables data;
  for (const Run &run : analysis.runs())
    for (const Step &step : run.steps())
      if (step.kind == Step::Kind::Assert && step.place == place)
        collectVariables(step.value, OnData, data);
  return llvm::any_of(data, [](Term value) {
    return value->role == Role::Data && value->type && value->type->isInteger();
  });
}

/// Whether each index that it bounds is a remainder, or masked.
bool boundsOnlyRemainders(const NoAssert &none) {
  return !anyNode(none.condition, [&](const Node &comparison) {
    const Node *index = boundedBy(comparison);
    const Variable *named = index ? loadedVariable(*index) : nullptr;
    const Node *value = named ? onlyValueOf(none.function, *named) : index;
    return index &&
           !(value && llvm::is_contained({Op::Remainder, Op::BitAnd}, underConversions(*value).op));
  });
}

/// Whether the code sees to the same: the host before each launch, or the thread on its way here.
bool repeatsEarlierTest(const Analysis &analysis, const NoAssert &none) {
  const Place place = none.place;
  bool isSeen = false;
  for (const Run &run : analysis.runs())
    for (const Step &step : run.steps())
      if (step.kind == Step::Kind::Assert && step.place == place) {
        Terms &terms = analysis.terms;
        const bool byHost =
            step.value->has(OnHost) &&
            terms.implies(terms.all(checksBefore(run.trace, run.launch)), step.value);
        // A counter that starts at a thread's place only seems able to go below zero.
        const auto isGiven = [&](Term test) {
          return terms.implies(step.when, test) ||
                 (test->kind == Kind::AtLeast && test->value == 0 && !test->has(OnData | OnHost) &&
                  (*test)[0]->kind != Kind::Wrap && (*test)[0]->value == 0);
        };
        const bool byThread = llvm::all_of(conjuncts(step.value), isGiven) && boundsIndex(none) &&
                              (step.when->has(OnCoordinates) || boundsOnlyRemainders(none));
        if (!byHost && !byThread)
          return false;
        isSeen = true;
      }
  return isSeen;
}

/// Whether its author has put it under `#ifndef NDEBUG` or the like, and so knows that it goes.
bool isForDebugBuilds(const NoAssert &none) {
  const Place function = none.function.extent;
  if (!function.contains(none.place))
    return false;
  const llvm::StringRef before = Place{function.file, function.begin, none.place.begin}.text();
  const size_t hash = before.rfind("#if");
  return hash != llvm::StringRef::npos && before.substr(hash).split('\n').first.contains("DEBUG") &&
         !before.substr(hash).contains("#e");
}

/// As under `if (debug)`, where that is a constant.
bool isSwitchedOff(const NoAssert &none) {
  return anyNode(none.function.body, [&](const Node &node) {
    if (node.op != Op::If)
      return false;
    const Variable *named = loadedVariable(node[0]);
    const bool isConstant = named && named->isConst && named->initializer.op == Op::Store;
    const Node &test = underConversions(isConstant ? named->initializer[1] : node[0]);
    return test.op == Op::Integer && node[test.integer == 0 ? 1 : 2].place.contains(none.place);
  });
}

bool isReliedOn(const Analysis &analysis, const NoAssert &none) {
  if (isForDebugBuilds(none) || isSwitchedOff(none) || repeatsEarlierTest(analysis, none))
    return false;
  if (none.function.isKernel)
    return testsInput(none.condition, none.function) || boundsIndex(none);
  // A container checks its bounds for debug builds, as the standard library's do.
  const bool isSubscript = none.function.isMethod && !none.function.isLambda &&
                           llvm::is_contained({"operator[]", "operator()"}, none.function.name) &&
                           none.function.returnType->isReference;
  return !isSubscript && boundsIndex(none) && seesLoadedInteger(analysis, none.place);
}

} // namespace

Decision<NoDetail> decide(Engine &engine, const NoAssert &none) {
  if (isAboutShape(none.condition, none.function))
    return {practice().under(Circumstance::ShapeAssert)};
  return {practice().under(Circumstance::DebugAssert, !isReliedOn(engine.analysis, none))};
}

} // namespace cudalint
