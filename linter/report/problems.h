#pragma once

#include "report/report.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/raw_ostream.h>

namespace cudalint {

/// Names each file with its cause, as in "a.cu was not checked: it is a binary file".
void printFailures(llvm::ArrayRef<FileFailure> failures, llvm::StringRef participle,
                   llvm::StringRef currentFolder, llvm::raw_ostream &out);

/// As in ".cudalint.yaml:3: there is no folder 'include'". Not yet printable.
std::string describeWarning(const Note &warning, llvm::StringRef currentFolder);
void printWarnings(llvm::ArrayRef<Note> warnings, llvm::StringRef currentFolder,
                   llvm::raw_ostream &out);

void printClangErrors(llvm::ArrayRef<FileOutcome> files, llvm::StringRef currentFolder,
                      llvm::raw_ostream &out);

} // namespace cudalint
