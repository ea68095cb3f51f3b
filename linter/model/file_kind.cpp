#include "model/file_kind.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Path.h>

namespace cudalint {

FileKind kindOf(llvm::StringRef path) {
  return llvm::StringSwitch<FileKind>(llvm::sys::path::extension(path).lower())
      .Case(".cu", FileKind::CudaSource)
      .Case(".cuh", FileKind::CudaHeader)
      .Cases({".c", ".cc", ".cpp", ".cxx", ".c++"}, FileKind::Source)
      .Cases({".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".inc", ".ipp", ".tpp", ".tcc", ".txx",
              ".cuinc"},
             FileKind::Header)
      .Default(FileKind::Other);
}

} // namespace cudalint
