// The intrinsics that move tiles: asynchronous copies, by "Pipeline Primitives Interface" in the
// programming guide, and the loads and stores of "Warp Matrix Functions".
#include "analysis/limits.h"
#include "analysis/models/model.h"
#include "analysis/models/ptx.h"

namespace cudalint {
namespace {

/// `__pipeline_memcpy_async(target, source, bytes, [bytes to fill with zeros])`
Term startCopy(ModelCall &call) {
  const Term bytes = call.number(2);
  if (!call.machine.run || !(bytes->is(4) || bytes->is(8) || bytes->is(16)))
    return orderThreadsUnseen(call);
  const bool readsAll = call.arguments.size() < 4 || call[3]->is(0);
  copyAsync(call.machine, call[0], readsAll ? call[1] : nullptr,
            static_cast<uint64_t>(bytes->value), call.place());
  return call.nothing();
}

/// Which lane takes which element is not documented, so each stands for half a row. Only square
/// tiles in shared memory are followed.
Term moveTile(ModelCall &call) {
  constexpr Int side = 16;
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const bool loads = call.function.name == "load_matrix_sync";
  const size_t pointer = loads ? 1 : 0;
  const size_t fragment = loads ? 0 : 1;
  const Object *object = machine.run ? onlyObjectOf(terms, call[pointer], machine.when) : nullptr;
  const uint64_t element = call.pointee(pointer)->size;
  if (!object || object->space != Space::Shared || element == 0 ||
      !llvm::StringRef(call.pointee(fragment)->name).contains("16, 16, 16"))
    return loads ? nullptr : orderThreadsUnseen(call);
  const Term rank = threadRank(machine);
  const Term row = terms.remainder(rank, terms.number(side));
  const Term half = terms.remainder(terms.divide(rank, terms.number(side)), terms.number(2));
  const Term address = terms.linear({call[pointer], terms.multiply(row, call.number(2)), half},
                                    {1, element, element * side / 2}, 0);
  machine.step(Step::Kind::Warp, call.place());
  machine.access(address, bytesCell(element * side / 2, false),
                 loads ? Step::Kind::Read : Step::Kind::Write, call.place());
  machine.step(Step::Kind::Warp, call.place());
  machine.havoc(call[0], nullptr);
  return call.nothing();
}

} // namespace

void copyAsync(Machine &machine, Term target, Term source, uint64_t bytes, Place place) {
  const Type *type = bytesCell(bytes, true);
  if (source)
    machine.access(source, type, Step::Kind::Read, place);
  for (Step &made : machine.access(target, type, Step::Kind::Write, place))
    made.isAsync = true;
  machine.havoc(target, machine.terms.number(bytes));
}

llvm::ArrayRef<Model> asyncCopyModels() {
  static const Model models[] = {
      {"__pipeline_memcpy_async", 3, startCopy},
      {"__pipeline_commit", 0,
       [](ModelCall &call) {
         call.machine.step(Step::Kind::Commit, call.place());
         return call.nothing();
       }},
      {"__pipeline_wait_prior", 1,
       [](ModelCall &call) {
         call.machine.step(Step::Kind::Wait, call.place())->value = call.number(0);
         return call.nothing();
       }},
      {"nvcuda::wmma::load_matrix_sync nvcuda::wmma::store_matrix_sync", 3, moveTile},
  };
  return models;
}

} // namespace cudalint
