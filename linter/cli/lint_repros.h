// What `--repro` does and prints.
#pragma once

#include "report/report.h"

#include <llvm/Support/Error.h>

namespace cudalint {

/// Before the run, so that a bad name costs no time.
llvm::Error makeReproFolder(const std::string &folder);

/// Says for each finding where its repro is, or why it has none. False if a file was not written.
bool emitRepros(const Report &report, const std::string &folder, const std::string &currentFolder);

} // namespace cudalint
