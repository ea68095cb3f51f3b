// Whether a record keeps a graph beyond the life of a member whose address the graph has captured.
#include "engine/code/only_callers.h"
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/walk.h"

namespace cudalint {
namespace {

bool calls(const Node &node, llvm::StringRef prefix) {
  return node.op == Op::Call && node.function->name.starts_with(prefix);
}

/// Where the function, or one that it calls, names the member between the two ends of a capture.
/// Empty if none does.
Place useInCapture(Program &program, const Function &function, const OwnedMember &member) {
  bool isCapturing = false;
  Place use;
  const auto look = [&](const Node &node) {
    if (!use && program.members.at(node) == &member)
      use = node.place;
  };
  forEachNode(function.body, [&](const Node &node) {
    isCapturing = calls(node, "cudaStreamBeginCapture") ||
                  (isCapturing && !calls(node, "cudaStreamEndCapture"));
    if (!isCapturing)
      return;
    look(node);
    if (node.op == Op::Call)
      for (const Function *callee : program.reachableFrom(node.function))
        forEachNode(callee->body, look);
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

/// The member that the function instantiates a graph into. Null if there is none.
const OwnedMember *graphMadeBy(const Members &members, const Function &function) {
  const OwnedMember *graph = nullptr;
  forEachNode(function.body, [&](const Node &node) {
    if (calls(node, "cudaGraphInstantiate"))
      graph = members.firstArgumentOf(node);
  });
  return graph;
}

/// Whether the function does more with the graph than to make it, test it and launch it.
bool changesGraph(const Members &members, const Function &function, const OwnedMember &graph) {
  return anyNode(function.body, [&](const Node &user) {
    const auto isItsAddress = [&](const Node &operand) {
      return members.at(underConversions(operand)) == &graph;
    };
    return calls(user, "cudaGraphExec") ? members.firstArgumentOf(user) == &graph
                                        : user.op != Op::Load && user.op != Op::Convert &&
                                              !calls(user, "cudaGraphInstantiate") &&
                                              llvm::any_of(user.operands, isItsAddress);
  });
}

/// Whether the graph may be replaced, or given up, once the renewer has run.
bool mayBeRefreshed(Program &program, const OwnedMember &graph, const Function &renewer) {
  const auto namesGraph = [&](const Node &node) { return program.members.at(node) == &graph; };
  const auto testsGraph = [&](const Node &node) {
    return node.op == Op::If && anyNode(node[0], namesGraph);
  };
  const auto mayChangeIt = [&](const Function &function) {
    return function.runsOnHost && !function.isConstructor &&
           changesGraph(program.members, function, graph) &&
           !isOnlyRunBy(program, function, &Function::isDestructor);
  };
  return program.usesOf(graph.record).hasUnseenMethod || anyNode(renewer.body, testsGraph) ||
         llvm::any_of(program.module().functions, mayChangeIt);
}

} // namespace

Decisions<StaleGraph> decide(Engine &engine, const NotInKeptGraph &kept) {
  Program &program = engine.analysis.program;
  const OwnedMember &member = kept.member;
  const auto makers =
      llvm::map_range(program.usesOf(member.record).makers, std::mem_fn(&SetUp::function));
  Decisions<StaleGraph> decisions;
  for (const Function *capturer : makers) {
    const OwnedMember *graph = graphMadeBy(program.members, *capturer);
    const Place captured = graph && member.resource.space != Space::Handle
                               ? useInCapture(program, *capturer, member)
                               : Place();
    if (!captured)
      continue;
    for (const Function *renewer : makers)
      if (const Place freed = freeBeforeRenewal(program.members, *renewer, member);
          freed && !llvm::is_contained(program.reachableFrom(renewer), capturer) &&
          !isOnlyRunBy(program, *renewer, &Function::isConstructor))
        decisions.push_back({practice().under(Circumstance::UnseenEffect,
                                              mayBeRefreshed(program, *graph, *renewer)),
                             {graph, captured},
                             freed});
  }
  return decisions;
}

} // namespace cudalint
