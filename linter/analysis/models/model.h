// A library function is not followed: its model does to the machine what the function would.
#pragma once

#include "analysis/machine/machine.h"
#include "analysis/program.h"

namespace cudalint {

struct ModelCall {
  Machine &machine;
  Program &program;
  const Function &function;
  const Node &node;
  llvm::ArrayRef<Term> arguments; ///< `this` first, and where a record result goes last.
  llvm::ArrayRef<Node> operands;  ///< The expression of each argument.
  llvm::function_ref<void(Term kernel, Launch)> launch;
  llvm::function_ref<void()> trap;
  Term allocated =
      nullptr;        ///< Set by a model that stores a new pointer through its first argument.
  bool waits = false; ///< Set by a model whose status reports the faults of earlier kernels.

  Terms &terms() const { return machine.terms; }
  Place place() const { return node.place; }
  Term operator[](size_t index) const { return arguments[index]; }
  /// An integer argument as its type holds it.
  Term number(size_t index) const {
    return machine.observe(arguments[index], operands[index].type);
  }
  /// What a pointer or reference argument points to.
  const Type *pointee(size_t index) const;
  Term streamAt(size_t index) const {
    return index < arguments.size() ? arguments[index] : machine.memory.nullPointer();
  }
  Term nothing() const { return terms().truth(false); }
  /// Records a use of memory at the place of the call.
  void use(Term pointer, Use made) const {
    made.place = place();
    machine.use(pointer, made);
  }
};

/// Yields the call's value, or null to leave the call to the default. For a function that returns
/// a status, any value will do.
using Handler = Term (*)(ModelCall &);

struct Model {
  /// Qualified names with spaces between them. One that ends in `*` stands for all that it begins.
  llvm::StringRef names;
  size_t fewestArguments = 0;
  Handler handler = nullptr;
};

llvm::ArrayRef<Model> cLibraryModels();
llvm::ArrayRef<Model> containerModels();
llvm::ArrayRef<Model> cudaMemoryModels();
llvm::ArrayRef<Model> cudaTransferModels();
llvm::ArrayRef<Model> cudaExecutionModels();
llvm::ArrayRef<Model> cudaLaunchModels();
llvm::ArrayRef<Model> devicePropertyModels();
llvm::ArrayRef<Model> deviceModels();
llvm::ArrayRef<Model> libcudacxxModels();
llvm::ArrayRef<Model> pytorchModels();
llvm::ArrayRef<Model> poolModels();

llvm::ArrayRef<Model> cubCollectiveModels();
llvm::ArrayRef<Model> cubAlgorithmModels();
llvm::ArrayRef<Model> cublasModels();
llvm::ArrayRef<Model> cufftModels();
llvm::ArrayRef<Model> asyncCopyModels();
llvm::ArrayRef<Model> splitBarrierModels();
std::vector<llvm::ArrayRef<Model>> allModels();

Term applyModel(ModelCall &call);
/// Which parameter of an allocator counts the bytes, as in `pool.allocate(bytes, stream)`.
std::optional<size_t> bytesParameterOf(const Function &function);
/// For a virtual call. Null unless it is a pool's.
Term callPool(Machine &machine, const Node &call, llvm::ArrayRef<Term> arguments);
/// Records a stream that a library's code yields, for the user's function that asked for it.
void handToUsersCode(Machine &machine, HandedStream handed);
Term chooseDevice(ModelCall &call);
/// For a call that returns the current device, or stores it through its one argument.
Term askForDevice(ModelCall &call);
enum class Properties : uint8_t {
  OfEveryGpu, ///< The constants.
  OfOneGpu,   ///< New unknowns too, for those of which a range is known.
};
/// Sets members of a `cudaDeviceProp`.
void describeDevice(Machine &machine, Term properties, const Type &type,
                    Properties which = Properties::OfOneGpu);
/// States what an algorithm of Thrust needs of its ranges and its operator.
void checkThrustAlgorithm(ModelCall &call);
/// Gives the elements of a caller's span or vector at `address` the size that its count says.
void sizeCallersRange(Machine &machine, Term address, const Type &type, llvm::StringRef name);
/// Makes the handle that the first argument points to.
Term createHandle(ModelCall &call);
/// The same for any argument, with no look at the others.
Term createHandleAt(ModelCall &call, size_t index);
/// Null unless the function makes or destroys a handle.
Handler handleModelOf(llvm::StringRef name);
/// A library queues work in `stream` that touches `bytes` of an argument; null if unknown.
void touchOperand(ModelCall &call, size_t index, Term pointer, Term bytes, bool isWrite,
                  Term stream);
/// In a kernel: the thread's number in its block, and how many there are.
Term threadRank(Machine &machine);
Term threadCount(Machine &machine);
Term laneOf(Machine &machine);
/// The same place in the shared memory of another block of the cluster. Null unless it is shared.
Term inOtherBlock(Machine &machine, Term address, Place place);
/// A value from other threads, of which nothing is known.
Term exchanged(ModelCall &call);
/// `barrier_arrive()` or `barrier_wait()` of a block or a cluster.
Term groupBarrier(ModelCall &call);
/// For a call that may hold a barrier, and may write whatever it is handed.
Term orderThreadsUnseen(ModelCall &call);

/// The types of the cells that models keep.
extern const Type pointerCell;
extern const Type sizeCell;
extern const Type extentCell;
/// Some bytes that are accessed at once. `isAligned` if they must be aligned to their size.
const Type *bytesCell(uint64_t size, bool isAligned);

/// The three extents of the `dim3` at `address`.
Extents readExtents(Machine &machine, Term address);

} // namespace cudalint
