// What kernels call: barriers, warp primitives, atomics and cooperative groups.
#include "analysis/limits.h"
#include "analysis/models/model.h"
#include "analysis/trace/warp_results.h"

namespace cudalint {
namespace {

Term linearIndex(Terms &terms, const Extents &index, const Extents &extents) {
  return terms.add(
      index[0],
      terms.multiply(extents[0], terms.add(index[1], terms.multiply(extents[1], index[2]))));
}

Term volume(Terms &terms, const Extents &extents) {
  return terms.multiply(extents[0], terms.multiply(extents[1], extents[2]));
}

Term barrier(ModelCall &call) {
  call.machine.step(Step::Kind::Barrier, call.place());
  // A vote's result is the same for the whole block.
  return call.machine.pure("vote", {call.terms().number(call.machine.memory.serial())},
                           call.function.returnType);
}

Term resultOf(ModelCall &call, WarpResult result) {
  Terms &terms = call.terms();
  return terms.opaque(Role::Data, static_cast<Int>(result),
                      {terms.number(call.machine.memory.serial())}, call.function.returnType, "",
                      OnExchange);
}

Term warpPrimitive(ModelCall &call) {
  Step &step = *call.machine.step(Step::Kind::Warp, call.place());
  step.offset = call.arguments.empty() ? call.terms().number(UINT32_MAX) : call.number(0);
  if (call.function.name == "__match_all_sync" && call.arguments.size() == 3)
    call.machine.poke(call[2], exchanged(call), call.pointee(2));
  const bool isVote =
      llvm::is_contained({"__any_sync", "__all_sync", "__ballot_sync"}, call.function.name);
  return call.machine.run && isVote && step.offset->is(UINT32_MAX)
             ? resultOf(call, WarpResult::Vote)
             : exchanged(call);
}

/// As `threadIdx.x / 32` is, where no warp spans two rows of the block.
bool isNumberOfWarp(const KernelRun &run, Term value) {
  const Term number = unwrapped(value);
  return number->kind == Kind::Quotient && unwrapped((*number)[0]) == run.threadIdx[0] &&
         (*number)[1]->constant().value_or(1) % lanesPerWarp == 0 &&
         (run.block[0]->constant().value_or(1) % lanesPerWarp == 0 ||
          (run.block[1]->is(1) && run.block[2]->is(1)));
}

bool holdsOnlyUniformData(Term value) {
  llvm::SmallVector<Term, 4> data;
  collectVariables(value, OnData, data);
  return llvm::none_of(data, [](Term part) { return part->has(OnThread | OnExchange); });
}

/// The step of a shuffle in groups of `width` lanes, whose third argument picks the source.
Step &shuffleStep(ModelCall &call, Term mask, Term width) {
  Terms &terms = call.terms();
  const llvm::StringRef name = call.function.name;
  const Term lane = laneOf(call.machine);
  const Term inGroup = terms.remainder(lane, width);
  const Term first = terms.subtract(lane, inGroup);
  const Term argument = call.number(2);
  Term source = terms.add(first, terms.remainder(argument, width));
  if (name.contains("_xor"))
    source = terms.bitwise(Kind::BitXor, lane, argument);
  else if (name.contains("_up"))
    source = terms.subtract(lane, argument);
  else if (name.contains("_down"))
    source = terms.add(lane, argument);
  // A lane beyond its group yields the caller's own value.
  const Term isInGroup =
      terms.both(terms.atMost(first, source), terms.less(source, terms.add(first, width)));
  Step &step = *call.machine.step(Step::Kind::Warp, call.place());
  step.offset = mask;
  step.value = terms.choice(isInGroup, source, lane);
  step.isDirected = name.contains("_up") || name.contains("_down");
  step.width = width;
  return step;
}

Term holdResult(ModelCall &call, Term result) {
  if (call.machine.isRecording())
    call.machine.heldResults[result] = call.machine.run->steps.size() - 1;
  return result;
}

/// A tile names no mask: all of its own lanes take part, and it reads no other.
Term shuffleInTile(ModelCall &call, unsigned width) {
  Terms &terms = call.terms();
  shuffleStep(call, terms.number(UINT32_MAX), terms.number(width)).tileWidth = width;
  return holdResult(call, exchanged(call));
}

Term shuffle(ModelCall &call) {
  if (!call.machine.run)
    return nullptr;
  shuffleStep(call, call.number(0),
              call.function.parameters.size() > 3 ? call.number(3)
                                                  : call.terms().number(lanesPerWarp));
  // Code passes its warp's number round to tell the compiler that all lanes have the same.
  if (!call.function.result && isNumberOfWarp(*call.machine.run, call.number(1)))
    return call[1];
  return holdResult(call, !call.function.result && holdsOnlyUniformData(call[1])
                              ? resultOf(call, WarpResult::CopyOfUniform)
                              : exchanged(call));
}

Term atomic(ModelCall &call) {
  if (!call.machine.run || !call.operands[0].type->isPointer())
    return nullptr;
  const llvm::StringRef name = call.function.name;
  const bool isExchange = name.contains("Exch");
  for (Step &made :
       call.machine.access(call[0], call.pointee(0), Step::Kind::Atomic, call.place(),
                           isExchange ? call[1] : nullptr, !isExchange && !name.contains("CAS")))
    made.isBlockScoped = name.ends_with("_block");
  call.machine.havoc(call[0], call.terms().number(call.pointee(0)->size));
  return exchanged(call);
}

Term cachedLoad(ModelCall &call) {
  if (!call.function.result)
    return call.machine.read(call[0], call.function.returnType, call.place());
  call.machine.access(call[0], call.pointee(0), Step::Kind::Read, call.place());
  call.machine.copyContents(call.arguments.back(), call[0],
                            call.terms().number(call.pointee(0)->size));
  return call.nothing();
}

Term cachedStore(ModelCall &call) {
  call.machine.access(call[0], call.pointee(0), Step::Kind::Write, call.place(),
                      call.pointee(0)->isAggregate() ? nullptr : call[1]);
  call.machine.havoc(call[0], call.terms().number(call.pointee(0)->size));
  return call.nothing();
}

/// cuRAND's device functions change the generator's state, and nothing else.
Term randomNumbers(ModelCall &call) {
  if (!call.machine.run)
    return nullptr;
  for (size_t index = 0; index < call.function.parameters.size(); ++index) {
    if (!call.operands[index].type->isPointer() || call.pointee(index)->kind != Type::Kind::Record)
      continue;
    call.machine.access(call[index], call.pointee(index), Step::Kind::Write,
                        call.operands[index].place, nullptr,
                        /*isUpdate=*/call.function.name != "curand_init");
    call.machine.havoc(call[index], call.terms().number(call.pointee(index)->size));
  }
  return exchanged(call);
}

/// The number of threads in a tile, from its type's name; 0 for any other group.
unsigned tileWidth(llvm::StringRef type) {
  const auto [name, arguments] = type.split('<');
  unsigned width = 0;
  llvm::StringRef digits = arguments;
  return name.contains("tile") || name.contains("single_warp")
             ? (digits.consumeInteger(10, width) ? 0 : width)
             : 0;
}

/// A tile's second template argument is the group that it was cut from. Null if it has none.
Term parentSizeOf(ModelCall &call, llvm::StringRef tile) {
  const llvm::StringRef parent = tile.split(", ").second;
  if (const unsigned width = tileWidth(parent))
    return call.terms().number(width);
  return parent.ends_with("thread_block>") ? threadCount(call.machine) : nullptr;
}

Term groupProperty(ModelCall &call, llvm::StringRef group, unsigned width) {
  Terms &terms = call.terms();
  KernelRun &run = *call.machine.run;
  const llvm::StringRef name = call.function.name;
  const bool isGrid = group.ends_with("grid_group");
  if (!isGrid && width == 0 && !group.ends_with("thread_block"))
    return nullptr;
  if (isGrid)
    run.readsGridDim = {true, true, true};
  const Term blockRank = linearIndex(terms, run.blockIdx, run.grid);
  if (name == "thread_rank" && width != 0)
    return terms.remainder(threadRank(call.machine), terms.number(width));
  if (name == "thread_rank")
    return isGrid ? terms.add(terms.multiply(blockRank, volume(terms, run.block)),
                              threadRank(call.machine))
                  : threadRank(call.machine);
  if ((name == "size" || name == "num_threads") && width != 0)
    return terms.number(width);
  if (name == "size" || name == "num_threads")
    return terms.multiply(volume(terms, run.block),
                          isGrid ? volume(terms, run.grid) : terms.number(1));
  if (name == "block_rank" || name == "num_blocks")
    return name == "block_rank" ? blockRank : volume(terms, run.grid);
  if (width != 0 && (name == "meta_group_rank" || name == "meta_group_size")) {
    Term threads = parentSizeOf(call, group);
    if (!threads && call.function.isMethod)
      threads = call.machine.peek(call[0], &extentCell);
    if (!threads || threads->has(OnData))
      return nullptr;
    const Term rank = threads == threadCount(call.machine)
                          ? threadRank(call.machine)
                          : terms.remainder(threadRank(call.machine), threads);
    return terms.divide(name == "meta_group_rank" ? rank : terms.add(threads, width - 1),
                        terms.number(width));
  }
  const Extents *extents = name == "group_index"                          ? &run.blockIdx
                           : name == "thread_index"                       ? &run.threadIdx
                           : name == "group_dim" || name == "dim_threads" ? &run.block
                                                                          : nullptr;
  if (!extents || isGrid || !call.function.result)
    return nullptr;
  for (const auto [axis, extent] : llvm::enumerate(*extents))
    call.machine.poke(terms.add(call.arguments.back(), Int{4} * axis), extent, &extentCell);
  return call.nothing();
}

Term cooperativeGroups(ModelCall &call) {
  if (!call.machine.run)
    return nullptr;
  const Function &function = call.function;
  const llvm::StringRef name = function.name;
  if (name.starts_with("barrier_") && !llvm::StringRef(function.qualifiedName).contains("grid"))
    return groupBarrier(call);
  if (name.contains("async") || name.starts_with("wait") || name.starts_with("barrier"))
    return orderThreadsUnseen(call);
  if (name == "map_shared_rank" && call.arguments.size() > 1) {
    const Term other = inOtherBlock(call.machine, call.arguments.end()[-2], call.place());
    return other ? other : orderThreadsUnseen(call);
  }
  // A static method has no object to tell the group, and an inherited one sees only a base of it.
  const Node *object = call.operands.empty() ? nullptr : &call.operands[0];
  while (object && object->op == Op::Member && object->integer == 0 && (*object)[0].type->element &&
         tileWidth((*object)[0].type->element->name) != 0)
    object = &(*object)[0];
  llvm::StringRef group = llvm::StringRef(function.qualifiedName).rsplit("::").first;
  if (!function.parameters.empty() && object && object->type->element)
    group = object->type->element->name;
  else if (!call.node.text.empty())
    group = call.node.text;
  const unsigned width = tileWidth(group);
  if (const Term property = groupProperty(call, group, width))
    return property;
  const bool makesGroup = function.isConstructor || function.isDestructor ||
                          name.starts_with("this_") || name.ends_with("partition") ||
                          name == "coalesced_threads" || name.starts_with("operator") ||
                          name.contains("rank") || name.contains("size");
  if (makesGroup) {
    const Term result = exchanged(call);
    // A tile whose type no longer names its parent keeps that in itself.
    if (const Term parent = function.result && width != 0 ? parentSizeOf(call, group) : nullptr;
        parent && name.starts_with("operator"))
      call.machine.poke(call.arguments.back(), parent, &extentCell);
    return result;
  }
  if (width != 0 && width <= lanesPerWarp && name.starts_with("shfl") &&
      function.parameters.size() == 3)
    return shuffleInTile(call, width);
  if (width != 0 && width <= lanesPerWarp)
    call.machine.step(Step::Kind::Warp, call.place())->tileWidth = width;
  else if (name == "sync" && (group.ends_with("thread_block") || group.ends_with("cluster_group")))
    call.machine.step(Step::Kind::Barrier, call.place())->isClusterWide = group.ends_with("group");
  else
    call.machine.step(group.ends_with("grid_group") ? Step::Kind::GridBarrier
                                                    : Step::Kind::Unresolved,
                      call.place());
  return exchanged(call);
}

} // namespace

Term threadRank(Machine &machine) {
  return linearIndex(machine.terms, machine.run->threadIdx, machine.run->block);
}

Term threadCount(Machine &machine) { return volume(machine.terms, machine.run->block); }

Term laneOf(Machine &machine) {
  return machine.terms.remainder(threadRank(machine), machine.terms.number(lanesPerWarp));
}

Term inOtherBlock(Machine &machine, Term address, Place place) {
  Terms &terms = machine.terms;
  Object *own = onlyObjectOf(terms, address, machine.when);
  if (!own || own->space != Space::Shared)
    return nullptr;
  // Other blocks may write what this one can write of theirs.
  own->isEscaped = true;
  Object *other = machine.memory.create(Space::Shared, own->name, own->origin);
  other->size = own->size;
  other->type = own->type;
  other->isEscaped = true;
  other->ofOtherBlock = own;
  machine.noteUnknown(Reason::OwnProtocol, place);
  return terms.linear({address, terms.address(own), terms.address(other)}, {1, -1, 1}, 0);
}

Term exchanged(ModelCall &call) {
  if (call.function.result)
    call.machine.havoc(call.arguments.back(), call.terms().number(call.function.returnType->size));
  return call.machine.unknown(call.function.returnType);
}

Term orderThreadsUnseen(ModelCall &call) {
  call.machine.step(Step::Kind::Unresolved, call.place());
  if (call.machine.run)
    call.machine.noteUnknown(Reason::UnmodelledCode, call.place(), call.function.name);
  for (const auto [argument, operand] : llvm::zip(call.arguments, call.operands))
    call.machine.expose(argument, nullptr, operand.place);
  return call.machine.unknown(call.function.returnType);
}

llvm::ArrayRef<Model> deviceModels() {
  static const Model models[] = {
      {"__syncthreads __syncthreads_or __syncthreads_and __syncthreads_count", 0, barrier},
      {"__syncwarp __ballot_sync __any_sync __all_sync __uni_sync __match_any_sync "
       "__match_all_sync __reduce_*",
       0, warpPrimitive},
      {"__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync", 3, shuffle},
      {"__activemask __ballot __any __all __shfl __shfl_up __shfl_down __shfl_xor clock clock64", 0,
       exchanged},
      {"__threadfence __threadfence_block __threadfence_system", 0,
       [](ModelCall &call) {
         call.machine.step(Step::Kind::Fence, call.place())->isBlockScoped =
             call.function.name.ends_with("_block");
         return call.nothing();
       }},
      {"atomic* gpuAtomic*", 2, atomic},
      {"curand curand4 curand_*", 1, randomNumbers},
      {"__ldg __ldca __ldcg __ldcs __ldlu __ldcv", 1, cachedLoad},
      {"__stcg __stcs __stwb __stwt", 2, cachedStore},
      {"__mul24 __umul24", 2,
       [](ModelCall &call) { return call.terms().multiply(call.number(0), call.number(1)); }},
      {"__trap trap __brkpt", 0,
       [](ModelCall &call) {
         call.trap();
         return call.nothing();
       }},
      {"cooperative_groups::*", 0, cooperativeGroups},
      {"__cvta_generic_to_shared __cvta_shared_to_generic __nvvm_get_smem_pointer", 1,
       [](ModelCall &call) { return call[0]; }},
      {"__mbarrier_* __barrier_sync* __nvvm_bar*", 0, orderThreadsUnseen},
  };
  return models;
}

} // namespace cudalint
