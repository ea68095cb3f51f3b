// The intrinsics that move tiles: asynchronous copies, by "Pipeline Primitives Interface" in the
// programming guide, and the loads and stores of "Warp Matrix Functions".
#include "analysis/limits.h"
#include "analysis/models/model.h"
#include "analysis/models/ptx.h"
#include "analysis/models/split_barriers.h"
#include <llvm/Support/Regex.h>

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

/// The lines of a fragment's tile, and the elements that lie side by side in each. Zeros if
/// unknown.
std::pair<Int, Int> layoutOf(const ModelCall &call, llvm::StringRef fragment) {
  static const llvm::Regex shape("(matrix_a|matrix_b|accumulator), ([0-9]+), ([0-9]+), ([0-9]+)");
  llvm::SmallVector<llvm::StringRef> parts;
  unsigned m = 0, n = 0, k = 0;
  if (!shape.match(fragment, &parts) || parts[2].getAsInteger(10, m) ||
      parts[3].getAsInteger(10, n) || parts[4].getAsInteger(10, k))
    return {};
  const Int rows = parts[1] == "matrix_b" ? k : m;
  const Int columns = parts[1] == "matrix_a" ? k : n;
  const bool isByColumn =
      call.arguments.size() > 3 ? call[3]->is(1) : fragment.contains("col_major");
  return isByColumn ? std::pair(columns, rows) : std::pair(rows, columns);
}

/// Which lane takes which element is not documented, so each stands for a piece of one line. Only
/// tiles in shared memory are followed.
Term moveTile(ModelCall &call) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const bool loads = call.function.name == "load_matrix_sync";
  const size_t pointer = loads ? 1 : 0;
  const Object *object = machine.run ? onlyObjectOf(terms, call[pointer], machine.when) : nullptr;
  const uint64_t element = call.pointee(pointer)->size;
  const auto [lines, length] = layoutOf(call, call.pointee(loads ? 0 : 1)->name);
  // Types of less than a byte are packed.
  if (!object || object->space != Space::Shared || element == 0 || lines == 0 ||
      lines > lanesPerWarp || length > lanesPerWarp)
    return loads ? nullptr : orderThreadsUnseen(call);
  const Int bytes = element * lines * length / lanesPerWarp;
  const Term lane = laneOf(machine);
  const Term line = terms.remainder(lane, terms.number(lines));
  const Term address = terms.linear({call[pointer], terms.multiply(line, call.number(2)),
                                     terms.divide(lane, terms.number(lines))},
                                    {1, element, bytes}, 0);
  machine.step(Step::Kind::Warp, call.place());
  machine.access(address, bytesCell(static_cast<uint64_t>(bytes), false),
                 loads ? Step::Kind::Read : Step::Kind::Write, call.place());
  machine.step(Step::Kind::Warp, call.place());
  machine.havoc(call[0], nullptr);
  return call.nothing();
}

} // namespace

void copyAsync(Machine &machine, Term target, Term source, uint64_t bytes, Place place,
               bool isAligned) {
  const Type *type = bytesCell(bytes, isAligned);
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
         commitGroup(call.machine, Step::Queue::Copies, call.place());
         return call.nothing();
       }},
      {"__pipeline_wait_prior", 1,
       [](ModelCall &call) {
         awaitGroups(call.machine, Step::Queue::Copies, call.number(0), call.place());
         return call.nothing();
       }},
      {"nvcuda::wmma::load_matrix_sync nvcuda::wmma::store_matrix_sync", 3, moveTile},
  };
  return models;
}

} // namespace cudalint
