// The runtime's errors that no change to the source cures.
#include "cli/gpu_errors.h"

namespace cudalint {

std::vector<GpuError> errorsOfSystem() {
  using enum GpuError::Arrival;
  using enum GpuError::Blame;
  return {
      {35,
       "cudaErrorInsufficientDriver",
       "",
       "CUDA driver version is insufficient",
       FromTheCall,
       "The driver is missing, or older than the runtime that the program was built with.",
       {{"The driver is too old, or a container was started without the GPU.",
         {},
         "Compare the CUDA version that nvidia-smi shows with nvcc --version."}},
       Installation},
      {46,
       "cudaErrorDevicesUnavailable",
       "CUDA_ERROR_DEVICE_UNAVAILABLE",
       "CUDA-capable device(s) is/are busy or unavailable",
       FromTheCall,
       "The GPU is there, but does not admit this process.",
       {{"Its compute mode admits one process, which is running, or none.",
         {},
         "'nvidia-smi --query-gpu=compute_mode --format=csv' shows the mode, and nvidia-smi the "
         "processes. Ranks that all start on GPU 0 lock each other out."},
        {"Other processes have filled its memory.", {}, "Look at the free memory in nvidia-smi."}},
       Installation},
      {100,
       "cudaErrorNoDevice",
       "CUDA_ERROR_NO_DEVICE",
       "no CUDA-capable device is detected",
       FromTheCall,
       "The process can see no GPU.",
       {{"CUDA_VISIBLE_DEVICES, a container or a scheduler hides it.",
         {},
         "Print that variable, and run nvidia-smi in the same environment."}},
       Installation},
      {214,
       "cudaErrorECCUncorrectable",
       "CUDA_ERROR_ECC_UNCORRECTABLE",
       "uncorrectable ECC error encountered",
       LateAndSticky,
       "The GPU's memory gave back damaged data that it could not repair.",
       {{"A memory cell has failed. The GPU needs a reset to retire it, or replacing if that "
         "recurs.",
         {},
         "'nvidia-smi -q -d ECC' counts the errors, and dmesg has an Xid line. The same job passes "
         "on another GPU."}},
       Hardware},
      {802,
       "cudaErrorSystemNotReady",
       "CUDA_ERROR_SYSTEM_NOT_READY",
       "system not yet initialized",
       FromTheCall,
       "A service that the driver needs is not ready.",
       {{"On a machine with NVSwitch, the fabric manager is stopped, or its version is not the "
         "driver's.",
         {},
         "Run 'systemctl status nvidia-fabricmanager' on the host."}},
       Installation},
      {803,
       "cudaErrorSystemDriverMismatch",
       "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH",
       "system has unsupported display driver / cuda driver combination",
       FromTheCall,
       "The libcuda.so that was loaded does not fit the driver in the kernel.",
       {{"The driver was updated, and the machine not restarted.",
         {},
         "Compare /proc/driver/nvidia/version with the number in the name of libcuda.so."},
        {"A container or a 'compat' folder brings a libcuda.so of its own.",
         {},
         "LD_DEBUG=libs shows which one is loaded."}},
       Installation},
      {804,
       "cudaErrorCompatNotSupportedOnDevice",
       "CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE",
       "forward compatibility was attempted on non supported HW",
       FromTheCall,
       "The libcuda.so is newer than the driver in the kernel, which this GPU does not allow.",
       {{"A container's CUDA is newer than the host's driver, so it loads its 'compat' library. "
         "GeForce cards refuse that.",
         {},
         "LD_DEBUG=libs shows a libcuda.so from a 'compat' folder. Update the driver, or take an "
         "older image."},
        {"The driver was updated, and the machine not restarted.",
         {},
         "nvidia-smi fails too, and speaks of a version mismatch."}},
       Installation},
      {999,
       "cudaErrorUnknown",
       "CUDA_ERROR_UNKNOWN",
       "unknown error",
       FromTheCall,
       "The driver failed, and gave no reason.",
       {{"The nvidia_uvm module is not loaded, is out of a container's reach, or did not survive a "
         "suspend.",
         {},
         "The first call of any CUDA program fails. Look for /dev/nvidia-uvm; reload the module or "
         "restart."},
        {"The GPU was lost or reset during the run.", {}, "dmesg has an Xid line for that time."}},
       MostlyInstallation},
  };
}

} // namespace cudalint
