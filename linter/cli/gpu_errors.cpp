#include "cli/gpu_errors.h"

#include <llvm/ADT/STLExtras.h>

namespace cudalint {
namespace {

using enum GpuError::Arrival;

const Cause overrun{"A thread reads or writes outside its buffer.",
                    {"out-of-bounds", "unbounded-index", "inconsistent-access"},
                    "compute-sanitizer names the line, the thread and the nearest allocation. "
                    "Build with -lineinfo. "
                    "A small overrun is silent without it."};
const Cause hostPointer{
    "A kernel is given a host pointer, or a null one.",
    {"host-pointer-to-kernel", "pointer-naming"},
    "compute-sanitizer shows an address far from any allocation. cudaPointerGetAttributes says "
    "what kind of memory each argument is."};
const Cause wrappedIndex{"A 32-bit index wraps on a large input.",
                         {"index-overflow"},
                         "It fails only from about 2^31 elements on. Halve the input."};
const Cause indexFromData{
    "An index loaded from data, such as a label or a token id, is out of range.",
    {"unvalidated-index"},
    "It fails only for some inputs. Compare the smallest and the largest index with the table's "
    "size."};
const Cause freedMemory{"A kernel uses memory that was freed.",
                        {"use-after-free", "graph-capture"},
                        "compute-sanitizer names the access. A plain run is often silent."};
const Cause foreignTensor{
    "A PyTorch operator is given a tensor that is expanded, sliced, or on another GPU.",
    {"tensor-layout", "missing-device-guard"},
    "It passes with .contiguous() on each argument, or under torch.cuda.device(tensor.device)."};
const Cause stackOverflow{
    "Recursion overflows a thread's stack.",
    {"device-recursion"},
    "compute-sanitizer says 'Stack overflow', and cuda-gdb CUDA_EXCEPTION_9. A larger "
    "cudaLimitStackSize moves the failure."};
const Cause missingSharedMemory{"A kernel uses 'extern __shared__', and its launch gives no size.",
                                {"invalid-launch-config"},
                                "Look at the third value in <<<...>>>. It counts bytes."};
const Cause refusedShape{
    "A launch has too many threads, an empty or too tall grid, or too much shared memory.",
    {"invalid-launch-config"},
    "Print the grid, the block and the shared bytes. A block holds 1,024 threads, and grid.y and "
    "grid.z end at 65,535."};
const Cause earlierFailure{
    "An earlier launch or call failed, and a later cudaGetLastError is the first to look.",
    {"unchecked-launch"},
    "Check cudaGetLastError after every launch, and see which check fires first."};
const Cause smashedStack{"A write past a local array damages the stack.",
                         {"out-of-bounds"},
                         "Build with -G and run compute-sanitizer."};
const Cause badFunctionPointer{
    "Device code calls through a bad function pointer: one taken on the host, or the virtual "
    "function of an object that the host built.",
    {},
    "cuda-gdb stops at the call. Take the address, or build the object, in device code."};
const Cause waitDuringCapture{
    "The captured code waits for the GPU, as a sync or PyTorch's item() and cpu() do.",
    {"graph-capture"},
    "Run it once outside the capture under torch.cuda.set_sync_debug_mode('error'), or look for "
    "calls that synchronize."};
const Cause allocationDuringCapture{
    "It calls cudaMalloc or cudaFree, perhaps in a library's first use or in another thread.",
    {"graph-capture"},
    "It passes if the same work runs once before the capture, or with cudaMallocAsync."};

std::vector<GpuError> errorsOfCalls() {
  return {
      {1,
       "cudaErrorInvalidValue",
       "CUDA_ERROR_INVALID_VALUE",
       "invalid argument",
       FromEither,
       "The runtime refused a call's arguments or a launch's shape, and did nothing.",
       {refusedShape,
        {"A copy or a memset passes the end of an allocation.",
         {"copy-size"},
         "Print the count of bytes beside the one that was allocated."},
        {"A copy's kind contradicts its pointers.",
         {"copy-direction"},
         "The copy works with cudaMemcpyDefault."},
        {"A plain copy is given a CUDA array.",
         {"library-misuse"},
         "The copy works with cudaMemcpy2DToArray or cudaMemcpy2DFromArray."},
        {"Memory is freed twice, freed by the wrong function, or copied after it was freed.",
         {"double-free", "mismatched-free", "use-after-free"},
         "compute-sanitizer prints the host's stack at the call that fails."},
        {"A kernel's local arrays are too large to launch.",
         {"large-local-array"},
         "nvcc -Xptxas -v prints each kernel's stack frame."},
        earlierFailure}},
      {2,
       "cudaErrorMemoryAllocation",
       "CUDA_ERROR_OUT_OF_MEMORY",
       "out of memory",
       FromTheCall,
       "An allocation did not fit in the free memory.",
       {{"The data is too large, or another process holds the memory.",
         {},
         "Print the size that was asked for, and look at nvidia-smi."},
        {"Memory leaks, as in a loop or on an early return.",
         {"device-memory-leak"},
         "cudaMemGetInfo falls with each step. compute-sanitizer --leak-check full lists the "
         "allocations."},
        {"Large local arrays make the driver reserve memory for every possible thread.",
         {"large-local-array"},
         "cudaMemGetInfo falls at the kernel's first launch."}}},
      {12,
       "cudaErrorInvalidPitchValue",
       "",
       "invalid pitch argument",
       FromTheCall,
       "A 2D or 3D copy was refused, and copied nothing.",
       {{"A row is wider than its pitch, often because the pitch counts elements.",
         {"library-misuse"},
         "Print the width and both pitches. All three count bytes."}}},
      {13,
       "cudaErrorInvalidSymbol",
       "",
       "invalid device symbol",
       FromTheCall,
       "What a call got as its symbol is no '__device__' or '__constant__' variable of this "
       "program.",
       {{"It is given the variable's address or name, or a pointer from cudaMalloc.",
         {},
         "Pass the variable itself, with no '&' and no quotes."}}},
      {101,
       "cudaErrorInvalidDevice",
       "CUDA_ERROR_INVALID_DEVICE",
       "invalid device ordinal",
       FromTheCall,
       "A call named a GPU by a number that this process does not have.",
       {{"CUDA_VISIBLE_DEVICES, a container or a scheduler shows fewer GPUs, and numbers them from "
         "0.",
         {},
         "Print the number beside cudaGetDeviceCount, or torch.cuda.device_count()."},
        {"A job uses its global rank as the number, or starts more processes than a node has GPUs.",
         {},
         "The low ranks work and the high ones fail. Use the rank within the node."}}},
      {400,
       "cudaErrorInvalidResourceHandle",
       "CUDA_ERROR_INVALID_HANDLE",
       "invalid resource handle",
       FromEither,
       "A call or a launch was given a stream or an event that it cannot use.",
       {{"The stream or event belongs to another GPU than the current one.",
         {},
         "It works with one GPU visible. Call cudaSetDevice first, or in PyTorch use a device "
         "guard."},
        {"It was never created, or was destroyed, as by a copied object or cudaDeviceReset.",
         {"unchecked-call"},
         "Check the call that creates it. compute-sanitizer prints the host's stack at the call "
         "that fails."},
        {"cudaEventElapsedTime is given an event that was not recorded, or has timing disabled.",
         {},
         "Look for both calls of cudaEventRecord, and for cudaEventDisableTiming."},
        earlierFailure}},
      {900,
       "cudaErrorStreamCaptureUnsupported",
       "CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED",
       "operation not permitted when stream is capturing",
       FromTheCall,
       "A call that a graph cannot hold was made during a capture, and has spoilt that capture.",
       {waitDuringCapture, allocationDuringCapture}},
      {901,
       "cudaErrorStreamCaptureInvalidated",
       "CUDA_ERROR_STREAM_CAPTURE_INVALIDATED",
       "operation failed due to a previous error during capture",
       FromTheCall,
       "An earlier call spoilt a graph's capture. This one is innocent, and work in that stream "
       "fails until cudaStreamEndCapture.",
       {{"The call that spoilt it failed too, often with error 900, and nothing looked.",
         {"unchecked-call", "unchecked-launch"},
         "Check every call between the capture's begin and end, or ask cudaStreamIsCapturing after "
         "each."},
        waitDuringCapture,
        allocationDuringCapture}},
      {904,
       "cudaErrorStreamCaptureUnjoined",
       "CUDA_ERROR_STREAM_CAPTURE_UNJOINED",
       "capturing stream has unjoined work",
       FromTheCall,
       "A capture ended while a stream that had joined it still had work of its own.",
       {{"A stream that waited for the capturing one is never waited for in turn.",
         {"graph-capture"},
         "Record an event at the end of each forked stream, and make the first stream wait for "
         "it."}}},
  };
}

std::vector<GpuError> errorsOfLaunches() {
  return {
      {9,
       "cudaErrorInvalidConfiguration",
       "",
       "invalid configuration argument",
       FromTheLaunch,
       "A launch asked for a shape that the GPU does not have. CUDA 13 reports this as error 1.",
       {refusedShape, earlierFailure}},
      {98,
       "cudaErrorInvalidDeviceFunction",
       "",
       "invalid device function",
       FromEither,
       "The runtime found no kernel for this GPU behind the function that it was given.",
       {{"The build, not the code: the kernel was compiled for other architectures, or with "
         "another "
         "toolkit than the runtime that is loaded.",
         {},
         "Compare 'cuobjdump --list-elf --list-ptx PROGRAM' with the GPU, and nvcc --version with "
         "torch.version.cuda or the libcudart that ldd shows."},
        {"A template kernel is instantiated only under '#ifdef __CUDA_ARCH__', or only without it.",
         {},
         "'cuobjdump --dump-elf-symbols PROGRAM' lacks that instance."},
        {"cudaLaunchKernel or cudaFuncSetAttribute is given something that is no __global__ "
         "function.",
         {},
         "cudaFuncGetAttributes fails for the same pointer."},
        earlierFailure}},
      {209,
       "cudaErrorNoKernelImageForDevice",
       "CUDA_ERROR_NO_BINARY_FOR_GPU",
       "no kernel image is available",
       FromTheLaunch,
       "The program has no code that this GPU can run.",
       {{"It, or a library that it uses, was built for other architectures.",
         {},
         "Compare 'nvidia-smi --query-gpu=compute_cap --format=csv' with 'cuobjdump --list-elf "
         "--list-ptx PROGRAM', or with torch.cuda.get_arch_list()."},
        earlierFailure},
       GpuError::Blame::Build},
      {222,
       "cudaErrorUnsupportedPtxVersion",
       "CUDA_ERROR_UNSUPPORTED_PTX_VERSION",
       "the provided PTX was compiled with an unsupported toolchain",
       FromTheLaunch,
       "The program has only PTX for this GPU, and the driver is too old to compile it.",
       {{"The toolkit is newer than the driver.",
         {},
         "Compare nvcc --version with the CUDA version that nvidia-smi shows. Building for the "
         "GPU's own architecture avoids the PTX."},
        earlierFailure},
       GpuError::Blame::Installation},
      {701,
       "cudaErrorLaunchOutOfResources",
       "CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES",
       "too many resources requested for launch",
       FromTheLaunch,
       "One block needs more registers than a multiprocessor has.",
       {{"The kernel has too many registers for a block of this size, as debug builds often do.",
         {},
         "nvcc -Xptxas -v prints a thread's registers; a block may have 65,536. Use a smaller "
         "block or __launch_bounds__."},
        {"The block is larger than the kernel's __launch_bounds__.",
         {"invalid-launch-config"},
         "cudaFuncGetAttributes gives the kernel's maxThreadsPerBlock."},
        earlierFailure}},
  };
}

std::vector<GpuError> errorsOfKernels() {
  return {
      {700,
       "cudaErrorIllegalAddress",
       "CUDA_ERROR_ILLEGAL_ADDRESS",
       "an illegal memory access was encountered",
       LateAndSticky,
       "A kernel touched an address that is not the GPU's. The same fault can show as error 719.",
       {overrun, hostPointer, wrappedIndex, indexFromData, freedMemory, missingSharedMemory,
        foreignTensor, stackOverflow}},
      {702,
       "cudaErrorLaunchTimeout",
       "CUDA_ERROR_LAUNCH_TIMEOUT",
       "the launch timed out and was terminated",
       LateAndSticky,
       "The watchdog of a GPU that drives a display stopped a kernel that ran too long.",
       {{"The kernel has too much work for one launch.",
         {},
         "It passes with a smaller input, or on a GPU with no display."},
        {"Threads wait for others that never arrive.",
         {"divergent-barrier", "warp-mask"},
         "compute-sanitizer --tool synccheck names the barrier."},
        {"A loop's 32-bit counter wraps before it reaches its bound.",
         {"index-overflow"},
         "Interrupt the kernel in cuda-gdb and print the counter."}}},
      {710,
       "cudaErrorAssert",
       "CUDA_ERROR_ASSERT",
       "device-side assert triggered",
       LateAndSticky,
       "An assert failed in a kernel. Each thread that failed printed the file, line and condition "
       "to stderr.",
       {{"An assert of your own failed.",
         {"device-assert"},
         "Read the first 'Assertion ... failed' line. cuda-gdb stops there with "
         "CUDA_EXCEPTION_12."},
        {"In PyTorch, nearly always: a label or token id is out of range in an embedding, gather, "
         "scatter or loss.",
         {"unvalidated-index"},
         "Run the same batch on the CPU, which names the index."}}},
      {714,
       "cudaErrorHardwareStackError",
       "CUDA_ERROR_HARDWARE_STACK_ERROR",
       "hardware stack error",
       LateAndSticky,
       "A thread's call stack overflowed or was damaged.",
       {stackOverflow, smashedStack}},
      {715,
       "cudaErrorIllegalInstruction",
       "CUDA_ERROR_ILLEGAL_INSTRUCTION",
       "an illegal instruction was encountered",
       LateAndSticky,
       "A kernel ran an instruction that is invalid, or that it may not run there.",
       {{"A lane runs a warp primitive whose mask omits it, or only some threads reach a barrier.",
         {"warp-mask", "divergent-barrier"},
         "compute-sanitizer --tool synccheck names the line."},
        {"Inline PTX is given operands that the hardware refuses.",
         {},
         "cuda-gdb stops at the instruction."},
        badFunctionPointer,
        smashedStack}},
      {716,
       "cudaErrorMisalignedAddress",
       "CUDA_ERROR_MISALIGNED_ADDRESS",
       "misaligned address",
       LateAndSticky,
       "A kernel accessed a value at an address that is not a multiple of its alignment.",
       {{"A pointer is cast to a wider type, such as float4, at an odd offset.",
         {"misaligned-access", "tensor-layout"},
         "compute-sanitizer gives the line, the size and the address."},
        {"The pointer itself is garbage, read from memory that nothing wrote.",
         {"uninitialized-device-memory"},
         "compute-sanitizer --tool initcheck names the read."}}},
      {717,
       "cudaErrorInvalidAddressSpace",
       "CUDA_ERROR_INVALID_ADDRESS_SPACE",
       "operation not supported on global/shared address space",
       LateAndSticky,
       "An instruction was given memory of a kind that it cannot work on.",
       {{"An atomic operation is given the address of a thread's own variable or array.",
         {},
         "cuda-gdb stops at the line. __isLocal(pointer) is true there."},
        overrun}},
      {718,
       "cudaErrorInvalidPc",
       "CUDA_ERROR_INVALID_PC",
       "invalid program counter",
       LateAndSticky,
       "A thread jumped to an address that holds no code.",
       {badFunctionPointer, smashedStack, stackOverflow}},
      {719,
       "cudaErrorLaunchFailure",
       "CUDA_ERROR_LAUNCH_FAILED",
       "unspecified launch failure",
       LateAndSticky,
       "A kernel faulted. It is usually the same fault as error 700, on another card or driver or "
       "under compute-sanitizer.",
       {overrun,
        hostPointer,
        missingSharedMemory,
        wrappedIndex,
        indexFromData,
        freedMemory,
        foreignTensor,
        stackOverflow,
        {"The kernel calls __trap().", {}, "cuda-gdb stops at the line."}}},
      {721,
       "cudaErrorTensorMemoryLeak",
       "CUDA_ERROR_TENSOR_MEMORY_LEAK",
       "tensor memory not completely freed",
       LateAndSticky,
       "A kernel ended while it still held tensor memory.",
       {{"A path, such as an early return, skips tcgen05.dealloc, or that frees fewer columns than "
         "tcgen05.alloc took.",
         {},
         "Compare the two counts of columns, and follow each way out of the warp that "
         "allocates."}}},
  };
}

std::vector<GpuError> reportsOfSanitizer() {
  return {
      {0,
       "racecheck",
       "",
       "Race reported between",
       OnlyInSanitizer,
       "Two threads touched one shared address, and one wrote it, with no barrier between.",
       {{"A __syncthreads is missing, often before a loop's next iteration overwrites a tile.",
         {"shared-race"},
         "The report names both lines. A barrier between them makes it go."},
        {"Only some threads reach a barrier, so the warps meet at different ones.",
         {"divergent-barrier"},
         "compute-sanitizer --tool synccheck names the barrier."}}},
      {0,
       "synccheck",
       "",
       "Barrier error detected",
       OnlyInSanitizer,
       "Not all the threads that a barrier waits for reached it.",
       {{"__syncthreads stands under a condition that differs among a block's threads.",
         {"divergent-barrier"},
         "The report says 'Divergent thread(s) in block'."},
        {"A warp primitive's mask does not match the lanes that run it.",
         {"warp-mask"},
         "Print __activemask() beside the mask."}}},
      {0,
       "initcheck",
       "",
       "Uninitialized __global__ memory read",
       OnlyInSanitizer,
       "A kernel read device memory that nothing had written.",
       {{"A fresh allocation is read, or added to, before it is cleared.",
         {"uninitialized-device-memory"},
         "A cudaMemset after the allocation makes the report go."},
        {"A copy or a launch filled only a part of it.",
         {"copy-size", "incomplete-grid"},
         "The address in the report lies after the part that was filled."}}},
      {0,
       "leak-check",
       "",
       "Leaked ",
       OnlyInSanitizer,
       "Device memory was still allocated when the program ended.",
       {{"An allocation is not freed on some path.",
         {"device-memory-leak"},
         "The report has the host's stack at the allocation."}}},
  };
}

} // namespace

std::vector<llvm::StringRef> GpuError::rules() const {
  std::vector<llvm::StringRef> ids;
  for (const Cause &cause : causes)
    for (const llvm::StringRef id : cause.rules)
      if (!llvm::is_contained(ids, id))
        ids.push_back(id);
  return ids;
}

std::string GpuError::shortName() const {
  if (isOfRuntime())
    return "error " + std::to_string(code);
  return name.str() + (arrival == FromCublas ? "" : "'s report");
}

llvm::ArrayRef<GpuError> allGpuErrors() {
  static const std::vector<GpuError> errors = [] {
    std::vector<GpuError> all = errorsOfCalls();
    llvm::append_range(all, errorsOfLaunches());
    llvm::append_range(all, errorsOfKernels());
    llvm::append_range(all, errorsOfSystem());
    llvm::sort(all, [](const GpuError &a, const GpuError &b) { return a.code < b.code; });
    llvm::append_range(all, errorsOfCublas());
    llvm::append_range(all, reportsOfSanitizer());
    return all;
  }();
  return errors;
}

} // namespace cudalint
