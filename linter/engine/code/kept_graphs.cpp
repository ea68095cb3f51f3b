// Whether a record keeps a graph beyond the life of a member whose address the graph has captured.
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/walk.h"

namespace cudalint {
namespace {

bool calls(const Node &node, llvm::StringRef prefix) {
  return node.op == Op::Call && node.function->name.starts_with(prefix);
}

/// Where the function names the member between the two ends of a capture. Empty if it does not.
Place useInCapture(const Members &members, const Function &function, const OwnedMember &member) {
  bool isCapturing = false;
  Place use;
  forEachNode(function.body, [&](const Node &node) {
    isCapturing = calls(node, "cudaStreamBeginCapture") ||
                  (isCapturing && !calls(node, "cudaStreamEndCapture"));
    if (isCapturing && !use && members.at(node) == &member)
      use = node.place;
  });
  return use;
}

/// The call that gives the member back, if the function then allocates it anew.
Place freeBeforeRenewal(const Members &members, const Function &function,
                        const OwnedMember &member) {
  Place freed, renewed;
  forEachNode(function.body, [&](const Node &call) {
    if (members.firstArgumentOf(call) == &member && givesBack(call, member))
      freed = call.place;
    else if (members.firstArgumentOf(call) == &member && resourceMadeBy(call.function->name))
      renewed = freed;
  });
  return renewed;
}

bool onlyDestructorsRun(Program &program, const Function &function) {
  const auto callsIt = [&](const Function &caller) {
    return llvm::is_contained(program.referencesOf(&caller), &function);
  };
  const auto callers = llvm::make_filter_range(program.module().functions, callsIt);
  return function.isDestructor ||
         (!callers.empty() && llvm::all_of(callers, std::mem_fn(&Function::isDestructor)));
}

/// Whether a graph can be replaced or changed while its record lives.
bool mayBeRefreshed(Program &program, const OwnedMember &graph) {
  const auto changesGraph = [&](const Node &node) {
    return calls(node, "cudaGraphExec") && program.members.firstArgumentOf(node) == &graph;
  };
  return program.usesOf(graph.record).hasUnseenMethod ||
         llvm::any_of(program.module().functions, [&](const Function &function) {
           return function.runsOnHost && function.origin == Function::Origin::User &&
                  anyNode(function.body, changesGraph) && !onlyDestructorsRun(program, function);
         });
}

} // namespace

Decisions<StaleGraph> decide(Engine &engine, const NotInKeptGraph &kept) {
  Program &program = engine.analysis.program;
  const OwnedMember &member = kept.member;
  const auto owned = llvm::make_second_range(program.members.all());
  const auto graph = llvm::find_if(owned, [&](const OwnedMember &other) {
    return other.record == member.record && other.resource.destroyer == "cudaGraphExecDestroy";
  });
  if (graph == owned.end() || member.resource.space == Space::Handle)
    return {};
  const auto makers =
      llvm::map_range(program.usesOf(member.record).makers, std::mem_fn(&SetUp::function));
  Decisions<StaleGraph> decisions;
  for (const Function *capturer : makers)
    if (const Place captured = useInCapture(program.members, *capturer, member))
      for (const Function *renewer : makers)
        if (const Place freed = freeBeforeRenewal(program.members, *renewer, member);
            freed && !llvm::is_contained(program.reachableFrom(renewer), capturer))
          decisions.push_back(
              {practice().under(Circumstance::UnseenEffect, mayBeRefreshed(program, *graph)),
               {&*graph, captured},
               freed});
  return decisions;
}

} // namespace cudalint
